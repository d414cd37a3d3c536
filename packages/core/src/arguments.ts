import { InvalidArgumentError } from './errors.js'

/** Absent and `null` mean no options. Any other slip is refused, since ignoring it would drop a condition or a filter. */
export function checkOptions<Options extends object>(options: Options | null | undefined, name = 'options'): Options {
  if (options === undefined || options === null) return {} as Options
  if (typeof options !== 'object' || Array.isArray(options) || isSignal(options)) {
    throw new InvalidArgumentError(`${name} must be an object of named settings.`)
  }
  if ('sequenceNumber' in options) {
    throw new InvalidArgumentError('A cursor goes under a name, such as { after: cursor } or { expected: cursor }.')
  }
  const { signal } = options as { signal?: unknown }
  if (signal === undefined || signal === null || isSignal(signal)) return options
  throw new InvalidArgumentError('signal must be an AbortSignal, such as controller.signal.')
}

export function checkFunction(value: unknown, name: string): void {
  if (typeof value !== 'function') throw new InvalidArgumentError(`${name} must be a function.`)
}

// Not instanceof, which fails for a signal of another realm.
function isSignal(value: unknown): boolean {
  const { throwIfAborted, addEventListener } = value as Partial<AbortSignal>
  return typeof throwIfAborted === 'function' && typeof addEventListener === 'function'
}

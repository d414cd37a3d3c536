import { InvalidArgumentError } from '../errors.js'

/**
 * Absent and `null` mean no options. Any other slip is refused, since ignoring it would drop a condition or a filter:
 * with `known`, also a setting of another name, unless it is `undefined`.
 * @throws `INVALID_ARGUMENT` for options that are no object, or for an unknown name.
 * @example
 * const myStore = (options?: helpers.DurableStoreOptions & { table?: string }) =>
 *   helpers.checkOptions(options, [...helpers.DURABLE_STORE_OPTIONS, 'table'])
 * console.log(myStore({ table: 'events' }).table) // events
 */
export function checkOptions<Options extends object>(
  options: Options | null | undefined,
  known?: readonly (keyof NoInfer<Options> & string)[],
  name = 'options',
): Options {
  if (options === undefined || options === null) return {} as Options
  if (typeof options !== 'object' || Array.isArray(options) || isSignal(options)) {
    throw new InvalidArgumentError(`${name} must be an object of named settings.`)
  }
  if ('sequenceNumber' in options) {
    throw new InvalidArgumentError('A cursor goes under a name, such as { after: cursor } or { expected: cursor }.')
  }
  if (known) assertKnown(options, known, name)
  const { signal } = options as { signal?: unknown }
  if (signal === undefined || signal === null || isSignal(signal)) return options
  throw new InvalidArgumentError('signal must be an AbortSignal, such as controller.signal.')
}

function assertKnown(options: object, known: readonly string[], name: string): void {
  for (const key of Object.keys(options)) {
    if (known.includes(key) || (options as Record<string, unknown>)[key] === undefined) continue
    const setting = JSON.stringify(key.slice(0, 64))
    throw new InvalidArgumentError(`${name} has no setting ${setting} here. It takes ${known.join(', ')}.`)
  }
}

export function checkFunction(value: unknown, name: string): void {
  if (typeof value !== 'function') throw new InvalidArgumentError(`${name} must be a function.`)
}

export function checkInteger(value: number, name: string, min: number, max = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value
  const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`
  throw new InvalidArgumentError(`${name} must be a whole number ${range}.`)
}

// Not instanceof, which fails for a signal of another realm.
function isSignal(value: unknown): boolean {
  const { throwIfAborted, addEventListener } = value as Partial<AbortSignal>
  return typeof throwIfAborted === 'function' && typeof addEventListener === 'function'
}

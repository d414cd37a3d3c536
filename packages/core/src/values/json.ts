import { InvalidEventError, LimitExceededError } from '../errors.js'
import type { JsonObject, JsonValue } from './event-types.js'

export interface JsonBounds {
  maxBytes: number
  maxDepth: number
}

const LARGE_BYTES = 256 * 1024
// What a fraction or a number beyond 32 bits usually takes after its first character.
const LONG_NUMBER_BYTES = 16

/** The JSON of a copy takes at most this many times its `likelyBytes`, as with a text that is all escapes. */
export const MOST_TIMES_LIKELY = 6

/** Thrown at the bad value. Each level adds its step on the way up, so good input pays nothing for paths. */
class Refusal {
  readonly steps: { container: object; key: string | number }[] = []
  readonly kind: 'value' | 'size' | 'depth'
  readonly value: unknown

  constructor(kind: Refusal['kind'], value?: unknown) {
    this.kind = kind
    this.value = value
  }
}

/** Copies a value as JSON would carry it, reading each part once, and refuses what JSON would change or drop. */
export class JsonCopier {
  readonly #bounds: JsonBounds
  // Never above the JSON's size. It stops a value that repeats shared parts before it is expanded.
  #leastBytes = 0
  #longNumbers = 0

  constructor(bounds: JsonBounds) {
    this.#bounds = bounds
  }

  /** About how many bytes the JSON of the last copy takes. */
  get likelyBytes(): number {
    return this.#leastBytes + this.#longNumbers * LONG_NUMBER_BYTES
  }

  /** Top-level fields for which `divert` returns true are left out. */
  copy(value: unknown, path: () => string, divert?: (key: string, value: unknown) => boolean): JsonObject {
    if (!isPlainObject(value)) throw new InvalidEventError(path(), `it must be a plain object, not ${describe(value)}.`)
    this.#leastBytes = this.#longNumbers = 0
    try {
      return this.#object(value, 1, divert)
    } catch (error) {
      throw error instanceof Refusal ? this.#explain(error, path()) : error
    }
  }

  #value(value: unknown, depth: number): JsonValue {
    this.#leastBytes += typeof value === 'string' ? value.length + 2 : this.#leastSizeOf(value)
    if (this.#leastBytes > this.#bounds.maxBytes) throw new Refusal('size')
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value
    // Adding 0 turns -0 into the 0 that JSON writes.
    if (typeof value === 'number' && Number.isFinite(value)) return value + 0
    const isArray = Array.isArray(value)
    if (!isArray && !isPlainObject(value)) throw new Refusal('value', value)
    if (depth >= this.#bounds.maxDepth) throw new Refusal('depth')
    return isArray ? this.#array(value, depth + 1) : this.#object(value, depth + 1)
  }

  #leastSizeOf(value: unknown): number {
    if (typeof value !== 'number') return typeof value === 'object' ? 2 : 4
    // Printing a number is slow, and worth it only in a value that is on its way to being large.
    if (this.#leastBytes > LARGE_BYTES) return String(value).length
    if ((value | 0) !== value) this.#longNumbers++
    return 1
  }

  #array(source: unknown[], depth: number): JsonValue[] {
    // The commas count at once, and so a character an item, which refuses a vast array before it is copied.
    this.#leastBytes += Math.max(0, source.length - 1)
    if (this.#leastBytes + source.length > this.#bounds.maxBytes) throw new Refusal('size')
    const copy: JsonValue[] = []
    try {
      for (let index = 0; index < source.length; index++) copy.push(this.#value(source[index], depth))
    } catch (error) {
      throw withStep(error, source, copy.length)
    }
    return copy
  }

  #object(source: Record<string, unknown>, depth: number, divert?: (key: string, value: unknown) => boolean) {
    const copy: JsonObject = {}
    for (const key in source) {
      if (!Object.prototype.hasOwnProperty.call(source, key)) continue
      const value = source[key]
      if (value === undefined || divert?.(key, value)) continue
      this.#leastBytes += key.length + 3
      try {
        setField(copy, key, this.#value(value, depth))
      } catch (error) {
        throw withStep(error, source, key)
      }
    }
    return copy
  }

  #explain({ kind, value, steps }: Refusal, root: string): Error {
    const seen = new Set<object>()
    let path = root
    for (const { container, key } of steps.reverse()) {
      if (seen.has(container)) return new InvalidEventError(path, 'it contains itself. Remove the cycle.')
      seen.add(container)
      path += pathStep(key)
    }
    const { maxBytes, maxDepth } = this.#bounds
    if (kind === 'size') return tooLarge(root, maxBytes)
    if (kind === 'depth') return new LimitExceededError(`${root} is nested over ${maxDepth} deep. Flatten it.`)
    return new InvalidEventError(path, `JSON cannot carry ${describe(value)}. Convert it to plain data first.`)
  }
}

export function tooLarge(what: string, maxBytes: number): LimitExceededError {
  return new LimitExceededError(`${what} is over the limit of ${maxBytes} bytes. Split it, or store it by reference.`)
}

export function pathStep(key: PropertyKey): string {
  if (typeof key !== 'string') return `[${String(key)}]`
  return /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`
}

function withStep(error: unknown, container: object, key: string | number): unknown {
  if (error instanceof Refusal) error.steps.push({ container, key })
  return error
}

function describe(value: unknown): string {
  if (value === null || value === undefined || typeof value === 'number') return String(value)
  return typeof value === 'object' ? `an instance of ${value.constructor?.name}` : `a ${typeof value}`
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  const prototype = Object.getPrototypeOf(value)
  // The last test admits objects of another realm, such as Jest's.
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null
}

function setField(target: JsonObject, key: string, value: JsonValue): void {
  if (key !== '__proto__') target[key] = value
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true })
}

/** Deep-copies an object or array that is known to be JSON. */
export function cloneJson<T extends object>(value: T): T {
  if (Array.isArray(value)) return value.map((item) => (isContainer(item) ? cloneJson(item) : item)) as T
  const copy = { ...value }
  for (const key in copy) {
    const item = copy[key]
    if (isContainer(item) && Object.hasOwn(copy, key)) copy[key] = cloneJson(item)
  }
  return copy
}

/** Compares as JSON values, so key order does not count. */
export function equalJson(a: unknown, b: unknown): boolean {
  if (!isContainer(a) || !isContainer(b)) return a === b
  const keys = Object.keys(a)
  if (Array.isArray(a) !== Array.isArray(b) || keys.length !== Object.keys(b).length) return false
  return keys.every((key) => Object.hasOwn(b, key) && equalJson(a[key], b[key]))
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

import { LimitExceededError } from '@journal/core'

// Each takes two characters of text, and thirty times that in memory.
export const MAX_CONTAINERS = 1_000_000
const LONG_STRING = 256 * 1024
const QUOTE = 0x22
const BACKSLASH = 0x5c
const BRACKET = 0x5b
const BRACE = 0x7b

export const utf8 = new TextDecoder('utf-8', { fatal: true })

/**
 * Parses JSON that comes in pieces. A long string, such as an attachment, stays bytes and has a stand-in while the rest
 * is parsed. So the whole text is never made, and neither is a string that nobody wants.
 */
export class JsonPieces {
  readonly #longStrings = new Map<string, Uint8Array[]>()
  readonly #rest: Uint8Array[] = []
  /** The string that the last piece ended in, from its quote on. */
  #open: Uint8Array[] = []
  #openSize = 0
  #isEscaped = false
  #containers = 0

  add(piece: Uint8Array): void {
    let isInString = this.#openSize > 0
    let [taken, stringAt] = [0, 0]
    for (let index = 0; index < piece.length; index++) {
      const byte = piece[index]
      if (this.#isEscaped) this.#isEscaped = false
      else if (byte === BACKSLASH) this.#isEscaped = true
      else if (byte === QUOTE) {
        isInString = !isInString
        if (isInString) stringAt = index
        else if (this.#openSize > 0 || index - stringAt >= LONG_STRING) {
          this.#rest.push(piece.subarray(taken, stringAt))
          this.#extend(piece.subarray(stringAt, (taken = index + 1)))
          this.#close()
        }
      } else if (!isInString && (byte === BRACE || byte === BRACKET)) this.#containers++
    }
    const end = isInString ? stringAt : piece.length
    if (end > taken) this.#rest.push(piece.subarray(taken, end))
    if (isInString) this.#extend(piece.subarray(stringAt))
    if (this.#containers > MAX_CONTAINERS)
      throw new LimitExceededError(`The body has over ${MAX_CONTAINERS} objects and arrays. Send less at a time.`)
  }

  /** `prune` gets the value while it has stand-ins, and may take out of it what is not needed. */
  parse(prune?: (value: unknown) => void): unknown {
    const root = [parseJoined([...this.#rest, ...this.#open])]
    prune?.(root[0])
    // A reviver would take twenty times as long as the parse, and run out of stack on deep nesting.
    const pending: object[] = this.#longStrings.size > 0 ? [root] : []
    const restore = (container: any, key: string | number) => {
      const value = container[key]
      if (typeof value === 'object' && value !== null) pending.push(value)
      else if (this.#longStrings.has(value)) container[key] = parseJoined(this.#longStrings.get(value)!.splice(0))
    }
    for (const container of pending) {
      if (Array.isArray(container)) for (let index = 0; index < container.length; index++) restore(container, index)
      else for (const key of Object.keys(container)) restore(container, this.#checkKey(key))
    }
    return root[0]
  }

  #checkKey(key: string): string {
    if (!this.#longStrings.has(key)) return key
    throw new LimitExceededError(`A key of the body has over ${LONG_STRING} bytes.`)
  }

  #extend(part: Uint8Array): void {
    this.#open.push(part)
    this.#openSize += part.length
  }

  #close(): void {
    if (this.#openSize <= LONG_STRING) for (const part of this.#open) this.#rest.push(part)
    else {
      const standIn = crypto.randomUUID()
      this.#longStrings.set(standIn, this.#open)
      this.#rest.push(new TextEncoder().encode(`"${standIn}"`))
    }
    this.#open = []
    this.#openSize = 0
  }
}

function parseJoined(pieces: readonly Uint8Array[]): unknown {
  return JSON.parse(utf8.decode(joined(pieces)))
}

export function joined(pieces: readonly Uint8Array[]): Uint8Array {
  if (pieces.length === 1) return pieces[0]!
  const bytes = new Uint8Array(pieces.reduce((size, { length }) => size + length, 0))
  let at = 0
  for (const piece of pieces) {
    bytes.set(piece, at)
    at += piece.length
  }
  return bytes
}

import { LimitExceededError } from '@journal/core'

// Each takes two characters of text, and thirty times that in memory.
export const MAX_CONTAINERS = 1_000_000
const LONG_STRING = 256 * 1024

/**
 * Parses JSON that comes in pieces. A long string, such as an attachment, is parsed as soon as it is whole and has a
 * stand-in until the end. Otherwise it would be held three times: in the pieces, in their sum and in the value.
 */
export class JsonPieces {
  readonly #longStrings = new Map<string, string>()
  #text = ''
  /** The string that the last piece ended in, from its quote on. */
  #open = ''
  #isEscaped = false
  #containers = 0

  add(piece: string): void {
    let isInString = this.#open !== ''
    let [taken, stringAt] = [0, 0]
    for (let index = 0; index < piece.length; index++) {
      const character = piece[index]
      if (this.#isEscaped) this.#isEscaped = false
      else if (character === '\\') this.#isEscaped = true
      else if (character === '"') {
        isInString = !isInString
        if (isInString) stringAt = index
        else if (this.#open) this.#close(this.#open + piece.slice(0, (taken = index + 1)))
      } else if (!isInString && (character === '{' || character === '[')) this.#containers++
    }
    this.#text += piece.slice(taken, isInString ? stringAt : piece.length)
    if (isInString) this.#open += piece.slice(stringAt)
    if (this.#containers > MAX_CONTAINERS)
      throw new LimitExceededError(`The body has over ${MAX_CONTAINERS} objects and arrays. Send less at a time.`)
  }

  parse(): unknown {
    const root = [JSON.parse(this.#text + this.#open)]
    // A reviver would take twenty times as long as the parse, and run out of stack on deep nesting.
    const pending: object[] = this.#longStrings.size > 0 ? [root] : []
    const restore = (container: any, key: string | number) => {
      const value = container[key]
      if (typeof value === 'object' && value !== null) pending.push(value)
      else if (typeof value === 'string') container[key] = this.#longStrings.get(value) ?? value
    }
    for (const container of pending) {
      if (Array.isArray(container)) for (let index = 0; index < container.length; index++) restore(container, index)
      else for (const key of Object.keys(container)) restore(container, this.#checkKey(key))
    }
    return root[0]
  }

  #checkKey(key: string): string {
    if (!this.#longStrings.has(key)) return key
    throw new LimitExceededError(`A key of the body has over ${LONG_STRING} characters.`)
  }

  #close(literal: string): void {
    this.#open = ''
    if (literal.length <= LONG_STRING) return void (this.#text += literal)
    const standIn = crypto.randomUUID()
    this.#longStrings.set(standIn, JSON.parse(literal))
    this.#text += `"${standIn}"`
  }
}

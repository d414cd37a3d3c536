import type { Committed } from '@journal/core'
import { LRUCache } from 'lru-cache'
import { jsonOf } from '../transcript/text.js'
import { patternOf } from './pattern.js'
import { countThrough } from './slice.js'

interface Piece {
  readonly at: number
  readonly text: string
}

/** Finds the events that match a filter, given one after the other. */
export class EventSearch {
  /** Sequence numbers, in order. */
  readonly matches: number[] = []
  /** The sequence number that it has searched through. */
  end = 0
  readonly #name: string
  readonly #pattern: RegExp
  readonly #everyMatch: RegExp
  /** The latest deltas of each text that is being streamed. */
  readonly #streams = new LRUCache<string, Piece[]>({ max: 256 })

  constructor(filter: string) {
    this.#name = filter.trim()
    this.#pattern = patternOf(filter)!
    this.#everyMatch = patternOf(filter, 'g')!
  }

  add(event: Committed): void {
    const at = event.threadSequenceNumber
    if (at <= this.end) return
    this.end = at
    if (this.#isMatch(event)) this.matches.push(at)
    // An AG-UI event is stored inside another.
    const { type, text, delta, messageId, partId, callId, toolCallId } = event.event ?? event
    const [piece, id] = [text ?? delta, callId ?? toolCallId ?? messageId]
    if (typeof piece !== 'string' || piece === '' || typeof id !== 'string') return
    this.#addDelta(JSON.stringify([type, id, partId]), { at, text: piece })
  }

  #isMatch(event: Committed): boolean {
    const { type, eventId, threadGeneration, threadSequenceNumber } = event
    if (eventId.startsWith(this.#name) || this.#name === `${threadGeneration}:${threadSequenceNumber}`) return true
    const json = jsonOf(event)
    if (this.#pattern.test(`${type} ${json}`)) return true
    return json.includes('\\') && hasString(event, this.#pattern)
  }

  /** A phrase that was streamed matches each delta that holds a part of it. */
  #addDelta(stream: string, piece: Piece): void {
    const pieces = [...(this.#streams.get(stream) ?? []), piece]
    const text = pieces.map(({ text }) => text).join('')
    for (const { 0: found, index } of text.matchAll(this.#everyMatch)) {
      let start = 0
      for (const { at, text } of pieces) {
        if (start < index + found.length && start + text.length > index) this.#insert(at)
        start += text.length
      }
    }
    // Enough is kept for the filter, with room for the white space that it passes over.
    const kept = this.#name.length + 32
    for (let length = text.length; length - pieces[0]!.text.length >= kept; ) length -= pieces.shift()!.text.length
    pieces[0] = { at: pieces[0]!.at, text: pieces[0]!.text.slice(-kept) }
    this.#streams.set(stream, pieces)
  }

  #insert(at: number): void {
    const index = countThrough(this.matches, at, Number)
    if (this.matches[index - 1] !== at) this.matches.splice(index, 0, at)
  }
}

/** Looks at strings as they read, and not as JSON escapes them. A tool's arguments are JSON within a string. */
function hasString(value: unknown, pattern: RegExp): boolean {
  if (typeof value === 'string') return pattern.test(value) || pattern.test(value.replace(/\\(["\\])/g, '$1'))
  return typeof value === 'object' && value !== null && Object.values(value).some((item) => hasString(item, pattern))
}

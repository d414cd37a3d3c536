import { type AnyEvent, type Cursor, formatCursor, type JsonObject, type Marks } from '@journal/core'
import { at } from '../harness/samples.js'

/** A call's result in short, or the code of its error. */
export type Answer = object | string

export interface Conditions {
  expected?: Cursor
  requireMarks?: Marks
  setMarks?: Marks
}

/** What the rules say about one thread, with no storage and no concurrency. */
export class ThreadModel {
  #generation = 1
  #lastDeleted = 0
  #isLive = false
  #events: AnyEvent[] = []
  #marks: Marks = {}
  #metadata: JsonObject = {}

  get head(): Cursor {
    return at(this.#generation, this.#events.length)
  }

  append(events: readonly AnyEvent[], conditions: Conditions): Answer {
    const originalOf = ({ eventId }: AnyEvent) => this.#events.find((old) => eventId && old.eventId === eventId)
    if (events.some((event) => (originalOf(event) ?? event).text !== event.text)) return 'EVENT_ID_CONFLICT'
    const added = events.filter((event) => !originalOf(event))
    const refusal = added.length > 0 && this.#refusal(conditions)
    if (refusal) return refusal
    const positions = events.map((event) => {
      const original = originalOf(event)
      return original ? this.#events.indexOf(original) + 1 : this.#events.length + added.indexOf(event) + 1
    })
    if (added.length > 0) this.#add(added, conditions)
    return { cursor: at(this.#generation, Math.max(...positions)), duplicates: events.length - added.length }
  }

  replace(events: readonly AnyEvent[], conditions: Conditions): Answer {
    const refusal = this.#refusal(conditions)
    if (refusal) return refusal
    this.#generation++
    this.#events = []
    this.#add(events, conditions)
    return { cursor: this.head }
  }

  delete(conditions: Conditions): Answer {
    const refusal = this.#refusal(conditions)
    if (refusal || !this.#isLive) return refusal ?? {}
    this.#lastDeleted = this.#generation++
    this.#isLive = false
    this.#events = []
    this.#marks = {}
    this.#metadata = {}
    return {}
  }

  read({ after = at(this.#generation, 0), last = Infinity }: { after?: Cursor; last?: number }): Answer {
    if (after.generation <= this.#lastDeleted) return 'THREAD_DELETED'
    if (after.generation < this.#generation) return 'JOURNAL_REPLACED'
    if (after.generation > this.#generation || after.sequenceNumber > this.#events.length) return 'CURSOR_CONFLICT'
    const events = this.#events.slice(after.sequenceNumber).slice(-last)
    return { texts: events.map(({ text }) => text), cursor: this.head }
  }

  describe(): Answer {
    return { head: this.head, marks: this.#marks, listed: this.#isLive ? [this.#metadata] : [] }
  }

  #refusal({ expected, requireMarks = {} }: Conditions): string | undefined {
    if (Object.entries(requireMarks).some(([name, value]) => this.#marks[name] !== value)) return 'MARK_CONFLICT'
    return expected && formatCursor(expected) !== formatCursor(this.head) ? 'APPEND_CONFLICT' : undefined
  }

  #add(events: readonly AnyEvent[], { setMarks }: Conditions): void {
    this.#isLive = true
    this.#events.push(...events)
    this.#marks = { ...this.#marks, ...setMarks }
    for (const { metadata } of events) this.#metadata = { ...this.#metadata, ...metadata }
  }
}

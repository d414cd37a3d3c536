// A producer's state is its last event. Its events have the ids KEY.1, KEY.2 and so on, so the journal's index finds the
// last, and lets in only one of the servers that race for the next. No mark is used, so any number of producers fit.

import type { Committed } from '@journal/core'
import type { StreamEvent } from './events.js'
import { integerHeader, textHeader } from './headers.js'
import { Refusal } from './reply.js'
import { digestOf, type Stream } from './stream.js'

export type Producer = NonNullable<StreamEvent['producer']>

/** A producer's last append, which was its `count`th. */
export interface Last {
  count: number
  event: Omit<Committed<StreamEvent>, 'text' | 'base64'>
}

export function producerIn(headers: Headers): Producer | undefined {
  const id = textHeader(headers, 'Producer-Id')
  const epoch = integerHeader(headers, 'Producer-Epoch')
  const seq = integerHeader(headers, 'Producer-Seq')
  if (id && epoch !== undefined && seq !== undefined) return { id, epoch, seq }
  if (id === undefined && epoch === undefined && seq === undefined) return undefined
  throw new Refusal(400, 'Send Producer-Id, Producer-Epoch and Producer-Seq together, each with a value.')
}

export function isRepeat({ epoch, seq }: Producer, last: Producer | undefined): last is Producer {
  return epoch === last?.epoch && seq <= last.seq
}

/** Why an append that is no repeat cannot follow the producer's last one, if it cannot. */
export function refusalOf({ epoch, seq }: Producer, last: Producer | undefined): Refusal | undefined {
  if (last && epoch < last.epoch) {
    return new Refusal(403, 'The producer has a later epoch.', { 'producer-epoch': String(last.epoch) })
  }
  if (last && epoch > last.epoch) return seq === 0 ? undefined : new Refusal(400, 'A new epoch starts at 0.')
  const expected = last ? last.seq + 1 : 0
  if (seq === expected) return undefined
  const headers = { 'producer-expected-seq': String(expected), 'producer-received-seq': String(seq) }
  return new Refusal(409, 'An earlier append of the producer is missing.', headers)
}

export function keyOf({ marks }: Stream, { id }: Producer): string {
  return digestOf(`${marks.stream.id} ${id}`)
}

const MAX_REMEMBERED = 10_000

/** What one server knows of the producers that it has heard from lately. All of it is checked against the store. */
export class Producers {
  readonly #remembered = new Map<string, Last>()
  readonly #turns = new Map<string, Promise<unknown>>()

  /** A producer sends several appends at once, and each must see the one before it. */
  inTurn<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const result = (this.#turns.get(name) ?? Promise.resolve()).then(work)
    const end = () => this.#turns.get(name) === turn && this.#turns.delete(name)
    const turn: Promise<unknown> = result.then(end, end)
    this.#turns.set(name, turn)
    return result
  }

  /** It is forgotten until `remember`, so a try that fails is followed by a search. */
  take(key: string): Last | undefined {
    const last = this.#remembered.get(key)
    this.#remembered.delete(key)
    return last
  }

  remember(key: string, count: number, { text: _text, base64: _base64, ...event }: Committed<StreamEvent>): void {
    this.#remembered.set(key, { count, event })
    if (this.#remembered.size > MAX_REMEMBERED) this.#remembered.delete(this.#remembered.keys().next().value!)
  }
}

/** Doubles its stride from a guess, then halves it. It asks for one event at a time, since each may be large. */
export async function findLast({ thread }: Stream, key: string, guess: number): Promise<Last | undefined> {
  let last: Last | undefined
  let free = Infinity
  for (let count = guess, stride = 1; (last?.count ?? 0) + 1 < free; stride *= 2) {
    const [event] = await thread.find([`${key}.${count}`])
    if (event) last = { count, event }
    else free = count
    count = free === Infinity ? count + stride : Math.floor(((last?.count ?? 0) + free) / 2)
  }
  return last
}

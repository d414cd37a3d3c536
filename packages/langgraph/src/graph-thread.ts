import { setImmediate } from 'node:timers/promises'
import {
  type Thread,
  ThreadAppendConflictError,
  ThreadCursorConflictError,
  ThreadDeletedError,
  ThreadJournalReplacedError,
  type View,
  type ViewDefinition,
  type ViewState,
} from '@journal/core'
import { retrying } from '@journal/core/layer'
import type { EventCache } from './event-cache.js'
import { Catalog, type Entry } from './stored/catalog.js'
import type { SaverEvent } from './stored/events.js'
import { Reader } from './stored/reader.js'
import { Draft } from './write/draft.js'
import { Witnesses } from './write/runs.js'

const RACES = [ThreadAppendConflictError, ThreadJournalReplacedError, ThreadDeletedError, ThreadCursorConflictError]
/** A commit takes no more calls once it holds this many characters or events. */
const FULL_SIZE = 4 * 2 ** 20
const FULL_EVENTS = 10_000
const ENTRIES_A_ROW = 100
/** So that a graph which keeps writing does not hold a reader up for ever. */
const MAX_SETTLING_ROUNDS = 8

const catalogView: ViewDefinition<Catalog, SaverEvent> = {
  name: 'langgraph',
  version: 1,
  initial: () => new Catalog(),
  reduce: (catalog, event) => catalog.add(event, event.threadSequenceNumber),
  save: ({ entries }) => ({
    rows: Array.from({ length: Math.ceil(entries.length / ENTRIES_A_ROW) }, (_, n) => [
      String(n),
      entries.slice(n * ENTRIES_A_ROW, (n + 1) * ENTRIES_A_ROW),
    ]),
  }),
  load: ({ rows }) => ([...rows.values()].flat() as Entry[]).reduce((all, entry) => all.addEntry(entry), new Catalog()),
}

/** Adds events to a draft, or throws before it adds any that matter. It is repeated if another writer gets in first. */
export type Step = (draft: Draft) => Promise<void>

interface Call {
  readonly step: Step
  /** Set for a checkpoint, which has to see the one before it in its namespace. */
  readonly namespace: string | undefined
  resolve(): void
  reject(error: unknown): void
}

/** One `thread_id` in one saver: its catalog, and its writes, which take turns and share commits. */
export class GraphThread {
  readonly witnesses = new Witnesses()
  readonly #thread: Thread<SaverEvent>
  readonly #view: View<Catalog>
  readonly #cache: EventCache
  readonly #waiting: Call[] = []
  #turn: Promise<unknown> = Promise.resolve()

  constructor(thread: Thread<SaverEvent>, cache: EventCache) {
    this.#thread = thread
    this.#view = thread.view(catalogView)
    this.#cache = cache
  }

  get eventCount(): number {
    return this.#view.current?.cursor.sequenceNumber ?? 0
  }

  /** Sees all that was committed before the call. With `known`, what this object last saw is enough. */
  read<T>(work: (reader: Reader) => Promise<T>, { known = false } = {}): Promise<T> {
    return this.#onCurrent(known, (current) => work(this.#readerOf(current)))
  }

  /** Waits for the writes under way and those that directly follow, such as the last ones of a run that was just left. */
  async settled(): Promise<void> {
    for (let round = 0; round < MAX_SETTLING_ROUNDS && this.#waiting.length > 0; round++) {
      await this.#turn
      await setImmediate()
    }
  }

  write(step: Step, namespace?: string): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ step, namespace, resolve, reject })
      void this.#inTurn(() => this.#commitWaiting())
    })
  }

  /** Swaps the events for those that `rewrite` gives, if any, in one step. */
  replace(rewrite: (reader: Reader) => Promise<SaverEvent[] | undefined>): Promise<void> {
    return this.#inTurn(() =>
      this.#onCurrent(false, async (current) => {
        const events = await rewrite(this.#readerOf(current))
        if (events) await this.#thread.replace(events, { expected: current.cursor })
      }),
    )
  }

  delete(): Promise<void> {
    return this.#inTurn(() => this.#thread.delete())
  }

  async #commitWaiting(): Promise<void> {
    if (this.#waiting.length === 0) return
    let count = this.#waiting.length
    let refused = new Map<Call, unknown>()
    try {
      await this.#onCurrent(true, async (current) => {
        const draft = new Draft(this.#readerOf(current), current.cursor.sequenceNumber)
        const namespaces = new Set<string>()
        refused = new Map()
        count = 0
        for (const call of this.#waiting) {
          if (draft.size > FULL_SIZE || draft.events.length > FULL_EVENTS) break
          if (call.namespace !== undefined && namespaces.size === namespaces.add(call.namespace).size) break
          count++
          await call.step(draft).catch((error) => {
            if (RACES.some((race) => error instanceof race)) throw error
            refused.set(call, error)
          })
        }
        await this.#append(current, draft)
      })
    } catch (error) {
      for (const call of this.#waiting.slice(0, count)) if (!refused.has(call)) refused.set(call, error)
    }
    for (const call of this.#waiting.splice(0, count)) {
      if (refused.has(call)) call.reject(refused.get(call))
      else call.resolve()
    }
  }

  /** Even with no events it checks the head, so that no call is refused on an outdated catalog. */
  async #append({ state: catalog, cursor }: ViewState<Catalog>, draft: Draft): Promise<void> {
    const { events } = await this.#thread.append(draft.events, { expected: cursor })
    for (const event of events) {
      catalog.add(event, event.threadSequenceNumber)
      this.#cache.keep(catalog, event.threadSequenceNumber, event)
    }
    for (const [position, text] of draft.texts) this.#cache.keepText(catalog, position, text)
    await this.#view.advance(catalog, events)
  }

  #onCurrent<T>(known: boolean, work: (current: ViewState<Catalog>) => Promise<T>): Promise<T> {
    let attempts = 0
    return retrying(RACES, async () =>
      work((known && attempts++ === 0 && this.#view.current) || (await this.#view.refresh())),
    )
  }

  #readerOf({ state: catalog, cursor }: ViewState<Catalog>): Reader {
    return new Reader(catalog, {
      fetch: (positions, isSparse) => this.#cache.fetch(this.#thread, catalog, cursor, positions, isSparse),
      knownText: (position) => this.#cache.text(catalog, position),
    })
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(work)
    this.#turn = result.catch(() => {})
    return result
  }
}

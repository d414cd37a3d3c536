import type { Engine, ThreadContext } from '../engine/engine.js'
import { InvalidArgumentError, InvalidEventError, ThreadAppendConflictError } from '../errors.js'
import { Proposer } from '../events/proposal.js'
import { Registry } from '../events/registry.js'
import { stamp } from '../format/envelope.js'
import { parseFrame } from '../format/frame.js'
import { headOf } from '../format/header.js'
import { entriesOf, foreignToken, Listing } from '../listing/listing.js'
import { headerOf, type Restorable, recordOf, type ThreadRecord } from '../listing/record.js'
import { openRange, type ReadOptions } from '../read/range.js'
import { pagesOf } from '../read/read.js'
import { lastOf } from '../store/frame-range.js'
import type { ThreadKey, ThreadState } from '../store/session-store.js'
import { UNUSED_THREAD } from '../store/thread-state.js'
import { addressOf, checkKey, isWithin, storedNamespace } from '../values/address.js'
import { checkOptions } from '../values/arguments.js'
import { checkCursor } from '../values/cursor.js'
import type { Committed } from '../values/event-types.js'
import { type PurgeOptions, type PurgeResult, purge } from '../write/purge.js'
import { checkSource, type EventSource, Stage } from '../write/stage.js'
import { swap } from '../write/swap.js'
import { Thread } from './thread.js'

/** A run of good events, or of positions whose events cannot be read. */
export type ScanItem = { events: Committed[]; damage?: undefined } | { events?: undefined; damage: Damage }

export interface Damage {
  generation: number
  first: number
  last: number
}

export interface RestoreOptions {
  /** Skips the check for repeated ids, which holds them all in memory. For events that come straight from a `scan`. */
  trustIds?: boolean | undefined
  signal?: AbortSignal | undefined
}

// A whole page of objects at once would outlive the collector's cheap, young generation.
const SCAN_EVENTS = 500

/**
 * Whole-store access for copying, verifying and repairing. It sees every namespace and uses no registry. A key is `{
 * namespace, sessionId, threadId }`, with `''` for the default namespace.
 */
export class Maintenance {
  readonly #engine: Engine

  /** @internal */
  constructor(engine: Engine) {
    this.#engine = engine
  }

  /**
   * Lists a record for each thread, tombstone, derived thread and session's metadata. `namespace` is a list of names,
   * which keeps the listing to that namespace and those inside it.
   * @example
   * for await (const { sessionId, threadId, live } of journal.maintenance().list()) console.log(sessionId, threadId, live)
   */
  list(
    options: { namespace?: readonly string[] | undefined; signal?: AbortSignal | undefined } = {},
  ): Listing<ThreadRecord> {
    const { namespace: names = [], signal } = checkOptions(options, ['namespace', 'signal'])
    const outer = storedNamespace(names)
    const { backend } = this.#engine
    return new Listing('records', async function* (position, limit) {
      const [namespace, sessionId, threadId] = position ?? []
      const after = position && checkKey({ namespace, sessionId, threadId } as ThreadKey)
      if (after && !isWithin(after.namespace, outer)) throw foreignToken()
      const request = { namespacePrefix: outer || undefined, liveOnly: false, after, limit }
      for await (const entries of entriesOf(backend, request, signal)) {
        yield entries
          .filter(({ key }) => isWithin(key.namespace, outer))
          .map((entry) => ({
            item: recordOf(entry),
            position: [entry.key.namespace, entry.key.sessionId, entry.key.threadId],
          }))
      }
    })
  }

  /**
   * Gives one record, or `undefined` for a key that was never written.
   * @example
   * console.log(await journal.maintenance().inspect({ namespace: '', sessionId: 's1', threadId: 'main' }))
   */
  async inspect(key: ThreadKey): Promise<ThreadRecord | undefined> {
    const context = this.#context(key)
    const { state } = await this.#engine.backend.head(context)
    return state.revision === 0 ? undefined : recordOf({ key: context.key, state })
  }

  /**
   * Gives the thread behind a record or a key.
   * @example
   * const maintenance = journal.maintenance()
   * for await (const record of maintenance.list()) await maintenance.thread(record).pack()
   */
  thread(key: ThreadKey): Thread {
    return new Thread(this.#context(key))
  }

  /**
   * Reads events exactly as stored, reports damage, and carries on after it.
   * @throws `THREAD_DELETED`, `JOURNAL_REPLACED` or `CURSOR_CONFLICT` if the thread's history changes under it.
   * @example
   * const key = { namespace: '', sessionId: 's1', threadId: 'main' }
   * for await (const { events, damage } of journal.maintenance().scan(key)) console.log(events ?? damage)
   */
  async *scan(
    key: ThreadKey,
    options: Pick<ReadOptions, 'after' | 'through' | 'signal'> = {},
  ): AsyncGenerator<ScanItem> {
    const context = this.#context(key)
    const { after, through, signal } = checkOptions(options, ['after', 'through', 'signal'])
    const range = await openRange(context, { after, through, signal })
    const { generation } = range.page.state
    let lastGood = range.after
    const damageBefore = (next: number) => ({ damage: { generation, first: lastGood + 1, last: next - 1 } })
    for await (const { frames } of pagesOf(context, range, signal)) {
      let events: Committed[] = []
      for (const frame of frames) {
        const { eventAt } = parseFrame(frame)
        for (let at = Math.max(frame.first, lastGood + 1); at <= Math.min(lastOf(frame), range.end); at++) {
          const event = eventAt(at - frame.first)
          if (!event) continue
          if (at > lastGood + 1) {
            if (events.length > 0) yield { events }
            events = []
            yield damageBefore(at)
          }
          events.push(
            stamp(event.payload, context.key, event.eventId, event.version, generation, at, event.committedAt),
          )
          lastGood = at
        }
        if (events.length < SCAN_EVENTS) continue
        yield { events }
        events = []
      }
      if (events.length > 0) yield { events }
    }
    if (lastGood < range.end) yield damageBefore(range.end + 1)
  }

  /**
   * Recreates a thread exactly, in one step, on a key that was never written.
   * @throws `APPEND_CONFLICT` if the key has been written.
   * @throws `INVALID_EVENT` if the events are not the record's committed events, in order.
   * @example
   * const [record] = await journal.maintenance().list().toArray()
   * const { events } = await thread.read().toArray()
   * await new Journal(memoryStore()).maintenance().restore(record, events)
   */
  async restore(record: Restorable, events: EventSource<Committed>, options: RestoreOptions = {}): Promise<void> {
    const { signal, trustIds } = checkOptions(options, ['signal', 'trustIds'])
    const engine = this.#engine
    engine.assertOpen()
    checkSource(events)
    const context = this.#context(record)
    const { generation, sequenceNumber } = checkCursor(record.head, 'head')
    const next = { generation, header: headerOf(record), live: record.live, updatedAt: record.updatedAt }
    const assertUnused = (state: ThreadState) => {
      if (state.revision !== 0 || state.generation > generation)
        throw new ThreadAppendConflictError(headOf(UNUSED_THREAD), headOf(state))
      return next
    }
    const proposer = new Proposer(context, trustIds === true)
    let count = 0
    const propose = (event: Committed) => {
      const isInPlace = event?.threadGeneration === generation && event.threadSequenceNumber === ++count
      if (isInPlace && event.eventId !== undefined && Number.isSafeInteger(event.committedAt)) {
        return proposer.propose(event, event.committedAt)
      }
      throw new InvalidEventError('events', `restore takes the committed values of generation ${generation}, in order.`)
    }

    await engine.queue(context).exclusively({ signal }, async (progressed) => {
      assertUnused((await engine.backend.head(context, [], { signal })).state)
      await Stage.during(engine.backend, context, generation, async (stage) => {
        await stage.fill(events, proposer, propose, { signal, overdue: engine.overdue, progressed })
        if (count !== sequenceNumber) {
          throw new InvalidArgumentError(`The record has ${sequenceNumber} events, but ${count} were given.`)
        }
        await swap(engine, context, { signal, stage }, assertUnused)
      })
    })
  }

  /**
   * Removes old tombstones, and with them the names of deleted threads. Their generations are still never reused.
   * @example
   * console.log(await journal.maintenance().purge({ olderThanMs: 30 * 86_400_000 })) // { purged: 0, remaining: 0 }
   */
  purge(options: PurgeOptions): Promise<PurgeResult> {
    return purge(this.#engine, options)
  }

  #context(key: ThreadKey): ThreadContext {
    return this.#engine.context(addressOf(checkKey(key)), Registry.ANY)
  }
}

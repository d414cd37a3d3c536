import {
  type Journal,
  type Thread,
  ThreadAppendConflictError,
  ThreadDeletedError,
  ThreadJournalReplacedError,
} from '@journal/core'
import { retrying } from '@journal/core/layer'
import type {
  AgentInputItem,
  RunContext,
  RunContextAwareSession,
  SessionHistoryTransactionArgs,
  SessionHistoryTransactionAwareSession,
} from '@openai/agents-core'
import { compact } from './compact.js'
import { SuffixMismatchError } from './errors.js'
import {
  type ItemEvent,
  itemEvent,
  itemOf,
  openaiAgentsEvents,
  type ReadPoint,
  readPointAt,
  type SessionEvent,
  withReadPoint,
} from './events.js'
import { RunReadTracker } from './run-read-tracker.js'
import { readTail, removal } from './tail.js'
import { apply, transactionOf } from './transaction.js'

/**
 * A conversation's history, in the thread `openai-agents` of a session. Each call is atomic across processes, and calls
 * on one object take effect in their order.
 */
export class JournalSession implements SessionHistoryTransactionAwareSession, RunContextAwareSession {
  /** The runner then passes its context, which tells one run's calls from another's. */
  readonly acceptsRunContext = true
  readonly #thread: Thread<SessionEvent>
  readonly #runs = new WeakMap<RunContext, RunReadTracker>()
  /** Outside a run, a compaction knows of the last reading of the whole history. */
  #seen: ReadPoint | undefined
  /** How many of the thread's first events this object wrote, and so knows without reading. */
  #written = { generation: 0, count: 0 }
  #pending: Promise<unknown> = Promise.resolve()

  /**
   * Makes one without any I/O.
   * @example
   * const another = new JournalSession(journal, 'conversation-2')
   */
  constructor(journal: Journal<any>, sessionId: string) {
    const thread: Thread<any> = journal.thread({ sessionId, threadId: 'openai-agents' })
    this.#thread = thread.withEvents(openaiAgentsEvents)
  }

  /**
   * Gives the id that it was made with.
   * @example
   * console.log(await session.getSessionId()) // conversation-1
   */
  async getSessionId(): Promise<string> {
    return this.#thread.sessionId
  }

  /**
   * Gives all items, or the newest `limit`. With a limit it costs the same in a long history as in a short one.
   * @example
   * console.log(await session.getItems(10))
   */
  async getItems(limit = Infinity, run?: RunContext): Promise<AgentInputItem[]> {
    if (!(limit >= 1)) return []
    const { items } = await this.#inTurn(() =>
      retrying(RACES, async () => {
        const tail = await readTail(this.#thread, limit < 2 ** 32 ? Math.floor(limit) : Infinity)
        if (tail.items.length >= limit) return tail
        if (run) this.#trackerOf(run).read(tail)
        else this.#seen = readPointAt(tail.head)
        return tail
      }),
    )
    return items.map(itemOf)
  }

  /**
   * Appends items, which are JSON and may hold a `Uint8Array`.
   * @throws `INVALID_EVENT` for any other value.
   * @example
   * await session.addItems([{ role: 'user', content: 'Are you there?' }])
   */
  async addItems(items: AgentInputItem[], run?: RunContext): Promise<void> {
    const events = items.map(itemEvent)
    await this.#inTurn(async () => {
      const { cursor } = await this.#thread.append(withReadPoint(events, this.#readPointOf(run, events)))
      const { generation, sequenceNumber: count } = cursor
      if (!run && count - events.length === this.#writtenIn(generation)) this.#written = { generation, count }
    })
  }

  /**
   * Removes the newest item and gives it. Racing calls get different items. The item stays in storage until a clear or
   * a compaction.
   * @example
   * console.log(await session.popItem())
   */
  popItem(run?: RunContext): Promise<AgentInputItem | undefined> {
    return this.#inTurn(() =>
      retrying(RACES, async () => {
        const tail = await readTail(this.#thread, 2)
        const newest = tail.items.at(-1)
        if (!newest) return undefined
        await this.#thread.append(withReadPoint([removal(tail, 1)], this.#readPointOf(run)), { expected: tail.head })
        return itemOf(newest)
      }),
    )
  }

  /**
   * Erases the items and forgets the operation ids.
   * @example
   * await session.clearSession()
   */
  clearSession(run?: RunContext): Promise<void> {
    return this.#inTurn(() =>
      retrying(RACES, async () => {
        const expected = await this.#thread.head()
        const head = expected.sequenceNumber > 0 ? (await this.#thread.replace([], { expected })).cursor : expected
        this.#replaced(run, readPointAt(head))
      }),
    )
  }

  /**
   * Applies a change once. A repeat adds nothing, even after a compaction.
   * @throws `EVENT_ID_CONFLICT` if the id was used for another change.
   * @throws `SUFFIX_MISMATCH` if the history does not end as the change expects.
   * @example
   * const items = [{ role: 'user' as const, content: 'Once' }]
   * await session.applyHistoryTransaction({ operationId: 'op-1', transaction: { type: 'append_items', items } })
   */
  async applyHistoryTransaction(args: SessionHistoryTransactionArgs, run?: RunContext): Promise<void> {
    const transaction = transactionOf(args)
    await this.#inTurn(() =>
      retrying(RACES, () => apply(this.#thread, transaction, this.#readPointOf(run, transaction.added))),
    )
  }

  /**
   * Replaces what the run began with and what it added, and keeps what others added meanwhile. Outside a run, it
   * replaces what this object last read whole. It never drops an item that it has not seen, and changes nothing when it
   * fails.
   * @throws `SUFFIX_MISMATCH` if items were removed since that read.
   * @throws `SUFFIX_MISMATCH` if there is no telling what it saw: the history was never read whole, or a paused run is
   *   resumed after another has compacted its tool call away.
   * @throws `JOURNAL_REPLACED` if the session was cleared or compacted since, `THREAD_DELETED` if it was deleted, or
   *   `CURSOR_CONFLICT` if the store lost items.
   * @example
   * await session.getItems()
   * await session.replaceHistoryWithCompaction([{ role: 'user', content: 'So far we have said hello.' }])
   */
  async replaceHistoryWithCompaction(items: AgentInputItem[], run?: RunContext): Promise<void> {
    const replacement = items.map(itemEvent)
    await this.#inTurn(async () => {
      try {
        const seen = (run ? this.#trackerOf(run).seen : this.#seen) ?? (await this.#seenUnread())
        const attempt = () => compact(this.#thread, seen, replacement)
        this.#replaced(run, await retrying([ThreadAppendConflictError], attempt), replacement)
      } catch (error) {
        if (run) this.#trackerOf(run).replaced()
        throw error
      }
    })
  }

  /** With no reading to go by, a compaction may replace only a history that is all this object's own. */
  async #seenUnread(): Promise<ReadPoint> {
    const head = await this.#thread.head()
    if (head.sequenceNumber === this.#writtenIn(head.generation)) return readPointAt(head)
    throw new SuffixMismatchError('The history may hold items that this compaction has not seen')
  }

  #writtenIn(generation: number): number {
    return generation === this.#written.generation ? this.#written.count : 0
  }

  #trackerOf(run: RunContext): RunReadTracker {
    if (!this.#runs.has(run)) this.#runs.set(run, new RunReadTracker(run))
    return this.#runs.get(run)!
  }

  #readPointOf(run: RunContext | undefined, added?: ItemEvent[]): ReadPoint | undefined {
    return run && this.#trackerOf(run).writing(added)
  }

  #replaced(run: RunContext | undefined, readPoint: ReadPoint, replacement?: ItemEvent[]): void {
    if (run) this.#trackerOf(run).replaced(readPoint, replacement)
    else this.#seen = readPoint
  }

  /** Calls take effect in their order, awaited or not. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#pending.then(work)
    this.#pending = result.catch(() => {})
    return result
  }
}

const RACES = [ThreadAppendConflictError, ThreadJournalReplacedError, ThreadDeletedError]

import {
  type Cursor,
  type Journal,
  type Proposed,
  type Thread,
  ThreadAppendConflictError,
  ThreadDeletedError,
  ThreadJournalReplacedError,
} from '@journal/core'
import type {
  AgentInputItem,
  SessionHistoryTransactionArgs,
  SessionHistoryTransactionAwareSession,
} from '@openai/agents-core'
import { SuffixMismatchError } from './errors.js'
import { type ItemEvent, itemEvent, itemOf, type SessionEvent, sessionEvents } from './events.js'
import { readTail, removal } from './tail.js'
import { apply, transactionOf } from './transaction.js'

/** A conversation's history, in the thread `openai-agents` of a session. Making one costs no I/O. */
export class JournalSession implements SessionHistoryTransactionAwareSession {
  readonly #thread: Thread<SessionEvent>
  /** The head at the last reading of the whole history: what a compaction can know of. */
  #seen: Cursor | undefined
  #pending: Promise<unknown> = Promise.resolve()

  constructor(journal: Journal<any>, sessionId: string) {
    const thread: Thread<any> = journal.thread({ sessionId, threadId: 'openai-agents' })
    this.#thread = thread.withEvents(sessionEvents)
  }

  async getSessionId(): Promise<string> {
    return this.#thread.sessionId
  }

  async getItems(limit = Infinity): Promise<AgentInputItem[]> {
    if (!(limit >= 1)) return []
    const { items } = await this.#inTurn(() =>
      untilUnopposed(async () => {
        const tail = await readTail(this.#thread, limit < 2 ** 32 ? Math.floor(limit) : Infinity)
        if (tail.items.length < limit) this.#seen = tail.head
        return tail
      }),
    )
    return items.map(itemOf)
  }

  async addItems(items: AgentInputItem[]): Promise<void> {
    const events = items.map(itemEvent)
    await this.#inTurn(() => this.#thread.append(events))
  }

  /** Of any number of racing calls, each gets a different item. */
  popItem(): Promise<AgentInputItem | undefined> {
    return this.#inTurn(() =>
      untilUnopposed(async () => {
        const tail = await readTail(this.#thread, 2)
        const newest = tail.items.at(-1)
        if (!newest) return undefined
        await this.#thread.append([removal(tail, 1)], { expected: tail.head })
        return itemOf(newest)
      }),
    )
  }

  /** Erases the items and forgets the operation ids. */
  clearSession(): Promise<void> {
    return this.#inTurn(() =>
      untilUnopposed(async () => {
        const expected = await this.#thread.head()
        this.#seen = expected.sequenceNumber > 0 ? (await this.#thread.replace([], { expected })).cursor : expected
      }),
    )
  }

  async applyHistoryTransaction(args: SessionHistoryTransactionArgs): Promise<void> {
    const transaction = transactionOf(args)
    await this.#inTurn(() => untilUnopposed(() => apply(this.#thread, transaction)))
  }

  /** Swaps what was last read for `items` in one step. Items added since then follow them. */
  async replaceHistoryWithCompaction(items: AgentInputItem[]): Promise<void> {
    const replacement = items.map(itemEvent)
    await this.#inTurn(async () => {
      const seen = this.#seen ?? (await this.#thread.head())
      await untilUnopposed(() => this.#compact(seen, replacement), [ThreadAppendConflictError])
    })
  }

  async #compact(seen: Cursor, replacement: ItemEvent[]): Promise<void> {
    const { events, cursor } = await this.#thread.read({ after: { ...seen, sequenceNumber: 0 } }).toArray()
    const records: Proposed<SessionEvent>[] = []
    const later: ItemEvent[] = []
    for (const event of events) {
      // Operation ids outlive a compaction, so that a late retry still adds nothing.
      if (event.type === 'OPENAI_TRANSACTION') records.push(event)
      else if (event.threadSequenceNumber <= seen.sequenceNumber) continue
      else if (event.type === 'OPENAI_ITEMS_REMOVED') throw new SuffixMismatchError()
      else if (event.type === 'OPENAI_ITEM') later.push(event)
    }
    const replaced = await this.#thread.replace([...records, ...replacement, ...later], { expected: cursor })
    this.#seen = { ...replaced.cursor, sequenceNumber: records.length + replacement.length }
  }

  /** Calls take effect in their order, awaited or not. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#pending.then(work)
    this.#pending = result.catch(() => {})
    return result
  }
}

const RACES = [ThreadAppendConflictError, ThreadJournalReplacedError, ThreadDeletedError]

/** Each repeat means that another writer has succeeded. */
async function untilUnopposed<T>(attempt: () => Promise<T>, races = RACES): Promise<T> {
  for (;;) {
    try {
      return await attempt()
    } catch (error) {
      if (!races.some((race) => error instanceof race)) throw error
    }
  }
}

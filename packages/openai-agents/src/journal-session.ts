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
import {
  type Basis,
  type ItemEvent,
  itemEvent,
  itemOf,
  openaiAgentsEvents,
  type SessionEvent,
  withBasis,
} from './events.js'
import { basisAt, Knowledge } from './knowledge.js'
import { readTail, removal } from './tail.js'
import { apply, transactionOf } from './transaction.js'

/** A conversation's history, in the thread `openai-agents` of a session. Making one costs no I/O. */
export class JournalSession implements SessionHistoryTransactionAwareSession, RunContextAwareSession {
  /** The runner then passes its context, which tells one run's calls from another's. */
  readonly acceptsRunContext = true
  readonly #thread: Thread<SessionEvent>
  readonly #runs = new WeakMap<RunContext, Knowledge>()
  /** Outside a run, a compaction knows of the last reading of the whole history. */
  #seen: Basis | undefined
  #pending: Promise<unknown> = Promise.resolve()

  constructor(journal: Journal<any>, sessionId: string) {
    const thread: Thread<any> = journal.thread({ sessionId, threadId: 'openai-agents' })
    this.#thread = thread.withEvents(openaiAgentsEvents)
  }

  async getSessionId(): Promise<string> {
    return this.#thread.sessionId
  }

  async getItems(limit = Infinity, run?: RunContext): Promise<AgentInputItem[]> {
    if (!(limit >= 1)) return []
    const { items } = await this.#inTurn(() =>
      retrying(RACES, async () => {
        const tail = await readTail(this.#thread, limit < 2 ** 32 ? Math.floor(limit) : Infinity)
        if (tail.items.length >= limit) return tail
        if (run) this.#knowledgeOf(run).read(tail)
        else this.#seen = basisAt(tail.head)
        return tail
      }),
    )
    return items.map(itemOf)
  }

  async addItems(items: AgentInputItem[], run?: RunContext): Promise<void> {
    const events = items.map(itemEvent)
    await this.#inTurn(() => this.#thread.append(withBasis(events, this.#basisOf(run, events))))
  }

  /** Of any number of racing calls, each gets a different item. */
  popItem(run?: RunContext): Promise<AgentInputItem | undefined> {
    return this.#inTurn(() =>
      retrying(RACES, async () => {
        const tail = await readTail(this.#thread, 2)
        const newest = tail.items.at(-1)
        if (!newest) return undefined
        await this.#thread.append(withBasis([removal(tail, 1)], this.#basisOf(run)), { expected: tail.head })
        return itemOf(newest)
      }),
    )
  }

  /** Erases the items and forgets the operation ids. */
  clearSession(run?: RunContext): Promise<void> {
    return this.#inTurn(() =>
      retrying(RACES, async () => {
        const expected = await this.#thread.head()
        const head = expected.sequenceNumber > 0 ? (await this.#thread.replace([], { expected })).cursor : expected
        this.#replaced(run, basisAt(head))
      }),
    )
  }

  async applyHistoryTransaction(args: SessionHistoryTransactionArgs, run?: RunContext): Promise<void> {
    const transaction = transactionOf(args)
    await this.#inTurn(() =>
      retrying(RACES, () => apply(this.#thread, transaction, this.#basisOf(run, transaction.added))),
    )
  }

  /** Swaps what was read for `items` in one step. What others have added since then follows them. */
  async replaceHistoryWithCompaction(items: AgentInputItem[], run?: RunContext): Promise<void> {
    const replacement = items.map(itemEvent)
    await this.#inTurn(async () => {
      const seen = (run ? this.#knowledgeOf(run).basis : this.#seen) ?? basisAt(await this.#thread.head())
      const attempt = () => compact(this.#thread, seen, replacement)
      this.#replaced(run, await retrying([ThreadAppendConflictError], attempt))
    })
  }

  #knowledgeOf(run: RunContext): Knowledge {
    if (!this.#runs.has(run)) this.#runs.set(run, new Knowledge())
    return this.#runs.get(run)!
  }

  #basisOf(run: RunContext | undefined, added?: ItemEvent[]): Basis | undefined {
    return run && this.#knowledgeOf(run).writing(added)
  }

  #replaced(run: RunContext | undefined, basis: Basis): void {
    if (run) this.#knowledgeOf(run).replaced(basis)
    else this.#seen = basis
  }

  /** Calls take effect in their order, awaited or not. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#pending.then(work)
    this.#pending = result.catch(() => {})
    return result
  }
}

const RACES = [ThreadAppendConflictError, ThreadJournalReplacedError, ThreadDeletedError]

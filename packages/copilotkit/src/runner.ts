import type { BaseEvent } from '@ag-ui/client'
import {
  AgentRunner,
  type AgentRunnerConnectRequest,
  type AgentRunnerIsRunningRequest,
  type AgentRunnerStopRequest,
} from '@copilotkit/runtime/v2'
import { type Cursor, InvalidArgumentError, type Journal, type LeaseState, type Thread } from '@journal/core'
import { checkDelay, checkOptions, markHandled, onAbort } from '@journal/core/layer'
import { Observable, type Observer, ReplaySubject } from 'rxjs'
import { copilotkitEvents, INTERRUPTED, type RunEvent, type RunThread } from './events.js'
import { readHistory } from './history.js'
import { withWholeSnapshots } from './message-snapshots.js'
import { ownershipOf } from './owner.js'
import { Replay } from './replay.js'
import { isEndedByAnother, type OpenRun, openRun, produce, RUN_LEASE, RUN_MARK, type RunRequest } from './run.js'

export interface JournalAgentRunnerOptions {
  /** How long after its last sign of life a run's process counts as dead. Default 30,000. */
  leaseMs?: number | undefined
}

/** The runtime's own type. An application may have a second copy of RxJS, whose types the runtime would refuse. */
type Events = ReturnType<AgentRunner['run']>

/** Keeps CopilotKit's threads in a journal. Any process on the same store can connect to a run or stop it. */
export class JournalAgentRunner extends AgentRunner {
  readonly #journal: Journal<any>
  readonly #leaseMs: number
  /** `run` returns before its start is committed, and a call that follows it must find the run. */
  readonly #opening = new Map<string, Promise<unknown>>()

  /**
   * Makes a runner, which a `CopilotRuntime` takes as its `runner`. It does no I/O.
   * @example
   * import { JournalAgentRunner } from '@journal/copilotkit'
   * import { Journal, memoryStore } from '@journal/memory'
   *
   * const runner = new JournalAgentRunner(new Journal(memoryStore()), { leaseMs: 10_000 })
   */
  constructor(journal: Journal<any>, options?: JournalAgentRunnerOptions) {
    super()
    if (typeof journal?.thread !== 'function') throw new InvalidArgumentError('JournalAgentRunner takes a Journal.')
    const { leaseMs = 30_000 } = checkOptions(options, ['leaseMs'])
    checkDelay(leaseMs, 'leaseMs')
    this.#journal = journal.withEvents(copilotkitEvents)
    this.#leaseMs = leaseMs
  }

  /**
   * The run goes on whether or not anyone listens. Its events are given once they are committed.
   * @example
   * import { EventType } from '@ag-ui/client'
   * import { BuiltInAgent } from '@copilotkit/runtime/v2'
   * import { JournalAgentRunner } from '@journal/copilotkit'
   * import { Journal, memoryStore } from '@journal/memory'
   *
   * const runner = new JournalAgentRunner(new Journal(memoryStore()))
   * const agent = new BuiltInAgent({
   *   type: 'custom',
   *   async *factory() {
   *     yield { type: EventType.TEXT_MESSAGE_CHUNK, messageId: 'm1', role: 'assistant', delta: 'Hello.' }
   *   },
   * })
   * const input = { threadId: 't1', runId: 'r1', messages: [], tools: [], context: [], state: {} }
   * await runner.run({ threadId: 't1', agent, input }).forEach((event) => console.log(event.type))
   */
  run(request: RunRequest): Events {
    const { threadId } = request
    const thread = this.#threadOf(threadId)
    const opening = openRun(thread, request, this.#leaseMs)
    const settled = Promise.allSettled([this.#opening.get(threadId), opening]).then(() => {
      if (this.#opening.get(threadId) === settled) this.#opening.delete(threadId)
    })
    this.#opening.set(threadId, settled)
    const events = new ReplaySubject<BaseEvent>()
    finish(
      events,
      opening.then((run) => drive(thread, request, run, events)),
    )
    return events.asObservable()
  }

  /**
   * Gives the thread's runs, and follows the one that is under way to its end.
   * @example
   * import { JournalAgentRunner } from '@journal/copilotkit'
   * import { Journal, memoryStore } from '@journal/memory'
   *
   * const runner = new JournalAgentRunner(new Journal(memoryStore()))
   * await runner.connect({ threadId: 't1', ownerId: 'ann' }).forEach((event) => console.log(event.type))
   */
  connect(request: AgentRunnerConnectRequest): Events {
    return new Observable((subscriber) => {
      const left = new AbortController()
      finish(subscriber, this.#connect(request, subscriber, left))
      return () => left.abort()
    })
  }

  /**
   * Says whether the thread has an active run. One whose process has died is closed first.
   * @example
   * import { JournalAgentRunner } from '@journal/copilotkit'
   * import { Journal, memoryStore } from '@journal/memory'
   *
   * const runner = new JournalAgentRunner(new Journal(memoryStore()))
   * console.log(await runner.isRunning({ threadId: 't1', ownerId: 'ann' })) // false
   */
  async isRunning(request: AgentRunnerIsRunningRequest): Promise<boolean> {
    return (await this.#activeRun(request)) !== undefined
  }

  /**
   * Once this resolves with true, the run stores nothing more and the thread takes a new one.
   * @example
   * import { JournalAgentRunner } from '@journal/copilotkit'
   * import { Journal, memoryStore } from '@journal/memory'
   *
   * const runner = new JournalAgentRunner(new Journal(memoryStore()))
   * console.log(await runner.stop({ threadId: 't1', ownerId: 'ann', runId: 'r1' })) // false
   */
  async stop(request: AgentRunnerStopRequest): Promise<boolean> {
    const lease = await this.#activeRun(request)
    if (!lease || (request.runId !== undefined && request.runId !== lease.marks[RUN_MARK])) return false
    return lease.revoke([{ type: 'AGUI_RUN_CLOSED', reason: 'stopped' }])
  }

  /**
   * Says whether the thread is this owner's, or nobody's yet.
   * @example
   * import { JournalAgentRunner } from '@journal/copilotkit'
   * import { Journal, memoryStore } from '@journal/memory'
   *
   * const runner = new JournalAgentRunner(new Journal(memoryStore()))
   * console.log(await runner.isThreadAccessible('t1', { ownerId: 'ann' })) // true
   */
  override async isThreadAccessible(threadId: string, { ownerId }: { ownerId: string }): Promise<boolean> {
    const { isFree, isOwn } = await ownershipOf(this.#threadOf(threadId), ownerId)
    return isFree || isOwn
  }

  async #connect(request: AgentRunnerConnectRequest, observer: Observer<BaseEvent>, left: AbortController) {
    const { signal } = left
    const { thread, generation } = await this.#reach(request)
    if (generation === undefined) return
    const { events, replay, cursor } = await readHistory(thread, signal)
    if (cursor.generation !== generation) return
    for (const event of withWholeSnapshots(events)) observer.next(event)
    if (!replay.isRunOpen) return
    thread.superviseLeases({ signal }).catch((error) => left.abort(error))
    await relay(thread, cursor, replay, observer, signal)
  }

  async #activeRun(request: AgentRunnerIsRunningRequest): Promise<LeaseState<RunEvent> | undefined> {
    const { thread, generation } = await this.#reach(request)
    if (generation === undefined) return undefined
    const { head, leases } = await thread.endLapsedLeases()
    return head.generation === generation ? leases.find(({ name }) => name === RUN_LEASE) : undefined
  }

  /** The thread, and the generation in which it is the caller's, if it is. */
  async #reach({ threadId, ownerId }: AgentRunnerIsRunningRequest) {
    const thread = this.#threadOf(threadId)
    await this.#opening.get(threadId)
    const { head, isOwn } = await ownershipOf(thread, ownerId)
    return { thread, generation: isOwn ? head.generation : undefined }
  }

  #threadOf(threadId: string): RunThread {
    return this.#journal.thread({ sessionId: threadId, threadId: 'copilotkit' }) as Thread<any>
  }
}

/** The caller reads the run back as any other client does, which is also how a stop from elsewhere reaches the agent. */
async function drive(thread: RunThread, request: RunRequest, run: OpenRun, observer: Observer<BaseEvent>) {
  const halt = new AbortController()
  const givenUp = new AbortController()
  const { lost } = run.lease
  onAbort(lost, () => {
    halt.abort()
    if (!isEndedByAnother(lost.reason)) givenUp.abort(lost.reason)
  })
  const relaying = relay(thread, run.after, new Replay(), observer, givenUp.signal).finally(() => halt.abort())
  void markHandled(relaying)
  await produce(thread, request, run, halt).catch((error) => {
    givenUp.abort(error)
    return relaying.finally(() => Promise.reject(error))
  })
  await relaying
}

/** Passes events on until a run closes. If the thread goes away under it, the run is closed for this observer. */
async function relay(
  thread: RunThread,
  after: Cursor,
  replay: Replay,
  observer: Observer<BaseEvent>,
  signal: AbortSignal,
): Promise<void> {
  const pass = (stored: RunEvent) => replay.next(stored).forEach((event) => observer.next(event))
  try {
    for await (const update of thread.follow({ after, signal })) {
      if (update.kind === 'reset') return
      for (const stored of update.kind === 'events' ? update.events : []) {
        const wasOpen = replay.isRunOpen
        pass(stored)
        if (wasOpen && !replay.isRunOpen) return
      }
    }
  } finally {
    pass(INTERRUPTED)
  }
}

function finish(observer: Observer<BaseEvent>, work: Promise<void>): void {
  work.then(
    () => observer.complete(),
    (error) => observer.error(error),
  )
}

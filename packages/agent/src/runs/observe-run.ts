import {
  type BaseEvent,
  type Batch,
  type Cursor,
  InvalidArgumentError,
  JournalClosedError,
  type ObserveOptions,
  type SuperviseOptions,
  type Thread,
} from '@journal/core'
import { checkOptions, cursorAfter } from '@journal/core/layer'
import { type AgentEvent, type AnyThread, agentThread } from '../events/agent-events.js'
import { activeRun } from './lease.js'

export type { SuperviseOptions }

/**
 * Keeps closing runs whose producer has died, until the signal aborts or the journal closes. Run it for readers that
 * use plain `observe`. It outlasts a store that is down or full, and rejects with any other error.
 * @example
 * import { superviseRuns } from '@journal/agent'
 * const stop = new AbortController()
 * const supervising = superviseRuns(thread, { signal: stop.signal })
 * stop.abort()
 * await supervising
 */
export async function superviseRuns(thread: AnyThread, options: SuperviseOptions): Promise<void> {
  await thread.superviseLeases(options)
}

const KNOWN = ['after', 'batchSize', 'onCaughtUp', 'signal', 'intervalMs', 'clock'] as const

export type ObserveRunOptions = Pick<ObserveOptions, 'after' | 'batchSize' | 'onCaughtUp' | 'signal'> &
  Omit<SuperviseOptions, 'signal'>

/**
 * Yields the thread's events from the start of a run, or from `after`, through its last event, which comes even if the
 * producer dies. `run` is the result of `activeRun` or `startRun`, or `{ id }`. Without `run.after`, a run that is over
 * is looked for from the start of the thread.
 * @throws `JOURNAL_REPLACED` if the run makes a hard compaction meanwhile. It fails as `thread.observe` does otherwise.
 * @example
 * import { observeRun } from '@journal/agent'
 * const run = await startRun(thread)
 * await run.finish()
 * for await (const { events } of observeRun(thread, run)) console.log(events.map(({ type }) => type))
 */
export async function* observeRun<Event extends BaseEvent>(
  given: Thread<Event>,
  run: { id: string; after?: Cursor | undefined },
  options?: ObserveRunOptions,
): AsyncGenerator<Batch<Event | AgentEvent>> {
  if (typeof run?.id !== 'string') throw new InvalidArgumentError('observeRun needs a run, or its { id }.')
  const { clock, intervalMs, after, onCaughtUp, signal, batchSize } = checkOptions(options, KNOWN)
  const thread: AnyThread = agentThread(given)
  const active = await activeRun(thread, { clock })
  const wasOver = active?.id !== run.id
  // A run that ended before `after` has nothing more to say: what follows is not its own.
  if (wasOver && after !== undefined && !(await endsAfter(thread, run.id, after, signal))) return
  const before = run.after ?? (wasOver ? undefined : active.after)
  const isCurrent = after === undefined && (await thread.head()).generation === before?.generation
  const done = new AbortController()
  const stopped = signal ? AbortSignal.any([signal, done.signal]) : done.signal
  const range = { after: isCurrent ? before : after, batchSize, signal: stopped }
  if (!wasOver) superviseRuns(thread, { clock, intervalMs, signal: stopped }).catch((error) => done.abort(error))
  let hasStarted = after !== undefined
  try {
    for await (const batch of wasOver ? thread.read(range) : thread.observe({ ...range, onCaughtUp })) {
      const indexOf = (type: string) => batch.events.findIndex((event) => event.type === type && event.runId === run.id)
      const start = hasStarted ? 0 : indexOf('THREAD_RUN_STARTED')
      if (start < 0) continue
      hasStarted = true
      const end = indexOf('THREAD_RUN_COMPLETED')
      const events = batch.events.slice(start, end < 0 ? undefined : end + 1)
      yield { ...batch, events, cursor: cursorAfter(events.at(-1)) }
      if (end >= 0) return
    }
    if (!wasOver) throw new JournalClosedError()
  } finally {
    done.abort()
  }
}

async function endsAfter(thread: AnyThread, runId: string, after: Cursor, signal: AbortSignal | undefined) {
  for await (const { events } of thread.read({ after, signal })) {
    if (events.some((event) => event.type === 'THREAD_RUN_COMPLETED' && event.runId === runId)) return true
  }
  return false
}

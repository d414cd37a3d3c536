import { type Cursor, InvalidArgumentError, MarkConflictError, type Marks, type WriteOptions } from '@journal/core'
import type { RunOutcome } from '../events/activity-events.js'
import { type AgentEventOf, type AnyThread, agentThread } from '../events/agent-events.js'

export interface ClockOptions {
  /** Epoch milliseconds. It decides only when a silent producer counts as dead; the fence keeps writes safe. */
  clock?: (() => number) | undefined
}

export interface ActiveRun {
  id: string
  /** A cursor from before the run's first event. It is stale if the run has compacted the thread since. */
  after: Cursor
  leaseExpiresAt: number
}

/** The active run as the thread's marks hold it. The fence is unique to one producer. */
export interface Lease extends ActiveRun {
  fence: string
}

const RUN = 'agent.run'
const FENCE = 'agent.fence'
const EXPIRY = 'agent.expiry'

export const NO_RUN: Marks = { [RUN]: null, [FENCE]: null, [EXPIRY]: null }

export function marksOf({ id, after, fence, leaseExpiresAt }: Lease): Marks {
  return { [RUN]: { id, after: { ...after } }, [FENCE]: fence, [EXPIRY]: leaseExpiresAt }
}

/** Holds while this producer's run is the active one. */
export function fencedBy({ fence }: Lease): Marks {
  return { [FENCE]: fence }
}

export async function readLease(thread: AnyThread): Promise<{ head: Cursor; lease: Lease | undefined }> {
  const { head, marks } = await thread.marks()
  if (marks[RUN] === undefined) return { head, lease: undefined }
  const run = marks[RUN] as unknown as Pick<ActiveRun, 'id' | 'after'>
  return { head, lease: { ...run, fence: marks[FENCE] as string, leaseExpiresAt: marks[EXPIRY] as number } }
}

export type RunEnding = Pick<
  AgentEventOf<'THREAD_RUN_COMPLETED'>,
  'errorType' | 'errorMessage' | 'metadata' | 'serverOnly'
>

export function terminalEvent(runId: string, outcome: RunOutcome, completedAt: number, ending?: RunEnding) {
  return { ...ending, type: 'THREAD_RUN_COMPLETED', runId, outcome, completedAt } as const
}

/** Resolves with false if the marks were not as required. */
export async function appendIfMarked(
  thread: AnyThread,
  events: readonly object[],
  options: WriteOptions,
): Promise<boolean> {
  try {
    await agentThread(thread).append(events, options)
    return true
  } catch (error) {
    if (error instanceof MarkConflictError) return false
    throw error
  }
}

/** The run that holds the thread, in constant time. One whose lease has run out is first closed as interrupted. */
export async function activeRun(
  thread: AnyThread,
  { clock = Date.now }: ClockOptions = {},
): Promise<ActiveRun | undefined> {
  for (;;) {
    const { lease } = await readLease(thread)
    if (!lease) return undefined
    const { fence, ...run } = lease
    if (run.leaseExpiresAt > clock()) return run
    // Requiring the expiry too spares a run that renewed in the meantime.
    const options = { requireMarks: marksOf(lease), setMarks: NO_RUN }
    await appendIfMarked(thread, [terminalEvent(run.id, 'interrupted', clock())], options)
  }
}

/** Ends a run from any process. Its producer can commit nothing more. Resolves with false if it was not active. */
export async function cancelRun(
  thread: AnyThread,
  runId: string,
  { clock = Date.now }: ClockOptions = {},
): Promise<boolean> {
  if (typeof runId !== 'string')
    throw new InvalidArgumentError('cancelRun needs the id of the run. activeRun gives it.')
  const { lease } = await readLease(thread)
  if (lease?.id !== runId) return false
  const options = { requireMarks: fencedBy(lease), setMarks: NO_RUN }
  return appendIfMarked(thread, [terminalEvent(runId, 'cancelled', clock())], options)
}

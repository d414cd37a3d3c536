import { type ClockOptions, type Cursor, InvalidArgumentError, type LeaseState, type Marks } from '@journal/core'
import { checkOptions } from '@journal/core/layer'
import type { RunOutcome } from '../events/activity-events.js'
import { type AgentEventOf, type AnyThread, agentThread } from '../events/agent-events.js'

export type { ClockOptions }

export interface ActiveRun {
  id: string
  /** A cursor from before the run's first event. It is stale if the run has compacted the thread since. */
  after: Cursor
  leaseExpiresAt: number
}

export type RunLease = LeaseState<any> & { id: string }

export const RUN_LEASE = 'agent'
export const RUN_MARK = 'agent.run'

/** Holds while no run is active. */
export const NO_RUN: Marks = { [RUN_MARK]: null }

/** Holds while this producer's run is the active one. */
export function fencedBy({ conditions }: Pick<LeaseState, 'conditions'>): Marks {
  return conditions.requireMarks
}

/** The lease of the active run, lapsed or not. It never writes. */
export async function readLease(
  thread: AnyThread,
  options?: ClockOptions,
): Promise<{ head: Cursor; lease: RunLease | undefined }> {
  const { head, leases } = await agentThread(thread).leases(options)
  return { head, lease: runIn(leases) }
}

function runIn(leases: LeaseState<any>[]): RunLease | undefined {
  const lease = leases.find(({ name }) => name === RUN_LEASE)
  return lease && { ...lease, id: (lease.marks[RUN_MARK] as { id: string } | undefined)?.id ?? RUN_LEASE }
}

export type RunEnding = Pick<
  AgentEventOf<'THREAD_RUN_COMPLETED'>,
  'errorType' | 'errorMessage' | 'metadata' | 'serverOnly'
>

export function terminalEvent(runId: string, outcome: RunOutcome, completedAt: number, ending?: RunEnding) {
  return { ...ending, type: 'THREAD_RUN_COMPLETED', runId, outcome, completedAt } as const
}

/**
 * Gives the run that holds the thread, without reading history. One whose lease has run out is first closed as
 * interrupted.
 * @example
 * import { activeRun } from '@journal/agent'
 * console.log(await activeRun(thread)) // undefined
 */
export async function activeRun(thread: AnyThread, options?: ClockOptions): Promise<ActiveRun | undefined> {
  const lease = runIn((await thread.endLapsedLeases(options)).leases)
  return lease && { id: lease.id, after: lease.after, leaseExpiresAt: lease.expiresAt }
}

/**
 * Ends a run from any process, without reading history. Its producer's `signal` aborts, and it can commit nothing more.
 * Resolves with false if the run was not active.
 * @example
 * import { cancelRun } from '@journal/agent'
 * const run = await startRun(thread)
 * console.log(await cancelRun(thread, run.id)) // true
 */
export async function cancelRun(thread: AnyThread, runId: string, options?: ClockOptions): Promise<boolean> {
  if (typeof runId !== 'string')
    throw new InvalidArgumentError('cancelRun needs the id of the run. activeRun gives it.')
  const { clock = Date.now } = checkOptions(options, ['clock'])
  const { lease } = await readLease(thread, { clock })
  return lease?.id === runId && lease.revoke([terminalEvent(runId, 'cancelled', clock())])
}

import {
  type ClockOptions,
  InvalidArgumentError,
  type Journal,
  JournalClosedError,
  JournalError,
  MarkConflictError,
  ReadOnlyError,
  StoreUnavailableError,
  ThreadAppendConflictError,
} from '@journal/core'
import { checkOptions, severalAtOnce } from '@journal/core/layer'
import { NO_RUN } from '../runs/lease.js'

export interface SweepOptions extends ClockOptions {
  /** A session is idle when nothing in it was written for this long. */
  idleMs: number
  /** Reports what would be deleted, and changes nothing. */
  dryRun?: boolean | undefined
  /** Only sessions whose id starts with this. */
  prefix?: string | undefined
  signal?: AbortSignal | undefined
}

export interface SweepResult {
  deleted: string[]
  /** Sessions that looked idle, but have an active run or were written to during the sweep. */
  spared: string[]
  /** Present if some sessions could not be judged or deleted, such as one with a damaged thread. */
  failed?: { sessionId: string; error: JournalError }[]
}

/** What would fail every other session too. */
const OF_THE_STORE = [StoreUnavailableError, JournalClosedError, ReadOnlyError]

/**
 * Deletes the idle sessions of the journal's namespace. It only deletes, so it works on a store that is full.
 *
 * It spares a session with an active run or any other living lease. Each delete is conditional, so a thread that is
 * written to during the sweep stays, with the rest of its session that was not yet deleted. A session with a damaged
 * thread stops no sweep, and is listed under `failed`.
 * @example
 * import { sweepIdleSessions } from '@journal/agent'
 * const { deleted, spared } = await sweepIdleSessions(journal, { idleMs: 90 * 86_400_000 })
 */
export async function sweepIdleSessions(journal: Journal<any>, options: SweepOptions): Promise<SweepResult> {
  const known = ['idleMs', 'dryRun', 'prefix', 'signal', 'clock'] as const
  const { idleMs, dryRun, prefix, signal, clock = Date.now } = checkOptions(options, known)
  if (!(Number.isFinite(idleMs) && idleMs >= 0))
    throw new InvalidArgumentError('idleMs must be a number of milliseconds.')
  const idleSince = clock() - idleMs
  const outcomes = new Map<string, boolean | JournalError>()
  await severalAtOnce(journal.sessions({ prefix, signal }), async ({ sessionId, updatedAt }) => {
    signal?.throwIfAborted()
    if (updatedAt >= idleSince) return
    // Takes its place now, so that the result is in the listing's order.
    outcomes.set(sessionId, false)
    outcomes.set(sessionId, await sweep(journal, sessionId, idleSince, { dryRun, clock }).catch(ofOneSession))
  })
  const result: SweepResult = { deleted: [], spared: [] }
  for (const [sessionId, outcome] of outcomes) {
    if (typeof outcome === 'boolean') result[outcome ? 'deleted' : 'spared'].push(sessionId)
    else (result.failed ??= []).push({ sessionId, error: outcome })
  }
  return result
}

function ofOneSession(error: unknown): JournalError {
  if (error instanceof JournalError && !OF_THE_STORE.some((kind) => error instanceof kind)) return error
  throw error
}

async function sweep(
  journal: Journal<any>,
  sessionId: string,
  idleSince: number,
  { dryRun, clock }: Pick<SweepOptions, 'dryRun' | 'clock'>,
): Promise<boolean> {
  const deletes = []
  for await (const { threadId, head, updatedAt } of journal.threads({ sessionId })) {
    const thread = journal.thread({ sessionId, threadId })
    const { leases } = await thread.leases({ clock })
    if (updatedAt >= idleSince || leases.some(({ lapsed }) => !lapsed)) return false
    const requireMarks = Object.assign({ ...NO_RUN }, ...leases.map(({ marks }) => marks))
    deletes.push(() => thread.delete({ expected: head, requireMarks }))
  }
  if (dryRun) return true
  try {
    for (const remove of deletes) await remove()
  } catch (error) {
    if (error instanceof ThreadAppendConflictError || error instanceof MarkConflictError) return false
    throw error
  }
  // Deleting the session outright would take a thread that was created meanwhile with it.
  const session = journal.session(sessionId)
  const rest = await session.describe()
  return !rest || (rest.threadCount === 0 && session.deleteMetadata({ updatedBefore: idleSince }))
}

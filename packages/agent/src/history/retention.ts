import { InvalidArgumentError, type Journal, MarkConflictError, ThreadAppendConflictError } from '@journal/core'
import { type ClockOptions, marksOf, NO_RUN, readLease } from '../runs/lease.js'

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
}

/** Deletes the idle sessions of the journal's namespace. */
export async function sweepIdleSessions(journal: Journal<any>, options: SweepOptions): Promise<SweepResult> {
  const { idleMs, prefix, signal, clock = Date.now } = options ?? {}
  if (!(Number.isFinite(idleMs) && idleMs >= 0))
    throw new InvalidArgumentError('idleMs must be a number of milliseconds.')
  const now = clock()
  const result: SweepResult = { deleted: [], spared: [] }
  for await (const { sessionId, updatedAt } of journal.sessions({ prefix, signal })) {
    signal?.throwIfAborted()
    if (updatedAt >= now - idleMs) continue
    result[(await sweep(journal, sessionId, now, options)) ? 'deleted' : 'spared'].push(sessionId)
  }
  return result
}

async function sweep(journal: Journal<any>, sessionId: string, now: number, { idleMs, dryRun }: SweepOptions) {
  const deletes = []
  for await (const { threadId, head, updatedAt } of journal.threads({ sessionId })) {
    const thread = journal.thread({ sessionId, threadId })
    const { lease } = await readLease(thread)
    if (updatedAt >= now - idleMs || (lease && lease.leaseExpiresAt > now)) return false
    deletes.push(() => thread.delete({ expected: head, requireMarks: lease ? marksOf(lease) : NO_RUN }))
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
  if (rest && (rest.threadCount > 0 || rest.updatedAt >= now - idleMs)) return false
  if (rest) await session.update(Object.fromEntries(Object.keys(rest.metadata).map((key) => [key, null])))
  return true
}

import {
  type BaseEvent,
  CommitUnknownError,
  type Cursor,
  InvalidArgumentError,
  type Proposed,
  StoreUnavailableError,
  type Thread,
} from '@journal/core'
import { pause } from '@journal/core/layer'
import { RunActiveError, RunEndedError } from '../errors.js'
import { type AgentEvent, type AnyThread, agentThread } from '../events/agent-events.js'
import { checkDelay } from './check-delay.js'
import {
  appendIfMarked,
  type ClockOptions,
  fencedBy,
  type Lease,
  marksOf,
  NO_RUN,
  readLease,
  terminalEvent,
} from './lease.js'
import { Run, refusalOf } from './run.js'

export interface RunIdentity {
  /** Default: a new one. An id can be used once in a generation. */
  id?: string | undefined
  agentId?: string | undefined
  metadata?: Record<string, unknown> | undefined
}

export interface StartRunOptions<Event extends BaseEvent = AgentEvent> extends RunIdentity, ClockOptions {
  /** Committed together with the start, just before it: the user's message, say. */
  input?: readonly Proposed<Event | AgentEvent>[] | undefined
  /** The head from which `input` was decided. If it has moved, the start fails with `APPEND_CONFLICT`. */
  expected?: Cursor | undefined
  /** Ends an active run as interrupted, instead of failing with `RUN_ACTIVE`. */
  takeOver?: boolean | undefined
  /** How long after its last renewal a producer counts as dead. Default 30,000; it is renewed after a third. */
  leaseMs?: number | undefined
  /** How often a producer that is not writing checks whether it was cancelled. Default 500. */
  checkIntervalMs?: number | undefined
}

const leases = new WeakMap<Run<any>, Lease>()

export function leaseOf(run: Run<any>): Lease {
  const lease = leases.get(run)
  if (!lease) throw new InvalidArgumentError('run must come from startRun.')
  return lease
}

/** Starts the thread's one active run. A run whose producer died is closed in the same commit. */
export async function startRun<Event extends BaseEvent>(
  given: Thread<Event>,
  options: NoInfer<StartRunOptions<Event>> = {},
): Promise<Run<Event | AgentEvent, Event | AgentEvent>> {
  const { id = crypto.randomUUID(), clock = Date.now, leaseMs = 30_000, checkIntervalMs = 500 } = options
  checkDelay(leaseMs, 'leaseMs')
  checkDelay(checkIntervalMs, 'checkIntervalMs')
  checkInput(options.input)
  const thread = agentThread(given)
  const lease = await claim(thread, { ...options, id, clock, leaseMs })
  const requireMarks = fencedBy(lease)
  const run = new Run<Event | AgentEvent, Event | AgentEvent>(
    id,
    thread.publisher({ requireMarks, notDeletedSince: lease.after }),
    (outcome, ending) =>
      appendIfMarked(thread, [terminalEvent(id, outcome, clock(), ending)], { requireMarks, setMarks: NO_RUN }),
  )
  leases.set(run, lease)
  void keepAlive(thread, run, lease, { clock, leaseMs, checkIntervalMs })
  return run
}

function checkInput(input: readonly BaseEvent[] = []): void {
  if (!Array.isArray(input)) throw new InvalidArgumentError('input must be an array of events, such as [event].')
  const refusal = input.map(refusalOf).find(Boolean)
  if (refusal) throw refusal
}

async function claim(
  thread: AnyThread,
  options: StartRunOptions<any> & { id: string; clock: () => number; leaseMs: number },
): Promise<Lease> {
  const { id, agentId, metadata, clock, input = [] } = options
  for (;;) {
    const { head, lease: former } = await readLease(thread)
    const now = clock()
    if (former && former.leaseExpiresAt > now && !options.takeOver) throw new RunActiveError(former.id)
    const lease = { id, after: head, fence: crypto.randomUUID(), leaseExpiresAt: now + options.leaseMs }
    // With the fence in it, a second start under this id is a conflict and not a duplicate.
    const started = {
      type: 'THREAD_RUN_STARTED',
      runId: id,
      agentId,
      startedAt: now,
      metadata,
      serverOnly: { fence: lease.fence },
      eventId: `run:${id}`,
    }
    const events = [...(former ? [terminalEvent(former.id, 'interrupted', now)] : []), ...input, started]
    const conditions = {
      requireMarks: former ? marksOf(former) : NO_RUN,
      setMarks: marksOf(lease),
      notDeletedSince: head,
      expected: options.expected,
    }
    if (await appendIfMarked(thread, events, conditions)) return lease
  }
}

/** Renews the lease, and notices a cancellation that no failing commit has shown. */
async function keepAlive(
  thread: AnyThread,
  run: Run<any>,
  lease: Lease,
  { clock, leaseMs, checkIntervalMs }: { clock: () => number; leaseMs: number; checkIntervalMs: number },
): Promise<void> {
  let { leaseExpiresAt } = lease
  const stillHolds = async () => {
    const renewed = clock() + leaseMs
    if (renewed - leaseExpiresAt < leaseMs / 3) return (await readLease(thread)).lease?.fence === lease.fence
    const holds = await appendIfMarked(thread, [], {
      requireMarks: fencedBy(lease),
      setMarks: marksOf({ ...lease, leaseExpiresAt: renewed }),
    })
    leaseExpiresAt = renewed
    return holds
  }
  for (;;) {
    await pause(Math.min(checkIntervalMs, leaseMs / 3), run.signal, thread.closed)
    if (run.signal.aborted) return
    try {
      if (!(await stillHolds())) return run.stop(new RunEndedError(run.id))
    } catch (error) {
      const mayPass = error instanceof StoreUnavailableError || error instanceof CommitUnknownError
      if (!mayPass || clock() >= leaseExpiresAt) return run.stop(error)
    }
  }
}

import {
  type AnyEvent,
  type BaseEvent,
  type Cursor,
  InvalidArgumentError,
  type Lease,
  MarkConflictError,
  type Marks,
  type Proposed,
  type Thread,
  ThreadDeletedError,
} from '@journal/core'
import { checkDelay, checkOptions, offerSnapshot, onAbort } from '@journal/core/layer'
import { RunActiveError, RunEndedError } from '../errors.js'
import type { RunOutcome } from '../events/activity-events.js'
import { type AgentEvent, type AnyThread, agentThread } from '../events/agent-events.js'
import { saveSnapshotIfDue } from '../snapshot/conversation-view.js'
import { SHOWN_SNAPSHOT } from '../snapshot/shown-snapshot.js'
import { type ClockOptions, RUN_LEASE, RUN_MARK, type RunEnding, readLease, terminalEvent } from './lease.js'
import { Run, refusalOf } from './run.js'

export interface RunIdentity {
  /** Default: a new one. An id can be used once in a generation. */
  id?: string | undefined
  agentId?: string | undefined
  metadata?: Record<string, unknown> | undefined
}

export interface StartRunOptions<Event extends BaseEvent = AgentEvent> extends RunIdentity, ClockOptions {
  /** Committed just before the start, and not at all if that is refused: the user's message, say. */
  input?: readonly Proposed<Event | AgentEvent>[] | undefined
  /** The head from which `input` was decided. If it has moved, the start fails with `APPEND_CONFLICT`. */
  expected?: Cursor | undefined
  /** Set in the same commit as the start. They outlast the run. */
  setMarks?: Marks | undefined
  /** Ends an active run as interrupted, instead of failing with `RUN_ACTIVE`. */
  takeOver?: boolean | undefined
  /** How long after its last renewal a producer counts as dead. Default 30,000; it is renewed after a third. */
  leaseMs?: number | undefined
  /** How often a producer that is not writing checks whether it was cancelled. Default 500. */
  checkIntervalMs?: number | undefined
}

// In this module, so that a bundler keeps it in every program that starts runs.
offerSnapshot(SHOWN_SNAPSHOT)

const leases = new WeakMap<Run<any>, Lease<any>>()

export function leaseOf(run: Run<any>): Lease<any> {
  const lease = leases.get(run)
  if (!lease) throw new InvalidArgumentError('run must come from startRun.')
  return lease
}

/** Ends a run, with `events` just after its end in the same commit. Resolves with false if it had ended already. */
export async function finishWith(run: Run<any>, outcome: RunOutcome, ending: RunEnding, events: readonly AnyEvent[]) {
  await run.flush()
  const hasEnded = await leaseOf(run).release([terminalEvent(run.id, outcome, Date.now(), ending), ...events])
  await run.finish()
  return hasEnded
}

const KNOWN = [
  'id',
  'agentId',
  'metadata',
  'input',
  'expected',
  'setMarks',
  'takeOver',
  'leaseMs',
  'checkIntervalMs',
  'clock',
] as const

/**
 * Starts the thread's one active run, without reading history. A run whose producer died is closed in the same commit.
 * @throws `RUN_ACTIVE` while another run is active, unless you pass `takeOver`.
 * @throws `APPEND_CONFLICT` if the head is not `expected`.
 * @throws `INVALID_EVENT` or `EVENT_ID_CONFLICT` if an event of `input` is refused.
 * @example
 * const run = await startRun(thread, { input: [textMessage('user', 'How are you?')] })
 * await run.publish({ type: 'TEXT_DELTA', messageId: run.id, text: 'Well.' })
 * await run.finish()
 */
export async function startRun<Event extends BaseEvent>(
  given: Thread<Event>,
  options?: NoInfer<StartRunOptions<Event>>,
): Promise<Run<Event | AgentEvent, Event | AgentEvent>> {
  const checked = checkOptions(options, KNOWN)
  const { id = crypto.randomUUID(), clock = Date.now } = checked
  const thread = agentThread(given)
  const lease = await takeLease(thread, id, checked)
  const run = new Run<Event | AgentEvent, Event | AgentEvent>(
    id,
    thread.publisher(lease.conditions),
    (outcome, ending) => lease.release([terminalEvent(id, outcome, clock(), ending)]),
    () => saveSnapshotIfDue(thread),
  )
  leases.set(run, lease)
  onAbort(lease.lost, () => {
    const cause: unknown = lease.lost.reason
    const wasEnded = cause instanceof MarkConflictError || cause instanceof ThreadDeletedError
    run.stop(wasEnded ? new RunEndedError(id, { cause }) : cause)
  })
  return run
}

async function takeLease(thread: AnyThread, id: string, options: StartRunOptions<any>): Promise<Lease<any>> {
  const { agentId, metadata, expected, setMarks, takeOver, clock = Date.now } = options
  const { input = [], leaseMs = 30_000, checkIntervalMs = 500 } = options
  checkDelay(leaseMs, 'leaseMs')
  if (!Array.isArray(input)) throw new InvalidArgumentError('input must be an array of events, such as [event].')
  const refusal = input.map(refusalOf).find(Boolean)
  if (refusal) throw refusal
  // The nonce makes a second start under a chosen id a conflict and not a duplicate. A new id needs none.
  const serverOnly = options.id === undefined ? undefined : { nonce: crypto.randomUUID().slice(0, 8) }
  const started = { type: 'THREAD_RUN_STARTED', runId: id, agentId, metadata, serverOnly, eventId: `run:${id}` }
  for (;;) {
    const lease = await thread.lease(RUN_LEASE, {
      events: [...input, { ...started, startedAt: clock() }],
      marks: { [RUN_MARK]: { id } },
      onLapse: { events: [terminalEvent(id, 'interrupted', 0)], timeField: 'completedAt' },
      ttlMs: leaseMs,
      checkIntervalMs,
      expected,
      setMarks,
      takeOver,
      clock,
    })
    if (lease) return lease
    const active = (await readLease(thread, { clock })).lease
    if (active) throw new RunActiveError(active.id)
  }
}

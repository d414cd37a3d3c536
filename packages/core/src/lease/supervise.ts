import { onAbort } from '../async/abort.js'
import { checkDelay, pause } from '../async/pause.js'
import type { ThreadContext } from '../engine/engine.js'
import { InvalidArgumentError, JournalClosedError, JournalError, StoreUnavailableError } from '../errors.js'
import type { ThreadState } from '../store/session-store.js'
import { checkOptions } from '../values/arguments.js'
import { type ClockOptions, clockOf, heldHere, systemClock } from './expiry.js'
import { leasesIn } from './lease-marks.js'
import { endLapsedIn } from './lease-state.js'

export interface SuperviseOptions extends ClockOptions {
  signal: AbortSignal
  /** How often it looks for a new lease. Default 5,000. One that it knows of is looked at as it runs out. */
  intervalMs?: number | undefined
}

type Failure = { error: unknown } | undefined

interface Supervisor {
  readonly stop: AbortController
  /** A set, since reactions to one promise would hold on to every caller that has ever left. */
  readonly callers: Set<(failure?: Failure) => void>
}

const PAUSED_MS = 1000

/** The engines whose outage has been reported. Thousands of supervisors may meet the same one. */
const warned = new WeakSet<object>()
const supervisors = new WeakMap<object, Map<string, Supervisor>>()

/** All of a journal's callers for one thread share one loop. */
export async function superviseLeases(context: ThreadContext, given: SuperviseOptions): Promise<void> {
  const options = checkOptions(given, ['signal', 'intervalMs', 'clock'])
  const { signal, intervalMs = 5000 } = options
  if (!signal) throw new InvalidArgumentError('Supervising needs a signal that ends it.')
  checkDelay(intervalMs, 'intervalMs')
  const clock = clockOf(options)
  if (signal.aborted) return
  if (clock !== systemClock) return supervise(context, intervalMs, clock, signal)

  const running = supervisors.get(context.engine) ?? new Map<string, Supervisor>()
  supervisors.set(context.engine, running)
  const key = `${intervalMs} ${context.name}`
  const { stop, callers } = running.get(key) ?? start()
  const failure = await new Promise<Failure>((resolve) => {
    const leave = (failure?: Failure) => {
      stopListening()
      callers.delete(leave)
      if (callers.size === 0) {
        running.delete(key)
        stop.abort()
      }
      resolve(failure)
    }
    const stopListening = onAbort(signal, leave)
    callers.add(leave)
  })
  if (failure) throw failure.error

  function start(): Supervisor {
    const supervisor: Supervisor = { stop: new AbortController(), callers: new Set() }
    const end = (failure?: Failure) => {
      for (const leave of supervisor.callers) leave(failure)
    }
    running.set(key, supervisor)
    supervise(context, intervalMs, clock, supervisor.stop.signal).then(
      () => end(),
      (error: unknown) => end({ error }),
    )
    return supervisor
  }
}

async function supervise(context: ThreadContext, intervalMs: number, clock: () => number, signal: AbortSignal) {
  const { backend, closed } = context.engine
  let previous: ThreadState | undefined
  while (!signal.aborted && !closed.aborted) {
    let waitMs = intervalMs
    let isWriting = false
    try {
      // An observer rereads an idle thread anyway, so watching one costs no further request.
      const lately = backend.recent.get(context.name)?.state
      const wasReread = lately && previous && lately !== previous && lately.updatedAt === previous.updatedAt
      const startsAtHolder = lately && !previous && isHeldHere(context, lately)
      previous = wasReread || startsAtHolder ? lately : (await backend.head(context)).state
      isWriting = true
      const living = await endLapsedIn(context, previous, clock)
      warned.delete(context.engine)
      if (!living) {
        previous = undefined
        continue
      }
      waitMs = Math.min(intervalMs, ...living.map(({ expiresAt }) => expiresAt - clock() + 1))
    } catch (error) {
      if (error instanceof JournalClosedError) return
      // A store that is full refuses the write, and may have room later.
      const isFailedWrite = isWriting && error instanceof StoreUnavailableError
      if (!isFailedWrite && !(error instanceof JournalError && error.temporary)) throw error
      const message = `Lapsed leases cannot be ended until the store is back. ${error.message}`
      if (!warned.has(context.engine))
        context.engine.warn({ code: 'JOURNAL_SUPERVISOR_WAITING', message, cause: error })
      warned.add(context.engine)
    }
    const dueAt = Date.now() + waitMs
    await pause(Math.max(waitMs, 1), signal, closed)
    // If the whole machine slept, so did the holder, which gets a moment to renew.
    if (Date.now() - dueAt > PAUSED_MS) await pause(PAUSED_MS, signal, closed)
  }
}

/** A holder keeps what its journal remembers of the thread up to date. */
function isHeldHere({ engine }: ThreadContext, state: ThreadState): boolean {
  const leases = leasesIn(state)
  return leases.length > 0 && leases.every(({ fence }) => heldHere.get(fence) === engine)
}

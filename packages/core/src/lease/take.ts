import { checkDelay } from '../async/pause.js'
import type { ThreadContext } from '../engine/engine.js'
import { InvalidArgumentError } from '../errors.js'
import { Proposer } from '../events/proposal.js'
import { copyValues, decodeHeader, headOf } from '../format/header.js'
import type { ThreadState } from '../store/session-store.js'
import { checkOptions } from '../values/arguments.js'
import { formatPinnedCursor } from '../values/cursor.js'
import type { AnyEvent, BaseEvent, Cursor, Marks, Proposed } from '../values/event-types.js'
import { checkId } from '../values/ids.js'
import { fingerprintIn } from '../values/pin.js'
import { assertMarks } from '../write/conditions.js'
import { commitMarks } from './commit-marks.js'
import { type ClockOptions, clockOf, correctExpiry, expiryOf } from './expiry.js'
import { Lease } from './lease.js'
import { fenceMark, lapseEvents, leaseMarks, leasesIn, type Terms, withoutValues } from './lease-marks.js'

export interface LeaseOptions<Event extends BaseEvent = AnyEvent> extends ClockOptions {
  /** How long after its last renewal a holder counts as dead. Default 30,000; it is renewed after a third. */
  ttlMs?: number | undefined
  /** How often a holder that is not writing checks that it still holds the lease. By default, at each renewal. */
  checkIntervalMs?: number | undefined
  /** Committed with the take, and not at all if it is refused. */
  events?: readonly Proposed<Event>[] | undefined
  /** The head must be this cursor, or the take fails with `APPEND_CONFLICT`. */
  expected?: Cursor | undefined
  /** Set with the take, and removed when the lease ends. */
  marks?: Marks | undefined
  /** Set with the take, and left when the lease ends. */
  setMarks?: Marks | undefined
  /** Appended by whoever finds the lease lapsed or takes it over, with the time of that in each one's `timeField`. */
  onLapse?: { events: readonly Proposed<Event>[]; timeField?: string | undefined } | undefined
  /** Ends another's lease as if it had lapsed. */
  takeOver?: boolean | undefined
}

const KNOWN = [
  'ttlMs',
  'checkIntervalMs',
  'events',
  'expected',
  'marks',
  'setMarks',
  'onLapse',
  'takeOver',
  'clock',
] as const

export async function takeLease(
  context: ThreadContext,
  name: string,
  given?: LeaseOptions,
): Promise<Lease | undefined> {
  checkId(name, 'The name of a lease')
  const options = checkOptions(given, KNOWN)
  const { ttlMs = 30_000, checkIntervalMs = ttlMs, events = [], expected, takeOver } = options
  checkDelay(ttlMs, 'ttlMs')
  checkDelay(checkIntervalMs, 'checkIntervalMs')
  checkEvents(events, 'events')
  const clock = clockOf(options)
  const own = copyValues(options.marks ?? {}, 'marks')
  const lasting = copyValues(options.setMarks ?? {}, 'setMarks')
  const onLapse = options.onLapse && { onLapse: await checkOnLapse(context, options.onLapse) }
  for (let known = expected && freeStateAt(context, expected, name); ; known = undefined) {
    const state = known ?? (await context.engine.backend.head(context)).state
    const former = leasesIn(state).find((lease) => lease.name === name)
    if (former && !takeOver) {
      const expiresAt = expiryOf(context, former, state, clock)
      if (expiresAt > clock()) {
        await correctExpiry(context, former, expiresAt)
        return undefined
      }
    }
    // A mark of the application's own under this name would refuse the take for ever.
    if (!former) assertMarks(fenceMark(name, null), decodeHeader(state))
    const head = headOf(state, context)
    const takenAt = clock()
    const fence = crypto.randomUUID()
    const terms = { ttlMs, after: formatPinnedCursor(head), marks: Object.keys(own), ...onLapse }
    const marks = { ...own, ...leaseMarks(name, fence, takenAt + ttlMs, terms) }
    const cursor = await commitMarks(context, [...(former ? lapseEvents(former, takenAt) : []), ...events], {
      requireMarks: former?.marks ?? fenceMark(name, null),
      setMarks: { ...withoutValues(former?.marks ?? {}), ...lasting, ...marks },
      notDeletedSince: expected ? undefined : head,
      expected,
    })
    if (!cursor) continue
    context.engine.packer.inherit(context, state)
    return new Lease(context, { name, fence, marks, state, cursor, takenAt, ttlMs, checkIntervalMs, clock })
  }
}

/** The remembered state, if the take can be tried on it. Its commit checks both the head and the fence. */
function freeStateAt(context: ThreadContext, expected: Cursor, name: string): ThreadState | undefined {
  const state = context.engine.backend.recent.get(context.name)?.state
  if (!state || state.generation !== expected.generation || state.sequence !== expected.sequenceNumber) return undefined
  // The lease records this head. A bare position would also match one that took its place after a rewind.
  if (state.sequence > 0 && fingerprintIn(expected, context) !== state.last?.fingerprint) return undefined
  const { marks = {} } = decodeHeader(state)
  return Object.keys(fenceMark(name, null)).some((mark) => Object.hasOwn(marks, mark)) ? undefined : state
}

function checkEvents(events: unknown, name: string): void {
  if (!Array.isArray(events)) throw new InvalidArgumentError(`${name} must be an array of events, such as [event].`)
}

/** They are checked now, by the holder's schemas, since whoever appends them may have none. */
async function checkOnLapse(
  context: ThreadContext,
  given: NonNullable<LeaseOptions['onLapse']>,
): Promise<NonNullable<Terms['onLapse']>> {
  const { events, timeField } = checkOptions(given, ['events', 'timeField'], 'onLapse')
  checkEvents(events, 'onLapse.events')
  if (timeField !== undefined) checkId(timeField, 'onLapse.timeField')
  const proposer = new Proposer(context)
  const proposals = proposer.proposeAll(events)
  const invalid = await proposer.takeChecks()
  if (invalid) throw invalid
  if (proposals.some(({ eventId }) => eventId !== undefined)) {
    throw new InvalidArgumentError('onLapse.events cannot have an eventId. The lease sees that they are appended once.')
  }
  return { events: proposals.map(({ payload, version }) => ({ ...payload, version })), timeField }
}

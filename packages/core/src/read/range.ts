import { assertCursorValid } from '../access/cursor-check.js'
import { assertEventAt, readAnchored, readEvent } from '../access/read-after.js'
import type { ThreadContext } from '../engine/engine.js'
import { InvalidArgumentError, ThreadCursorConflictError } from '../errors.js'
import { headOf } from '../format/header.js'
import type { Page, ThreadState } from '../store/session-store.js'
import { checkInteger } from '../values/arguments.js'
import { checkCursor } from '../values/cursor.js'
import type { Cursor } from '../values/event-types.js'
import { differ } from '../values/fingerprint.js'
import { KIB, MAX_BATCH_EVENTS } from '../values/limits.js'
import { fingerprintIn } from '../values/pin.js'

export interface ResumeOptions {
  /** Start after this cursor. Default: the start of the current generation. */
  after?: Cursor | undefined
  /**
   * The `eventId` that you saw at `after`. Pass it with a cursor that was stored or copied. The read then fails with
   * `CURSOR_CONFLICT` if the store has lost that event, even if the thread has grown again.
   */
  afterEventId?: string | undefined
  /** The most events in a batch. Default and cap: 1,000. */
  batchSize?: number | undefined
  /** Adds `json` to each batch, which is faster than serialising the events again. */
  withJson?: boolean | undefined
  signal?: AbortSignal | undefined
}

export interface ReadOptions extends ResumeOptions {
  /** End with this event. A number beyond the head means the head. */
  through?: number | Cursor | undefined
  /** Only the newest so many of the range, oldest first. */
  last?: number | undefined
}

/** The events after `after` up to and including `end`, in the generation of `page`, which holds the first of them. */
export interface Range {
  readonly after: number
  readonly end: number
  readonly page: Page
  /** The fingerprint of event `after`, if it is known. */
  readonly before: number | undefined
}

export const RESUME_OPTIONS = ['after', 'afterEventId', 'batchSize', 'withJson', 'signal'] as const
export const READ_OPTIONS = [...RESUME_OPTIONS, 'through', 'last'] as const

// Small, since many readers take only the first batch.
const FIRST_PAGE_BYTES = 256 * KIB

export function batchSizeOf({ batchSize = MAX_BATCH_EVENTS }: ResumeOptions): number {
  return Math.min(checkInteger(batchSize, 'batchSize', 1), MAX_BATCH_EVENTS)
}

/** With `anchors` it finds out what the range follows on, also for a bare cursor. */
export async function openRange(context: ThreadContext, options: ReadOptions, anchors = false): Promise<Range> {
  const { backend } = context.engine
  const { through, last, signal, afterEventId } = options
  const after = options.after === undefined ? undefined : checkCursor(options.after, 'after')
  const until = typeof through === 'object' ? checkCursor(through, 'through') : undefined
  const limit = until?.sequenceNumber ?? checkInteger((through as number) ?? Number.MAX_SAFE_INTEGER, 'through', 0)
  const from = after?.sequenceNumber ?? 0
  if (last !== undefined) checkInteger(last, 'last', 0)
  if (afterEventId !== undefined && after && from > 0) await assertSameEvent(context, after, afterEventId, signal)

  const pin = after && fingerprintIn(after, context)

  for (;;) {
    const head = last === undefined && limit > from ? undefined : (await backend.head(context, [], { signal })).state
    const bound = Math.min(limit, head?.sequence ?? limit)
    const start = last === undefined ? from : Math.max(from, bound - last)
    const isAnchored = start === from && (pin !== undefined || anchors)
    const reach = [start, Math.min(bound, start + MAX_BATCH_EVENTS), FIRST_PAGE_BYTES, { signal }] as const
    const page: Page & { before?: number | undefined } =
      isAnchored && start > 0
        ? await readAnchored(backend, context, ...reach)
        : head && start >= bound
          ? { state: head, frames: [] }
          : await backend.read(context, ...reach)
    const { state } = page
    if (after) assertCursorValid(after, state)
    if (until) assertCursorValid(until, state)
    if (limit < from) throw new InvalidArgumentError('through must not lie before after.')
    // A replace or a rewind came between the two calls. Nothing was delivered yet, so the read starts again.
    if (head && (head.generation !== state.generation || head.sequence > state.sequence)) continue
    if (differ(pin, page.before)) throw new ThreadCursorConflictError(after!, headOf(state))
    if (after && !isAnchored) await assertPinHolds(context, after, state, signal)
    if (until) await assertPinHolds(context, until, state, signal)
    const before = page.before ?? (start === state.sequence ? state.last?.fingerprint : undefined)
    return { after: start, end: Math.min(bound, state.sequence), page, before }
  }
}

async function assertPinHolds(context: ThreadContext, cursor: Cursor, state: ThreadState, signal?: AbortSignal) {
  const pin = fingerprintIn(cursor, context)
  if (pin === undefined || (cursor.sequenceNumber === state.sequence && pin === state.last?.fingerprint)) return
  await assertEventAt(context.engine.backend, context, cursor, pin, { signal })
}

async function assertSameEvent(context: ThreadContext, cursor: Cursor, eventId: string, signal?: AbortSignal) {
  const { state, event } = await readEvent(context.engine.backend, context, cursor.sequenceNumber, { signal })
  assertCursorValid(cursor, state)
  if (event?.eventId !== eventId) throw new ThreadCursorConflictError(cursor, headOf(state))
}

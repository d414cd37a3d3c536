// Segments are never changed in place. Three kinds of step each take effect by one rename or removal, and rest on the
// rule that a segment counts only up to where the next one starts:
//
//   join   a segment is rewritten to hold its successors' frames too, and they are removed
//   pack   the new frames and all that follows them in their segment are written, over it or as a segment of their own
//   trim   in the second case, the segment before is rewritten without what does not count any more
import { setImmediate as nextTurn } from 'node:timers/promises'
import {
  countEvents,
  indexHolding,
  lastOf,
  OutcomeUnknownError,
  positionFrames,
  type RepackRequest,
  type ThreadState,
} from '@journal/core/store'
import type { Disk } from '../disk/disk.js'
import { Pace } from '../disk/file.js'
import { commit } from '../log/commit.js'
import type { Log } from '../log/log.js'
import { encodeState, type PlacedFrame, rewriteSegment, segmentPath } from '../log/segment.js'
import type { ThreadView } from './thread-view.js'

/** The most that a repack copies of the frames before its own. Beyond it, they are left a segment to themselves. */
const COPIED_BYTES = 64 * 1024

interface Plan {
  /** The segments that hold the old frames. */
  readonly segments: readonly number[]
  readonly reachesTip: boolean
  readonly old: readonly PlacedFrame[]
  /** The frames that are left behind in the first segment, and those of the segment that is written. */
  readonly left: readonly PlacedFrame[]
  readonly written: readonly PlacedFrame[]
  readonly state: ThreadState
}

/** Returns `undefined` if the request does not fit, or if a rewrite would drop damaged bytes. */
export async function planRepack(log: Log, request: RepackRequest): Promise<Plan | undefined> {
  const { state } = log.tip
  const { first, lastFrame } = request
  const end = lastOf(lastFrame)
  if (state.generation !== request.generation || end > state.sequence) return undefined
  if (countEvents(request.frames) !== end - first + 1) return undefined
  log.forgetSegments()
  const all = log.segments()
  const segments = all.filter((segment, index) => segment <= end && (all[index + 1] ?? Infinity) > first)
  const next = all.find((segment) => segment > end)
  const old = segments[0] && (await readFrames(log, segments[0], next ?? state.sequence + 1))
  if (!old) return undefined
  const from = indexHolding(old, first)
  const to = indexHolding(old, lastFrame.first)
  const held = old[to]!
  const isHeld = held.first === lastFrame.first && held.count === lastFrame.count && held.text === lastFrame.text
  if (old[from]!.first !== first || !isHeld) return undefined

  const packed = positionFrames(request.frames, first - 1).map((frame) => ({
    ...frame,
    ids: new Map<string, number>(),
  }))
  for (const { ids } of old.slice(from, to + 1)) {
    for (const [id, position] of ids) packed[indexHolding(packed, position)]!.ids.set(id, position)
  }
  const before = old.slice(0, from)
  const splits = before.reduce((size, { text }) => size + text.length, 0) > COPIED_BYTES
  return {
    segments,
    reachesTip: next === undefined,
    old,
    left: splits ? before : [],
    written: [...(splits ? [] : before), ...packed, ...old.slice(to + 1)],
    state: { ...state, packed: Math.max(state.packed ?? 0, end) },
  }
}

/** Carries out a plan with the thread's lock, and returns the log as it then is. */
export async function applyRepack(disk: Disk, view: ThreadView, log: Log, plan: Plan): Promise<Log> {
  const { segments, reachesTip, old, left, written, state } = plan
  const { directory } = log
  const before = log.tip.state
  const rewrite = (frames: readonly PlacedFrame[], at: ThreadState, isLast: boolean) =>
    rewriteSegment(disk, directory, frames, at, isLast, view.lock.assertInPlace)
  const commitState = (at: ThreadState) => commit(log, [encodeState(at, log.tip.end - log.tip.synced)], at)
  let isPacked = false
  try {
    // Unless the last segment is simply replaced, a record that the descriptor lacks must tell others to look closer.
    if (!reachesTip || segments.length > 1 || left.length > 0) await commitState(before)
    if (segments.length > 1) {
      await rewrite(old, before, reachesTip)
      await disk.syncDirectory(directory)
      for (const segment of segments.slice(1)) {
        await disk.remove(segmentPath(directory, segment))
        await disk.syncDirectory(directory)
      }
    }
    const tip = await rewrite(written, state, reachesTip)
    isPacked = true
    await disk.syncDirectory(directory)
    if (left.length > 0) await rewrite(left, state, false)
    let closing: Promise<void> | undefined
    if (reachesTip) closing = view.replaceLog((log = view.logDirectory.open(tip)))
    else await commitState(state)
    log.forgetSegments()
    view.descriptor.write(log.tip)
    await closing
    return log
  } catch (error) {
    view.setLog(undefined)
    throw isPacked ? new OutcomeUnknownError(error) : error
  }
}

async function readFrames(log: Log, first: number, end: number): Promise<PlacedFrame[] | undefined> {
  const frames: PlacedFrame[] = []
  const pace = new Pace()
  let next = first
  for (const record of log.framesFrom(first)) {
    if (record.first !== next) break
    frames.push({ first: next, count: record.count, text: record.text(), ids: record.ids() })
    next += record.count
    if (next >= end) break
    if (pace.isDue(record.end - record.offset)) await nextTurn()
  }
  return next === end ? frames : undefined
}

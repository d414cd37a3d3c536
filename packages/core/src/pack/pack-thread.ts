import type { RetryingStore } from '../access/retrying-store.js'
import { pause } from '../async/pause.js'
import type { StoredEvent } from '../format/envelope.js'
import { parseFrame } from '../format/frame.js'
import { assertWritable } from '../format/header.js'
import { isPacked, pack, unpackedSize } from '../format/packed-frame.js'
import { lastOf } from '../store/frame-range.js'
import type { Frame, StoredFrame } from '../store/session-store.js'
import type { Address } from '../values/address.js'
import { KIB, MIB } from '../values/limits.js'

// Small enough that reading one event of it is cheap, large enough to compress well.
const FRAME_EVENTS = 2000
const FRAME_SIZE = 256 * KIB
const PAGE_EVENTS = 10_000
// The last packed frame takes in new events while it is at most this many times their size. So frames grow beyond one
// answer each, and packing writes at most nine times what was appended.
const GROWTH = 8
const MAX_LOST_RACES = 8

/** A frame that is large already gains little by packing. */
export function isSmall(frame: Pick<Frame, 'text'>): boolean {
  return unpackedSize(frame) < FRAME_SIZE / 2
}

/** Neighbouring frames that are to become one. */
interface Bundle {
  readonly frames: StoredFrame[]
  readonly events: StoredEvent[]
  size: number
}

/**
 * Packs a thread from where that last ended up to the head that it first sees. Resolves with the number of events that
 * were not packed before. Each step is a `repack`, which the store checks, so any number of processes may do this.
 */
export async function packThread(
  backend: RetryingStore,
  address: Address,
  { signal, onProgress }: { signal?: AbortSignal | undefined; onProgress?: () => void },
): Promise<number> {
  const { store } = backend
  let known = backend.recent.get(address.name)?.state ?? (await backend.head(address, [], { signal })).state
  let goal: number | undefined
  let count = 0
  for (let done = known.packed ?? 0, lostRaces = 0; lostRaces < MAX_LOST_RACES; ) {
    const page = await backend.read(address, Math.max(done - 1, 0), done + PAGE_EVENTS, MIB, { signal })
    const { state, frames } = page
    assertWritable(state)
    if (goal !== undefined && state.generation !== known.generation) break
    const packed = state.packed ?? 0
    const wasStale = goal === undefined ? packed !== done : packed > done
    known = state
    goal ??= state.sequence
    if (wasStale) {
      done = packed
      if (done >= goal) break
      continue
    }
    // The frame before can be large enough to fill a page.
    const fillsPage = frames.length === 1 && lastOf(frames[0]!) <= done && done < goal
    const read = fillsPage ? await backend.read(address, done, done + PAGE_EVENTS, MIB, { signal }) : page
    let reached = Math.max(read.frames.length > 0 ? lastOf(read.frames.at(-1)!) : done + PAGE_EVENTS, done + 1)
    for (const bundle of bundlesOf(read.frames, Math.max(done, read.state.packed ?? 0))) {
      const { first } = bundle.frames[0]!
      const lastFrame = bundle.frames.at(-1)!
      const frame = { count: bundle.events.length, text: pack(bundle.events, first, bundle.size) }
      const request = { key: address.key, generation: state.generation, first, lastFrame, frames: [frame] }
      if (!(await backend.retry((timeoutMs) => store.repack!(request, timeoutMs), { signal }))) {
        lostRaces++
        reached = done
        break
      }
      count += lastOf(lastFrame) - Math.max(first - 1, done)
      done = lastOf(lastFrame)
      backend.recent.packed(address.name, state.generation, done)
      onProgress?.()
    }
    done = reached
    if (done >= goal) break
    // A store that answers at once would otherwise let a long backlog hold up everything else in the process.
    await pause(0)
  }
  return count
}

/** Leaves out what is damaged, which must stay as evidence, and frames that are large already. */
function bundlesOf(frames: readonly StoredFrame[], after: number): Bundle[] {
  const bundles: Bundle[] = []
  let open: Bundle | undefined
  for (const frame of frames) {
    const events = frame.first > after && isSmall(frame) && eventsOf(frame)
    if (!events) continue
    if (!open || !fits(open, frame.first, events.length, unpackedSize(frame)))
      bundles.push((open = { frames: [], events: [], size: 0 }))
    open.frames.push(frame)
    open.events.push(...events)
    open.size += unpackedSize(frame)
  }
  const [former] = frames
  const [next] = bundles
  if (former && next && isPacked(former) && unpackedSize(former) <= GROWTH * next.size) {
    const earlier = { frames: [former], events: eventsOf(former) ?? [], size: unpackedSize(former) }
    if (earlier.events.length > 0 && fits(earlier, next.frames[0]!.first, next.events.length, next.size)) {
      const events = [...earlier.events, ...next.events]
      bundles[0] = { frames: [former, ...next.frames], events, size: earlier.size + next.size }
    }
  }
  return bundles
}

function fits({ frames, events, size }: Bundle, first: number, moreEvents: number, moreSize: number): boolean {
  const isNext = lastOf(frames.at(-1)!) + 1 === first
  return isNext && events.length + moreEvents <= FRAME_EVENTS && size + moreSize <= FRAME_SIZE
}

function eventsOf(frame: StoredFrame): StoredEvent[] | undefined {
  const { eventAt } = parseFrame(frame)
  const events: StoredEvent[] = []
  for (let index = 0; index < frame.count; index++) {
    const event = eventAt(index)
    if (!event) return undefined
    events.push(event)
  }
  return events
}

import type { Proposal } from '../events/proposal.js'
import { encodeFrame } from '../format/frame.js'
import { generatedId, keysOfId, newCountedToken, newPlacedToken, sharedKeysOf } from '../format/tokens.js'
import type { Frame, LastEvent } from '../store/session-store.js'
import { fingerprintOf } from '../values/fingerprint.js'
import { KIB } from '../values/limits.js'

// Small enough that reading from the middle of a frame is cheap, large enough that a store's cost a frame vanishes.
const FRAME_EVENTS = 500
const FRAME_SIZE = 64 * KIB

/** Where events are certain to land, if they land at all, and the token that their generated ids are made from. */
export interface Placement {
  readonly after: number
  readonly token: string
}

export interface BuiltFrames {
  readonly frames: Frame[]
  /** One for each frame. */
  readonly tokens: string[]
  /** One for each event. */
  readonly eventIds: string[]
  readonly last: LastEvent | undefined
}

/**
 * Cuts events into frames and works out the index keys that each must claim. `needsClaim` is asked about the counted
 * token behind each supplied id that looks generated.
 */
export function buildFrames(
  proposals: readonly Proposal[],
  time: number,
  placement: Placement | undefined,
  needsClaim: (token: string) => boolean,
): BuiltFrames {
  const frames: Frame[] = []
  const tokens: string[] = []
  const eventIds: string[] = []
  for (let next = 0; next < proposals.length; ) {
    const token = placement?.token ?? newCountedToken()
    const start = next
    const ids: string[] = []
    let generates = false
    let size = 0
    for (; next < proposals.length && next - start < FRAME_EVENTS; next++) {
      const { size: added, eventId, keys } = proposals[next]!
      if (size + added > FRAME_SIZE && next > start) break
      size += added
      const position = placement ? placement.after + next + 1 : 0
      eventIds.push(eventId ?? generatedId(token, next - start, position))
      if (!keys) generates = true
      else if (keys.token !== undefined && needsClaim(keys.token)) ids.push(keys.own, keys.token)
      else if (keys.position !== position) ids.push(keys.own)
    }
    if (generates && !placement) ids.push(token)
    const first = placement && placement.after + start + 1
    frames.push({
      count: next - start,
      text: encodeFrame(proposals.slice(start, next), { token, time, first, size }),
      ids,
    })
    tokens.push(token)
  }
  const eventId = eventIds.at(-1)
  if (eventId === undefined) return { frames, tokens, eventIds, last: undefined }
  const committedAt = proposals.at(-1)!.committedAt ?? time
  return { frames, tokens, eventIds, last: { fingerprint: fingerprintOf({ eventId, committedAt }), time: committedAt } }
}

/** For a generation that nobody else has written to, so that there are no tokens to shut out. */
export function buildFramesAlone(proposals: readonly Proposal[], time: number, after: number): BuiltFrames {
  const built = buildFrames(proposals, time, { after, token: newPlacedToken() }, () => false)
  return { ...built, frames: built.frames.map((frame) => ({ ...frame, ids: underTokens(frame.ids) })) }
}

/** The frame with a counted token's first id indexes that token in place of its ids, as the write that made them did. */
function underTokens(ids: readonly string[]): string[] {
  const keys = new Set<string>()
  for (const id of ids) {
    const { token } = keysOfId(id)
    keys.add(token !== undefined && (id === `${token}.0` || keys.has(token)) ? token : id)
  }
  return [...keys]
}

/**
 * Indexes a frame's moved ids by their blocks. `taken` has the keys that earlier frames hold, and gains this one's. It is
 * for a stage alone: a rival that appended one of these ids at the same time would not be shut out.
 */
export function underBlocks(frame: Frame, taken: Set<string>): Frame {
  const ids = new Set<string>()
  for (const id of frame.ids) {
    const keys = keysOfId(id)
    const blocks = keys.position === undefined ? [] : sharedKeysOf(keys)
    const block = blocks.find((key) => ids.has(key) || !taken.has(key))
    if (block !== undefined) taken.add(block)
    ids.add(block ?? id)
  }
  return { ...frame, ids: [...ids] }
}

// A frame is a JSON array: the format, a token and the commit time, then one event a line.
//
//   [2,"<token>",1798848000000,
//   {"type":"TEXT_DELTA","text":"hi"},
//   [{"type":"NOTE"},"its-id","2.0",1798847000000]]
//
// An event is wrapped in an array only to carry an id, version or time of its own. Positions are not in the text,
// so a store can number the frame. Format 1 is the same, and has neither placed tokens nor packed frames.
import type { StoredFrame } from '../store/session-store.js'
import type { AnyEvent } from '../values/event-types.js'
import { parseJson } from '../values/json.js'
import { DEFAULT_VERSION, type FrameReader, type Identity, StoredEvent, UNREADABLE } from './envelope.js'
import { isPacked, packIfAlike } from './packed-frame.js'
import { generatedId } from './tokens.js'
import { packedIdentityAt, unpack } from './unpack.js'
import { FRAME_FORMAT, newerFormat } from './versions.js'

const PREAMBLE_ITEMS = 3
// From here on, columns are quicker to write and to read than lines, and smaller.
const FEWEST_FOR_COLUMNS = 32

/** An event that is yet to be put in a frame. */
export interface NewEvent {
  /** Without the envelope until the commit adds it. */
  readonly payload: AnyEvent
  /** The payload's JSON, if it was needed to measure it. */
  readonly json: string | undefined
  readonly eventId: string | undefined
  readonly version: string
  /** Set if it keeps the time of an earlier commit. */
  readonly committedAt: number | undefined
}

export function encodeLine({
  payload,
  json = JSON.stringify(payload),
  eventId,
  version,
  committedAt,
}: NewEvent): string {
  if (eventId === undefined && version === DEFAULT_VERSION && committedAt === undefined) return json
  const id = eventId === undefined ? 'null' : JSON.stringify(eventId)
  if (committedAt !== undefined) return `[${json},${id},${JSON.stringify(version)},${committedAt}]`
  return version === DEFAULT_VERSION ? `[${json},${id}]` : `[${json},${id},${JSON.stringify(version)}]`
}

/** `first` is where the events will stand, if that is known, and `size` about their characters of JSON. */
export function encodeFrame(
  events: readonly NewEvent[],
  { token, time, first, size }: { token: string; time: number; first: number | undefined; size: number },
): string {
  if (events.length >= FEWEST_FOR_COLUMNS) {
    const stored = events.map(({ payload, eventId, version, committedAt = time }) => {
      return { payload, eventId, version, committedAt, token }
    })
    const packed = packIfAlike(stored, first, size)
    if (packed) return packed
  }
  const lines = events.length === 1 ? encodeLine(events[0]!) : events.map(encodeLine).join(',\n')
  // A join gives one flat string, where a template would leave a chain of pieces for the collector to move.
  return [`[${FRAME_FORMAT},"${token}",${time},\n`, lines, ']'].join('')
}

/** Throws only for a frame from a newer release. It parses less if few events are `wanted`. */
export function parseFrame(frame: StoredFrame, wanted = frame.count): FrameReader {
  if (isPacked(frame)) return unpack(frame)
  const itemAt =
    wanted * 2 < frame.count ? (eachLineOf(frame) ?? wholeOf(frame)) : (wholeOf(frame) ?? eachLineOf(frame))
  if (!itemAt) return UNREADABLE
  const [format, token, time] = [itemAt(0), itemAt(1), itemAt(2)]
  assertKnown(format)
  if (!(Number.isInteger(format) && (format as number) >= 1) || typeof token !== 'string' || typeof time !== 'number') {
    return UNREADABLE
  }
  const eventAt: FrameReader['eventAt'] = (index) => {
    const item = itemAt(index + PREAMBLE_ITEMS) as AnyEvent | undefined
    const own = Array.isArray(item) ? item : undefined
    const payload = own ? own[0] : item
    const eventId = own?.[1] ?? generatedId(token, index, frame.first + index)
    const version = own?.[2] ?? DEFAULT_VERSION
    const committedAt = own?.[3] ?? time
    const isSound =
      typeof payload?.type === 'string' &&
      typeof eventId === 'string' &&
      typeof version === 'string' &&
      typeof committedAt === 'number'
    return isSound ? new StoredEvent(payload, eventId, version, committedAt, token) : undefined
  }
  let lines: string[] | undefined
  function jsonAt(index: number): string | undefined {
    lines ??= frame.text.includes('\r') ? [] : frame.text.split('\n')
    const line = lines[index + 1]
    // A line that is an array has an id, version or time of its own.
    return lines.length === frame.count + 1 && line?.[0] === '{' && line.at(-2) === '}' ? line.slice(0, -2) : undefined
  }
  return { eventAt, jsonAt }
}

/** Which event is at a sequence number, unless the frame does not hold it or it is damaged. */
export function identityIn(frame: StoredFrame | undefined, sequenceNumber: number): Identity | undefined {
  const index = frame ? sequenceNumber - frame.first : -1
  if (!frame || index < 0 || index >= frame.count) return undefined
  return isPacked(frame) ? packedIdentityAt(frame, index) : parseFrame(frame, 1).eventAt(index)
}

type Items = (index: number) => unknown

function wholeOf({ text, count }: StoredFrame): Items | undefined {
  const items = parseJson(text)
  if (!Array.isArray(items)) return undefined
  assertKnown(items[0])
  return items.length === count + PREAMBLE_ITEMS ? (index) => items[index] : undefined
}

/** It also finds the good events around a damaged one. With a line gained or lost, no position can be trusted. */
function eachLineOf({ text, count }: StoredFrame): Items | undefined {
  const lines = text.split('\n')
  const preamble = parseJson(`${lines[0]!.slice(0, -1)}]`)
  if (lines.length !== count + 1 || !Array.isArray(preamble) || preamble.length !== PREAMBLE_ITEMS) return undefined
  return (index) => preamble[index] ?? parseJson(lines[index - PREAMBLE_ITEMS + 1]?.slice(0, -1) ?? '')
}

function assertKnown(format: unknown): void {
  if (typeof format === 'number' && format > FRAME_FORMAT) throw newerFormat('An event', format, FRAME_FORMAT)
}

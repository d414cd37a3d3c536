// A packed frame holds the events of many commits, or of a large one, as columns: a line for the envelopes, then one for each shape.
//
//   [2,<characters before packing>,
//   [<shape numbers>,<times>,<versions>,<own ids>,<token stems>,<token counts>,<indexes>],
//   [{"type":0,"text":0},["=","TEXT_DELTA"],["s","&%","Hello"]],
//   [0,[",",[{"type":"NOTE"}]]]]
//
// Events whose shape is rare are kept whole, under the shape 0.
import type { Frame } from '../store/session-store.js'
import { encodeColumn } from './columns.js'
import type { StoredEvent } from './envelope.js'
import { ShapeColumns, shapeOf } from './shapes.js'
import { generatedId, isPlaced, sourceOfId } from './tokens.js'
import { FRAME_FORMAT } from './versions.js'

const START = `[${FRAME_FORMAT},`
const FEWEST_OF_A_SHAPE = 3
const MOST_SHAPES_OF_A_TYPE = 24
// With more shapes than this, columns take longer to write than lines.
const EVENTS_A_SHAPE = 12

/** An event that is yet to be stored has no id if its token is to generate one. */
export type Packable = Omit<StoredEvent, 'eventId'> & { readonly eventId: string | undefined }

export function isPacked({ text }: Pick<Frame, 'text'>): boolean {
  return text[START.length] !== '"' && text.startsWith(START)
}

/** About how many characters a frame's events take as JSON. */
export function unpackedSize(frame: Pick<Frame, 'text'>): number {
  const stated = (isPacked(frame) && Number.parseInt(frame.text.slice(START.length, 20), 10)) || 0
  // A commit states an estimate, which leaves out escapes.
  return Math.max(stated, frame.text.length)
}

/** `first` is the sequence number of the first event, and `size` their `unpackedSize`. */
export function pack(events: readonly Packable[], first: number, size: number): string {
  return textOf(events, groupByShape(events, Infinity)!, envelopeColumns(events, first, false), size)
}

/** The same for a commit, which may not know `first`. It gives up unless the events have few shapes. */
export function packIfAlike(events: readonly Packable[], first: number | undefined, size: number): string | undefined {
  const grouped = groupByShape(events, events.length / EVENTS_A_SHAPE)
  if (!grouped) return undefined
  // A column of one value stands for any number of the same.
  const enveloped = haveOneEnvelope(events) ? events.slice(0, 1) : events
  return textOf(events, grouped, envelopeColumns(enveloped, first ?? Number.NaN, true), size)
}

/** Whether a commit's events, which have one token, differ in their envelopes only by position. They usually do. */
function haveOneEnvelope(events: readonly Packable[]): boolean {
  const { token, version, committedAt } = events[0]!
  const isAlike = (event: Packable) =>
    event.eventId === undefined && event.version === version && event.committedAt === committedAt
  return isPlaced(token) && events.every(isAlike)
}

function textOf(events: readonly Packable[], grouped: Grouped, envelopes: unknown[][], size: number): string {
  const whole = new ShapeColumns(0)
  const groups: ShapeColumns[] = []
  let number = -1
  const shapeNumbers = grouped.map((found, index) => {
    const group = found && found.count >= FEWEST_OF_A_SHAPE ? found : whole
    if (group === whole) whole.add(events[index]!.payload)
    if (group !== groups[number]) number = groups.indexOf(group)
    return (number = number < 0 ? groups.push(group) - 1 : number)
  })
  const lines = [
    [shapeNumbers, ...envelopes].map(encodeColumn),
    ...groups.map(({ shape, columns }) => [shape, ...columns.map(encodeColumn)]),
  ]
  return [START, size, ',\n', lines.map((line) => JSON.stringify(line)).join(',\n'), ']'].join('')
}

/** The group that took each event, if one did. */
type Grouped = (ShapeColumns | undefined)[]

function groupByShape(events: readonly Packable[], mostShapes: number): Grouped | undefined {
  const grouped: Grouped = []
  const byType = new Map<string, ShapeColumns[]>()
  let shapes = 0
  let latestType: string | undefined
  let group: ShapeColumns | undefined
  for (const { payload } of events) {
    if (payload.type !== latestType || !group?.add(payload)) {
      const known = byType.get((latestType = payload.type)) ?? []
      group = known.find((each) => each.add(payload))
      if (!group && ++shapes > mostShapes) return undefined
      if (!group && known.length < MOST_SHAPES_OF_A_TYPE) {
        const made = new ShapeColumns(shapeOf(payload))
        if (made.add(payload)) byType.set(latestType, [...known, (group = made)])
      }
    }
    grouped.push(group)
  }
  return grouped
}

/**
 * An id that a token can generate is kept as that token, also if it was supplied, as by a copy. But a commit's first
 * event keeps the token that wrote it, by which the writer tells its frame from a rival's copy of the same events.
 */
function envelopeColumns(events: readonly Packable[], first: number, isCommit: boolean): unknown[][] {
  const ownIds: string[] = []
  const stems: string[] = []
  const counts: number[] = []
  const indexes: number[] = []
  let split = { token: '', stem: '', count: 0 }
  events.forEach(({ eventId, token: written }, index) => {
    const isGenerated =
      eventId === undefined || (isPlaced(written) && eventId === generatedId(written, 0, first + index))
    const source = isGenerated || (isCommit && index === 0) ? undefined : sourceOfId(eventId, first + index)
    const token = source?.[0] ?? written
    if (token !== split.token) {
      const [, stem = token, count = 0] = /^(.*-)([1-9]\d{0,14})$/.exec(token) ?? []
      split = { token, stem, count: Number(count) }
    }
    ownIds.push(isGenerated || source ? '' : eventId)
    stems.push(split.stem)
    counts.push(split.count)
    indexes.push(source?.[1] ?? (isGenerated && !isPlaced(written) ? index : 0))
  })
  const times = events.map(({ committedAt }) => committedAt)
  return [times, events.map(({ version }) => version), ownIds, stems, counts, indexes]
}

// Reads what packed-frame.ts writes.
import type { StoredFrame } from '../store/session-store.js'
import type { AnyEvent } from '../values/event-types.js'
import { type Column, decodeColumn, valueAt } from './columns.js'
import { type FrameReader, type Identity, StoredEvent, UNREADABLE } from './envelope.js'
import { builderOf, printerOf, type Shape } from './shapes.js'
import { generatedId } from './tokens.js'

type Lines = [format: number, size: number, envelopes: Column[], ...shapes: [Shape | 0, ...Column[]][]]

/** Builds each event only when it is asked for. Damage anywhere in the frame makes all of them unreadable. */
export function unpack(frame: StoredFrame): FrameReader {
  try {
    return readerOf(frame)
  } catch {
    return UNREADABLE
  }
}

/** It reads only the line of the envelopes. */
export function packedIdentityAt(frame: StoredFrame, index: number): Identity | undefined {
  try {
    const envelopes = JSON.parse(frame.text.split('\n', 2)[1]!.slice(0, -1))
    return enveloper(frame, envelopes)({ type: '' }, index)
  } catch {
    return undefined
  }
}

function readerOf(frame: StoredFrame): FrameReader {
  const [, , envelopes, ...lines] = JSON.parse(frame.text) as Lines
  const numbers = decodeColumn(envelopes[0]!, frame.count) as number[]
  const sizes = lines.map(() => 0)
  const rows: number[] = []
  while (rows.length < frame.count) rows.push(sizes[valueAt(numbers, rows.length)]!++)
  const groups = lines.map(([shape, ...encoded], number) => {
    return { shape, columns: encoded.map((column) => decodeColumn(column, sizes[number]!)) }
  })
  const builders = groups.map(({ shape, columns }) => builderOf(shape, [...columns]))
  const enveloped = enveloper(frame, envelopes)
  let printers: ReturnType<typeof printerOf>[] | undefined
  return {
    eventAt: (index) => enveloped(builders[valueAt(numbers, index)]?.(rows[index]!) as AnyEvent | undefined, index),
    jsonAt(index) {
      printers ??= groups.map(({ shape, columns }) => printerOf(shape, [...columns]))
      return printers[valueAt(numbers, index)]?.(rows[index]!)
    },
  }
}

function enveloper({ first, count }: StoredFrame, envelopes: readonly Column[]) {
  const column = <Value>(index: number) => decodeColumn(envelopes[index]!, count) as Value[]
  const [times, counts, indexes] = [column<number>(1), column<number>(5), column<number>(6)]
  const [versions, ownIds, stems] = [column<string>(2), column<string>(3), column<string>(4)]
  return (payload: AnyEvent | undefined, index: number): StoredEvent | undefined => {
    const stem = valueAt(stems, index)
    const version = valueAt(versions, index)
    const committedAt = valueAt(times, index)
    const isSound =
      typeof payload?.type === 'string' &&
      typeof stem === 'string' &&
      typeof version === 'string' &&
      typeof committedAt === 'number'
    if (!isSound) return undefined
    const issued = valueAt(counts, index)
    const token = issued === 0 ? stem : stem + issued
    const offset = valueAt(indexes, index)
    const eventId = valueAt(ownIds, index) || generatedId(token, offset, first + index + offset)
    return typeof eventId === 'string' ? new StoredEvent(payload, eventId, version, committedAt, token) : undefined
  }
}

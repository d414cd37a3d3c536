import { hash } from 'node:crypto'
import type { Item } from './protocol.js'

/** A slice moves by this many items at a time, so that it stays the same while the reader scrolls a little. */
export const BLOCK = 100

/** The indexes of the slice around one item, the second exclusive. */
export function rangeAround(index: number, length: number, block = BLOCK): [number, number] {
  const start = Math.floor(Math.max(0, index) / block) * block
  return [Math.max(0, start - block), Math.min(length, start + 2 * block)]
}

/** How many of the ordered items stand at or before a sequence number. */
export function countThrough<Value>(items: readonly Value[], through: number, atOf: (item: Value) => number): number {
  let low = 0
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >>> 1
    if (atOf(items[middle]!) <= through) low = middle + 1
    else high = middle
  }
  return low
}

export function digestOf(json: string): string {
  return hash('sha256', json, 'base64url').slice(0, 10)
}

const measures = new WeakMap<object, { digest: string; size: number }>()

/** For a value that never changes. */
export function measure(value: object): { digest: string; size: number } {
  let known = measures.get(value)
  if (!known) {
    const json = JSON.stringify(value)
    measures.set(value, (known = { digest: digestOf(json), size: json.length }))
  }
  return known
}

export function itemOf<Value extends object>(key: string, at: number, value: Value): Item<Value> {
  return { key, at, digest: measure(value).digest, value }
}

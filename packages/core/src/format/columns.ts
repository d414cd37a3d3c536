// A column is a list of JSON values, stored in whichever of five ways suits them.
//
//   ["=", value]                  all the same
//   ["*", lengths, values]        runs of the same
//   ["+", steps]                  whole numbers, each as its distance from the one before
//   ["s", lengths, text]          strings, joined, so that a streamed text stays whole and can be searched
//   [",", values]                 anything else
//
// Lengths and steps are written as text, most of them as one character.

export type Column = readonly [kind: string, ...rest: unknown[]]

// The digits run from # to |, and skip the backslash, which JSON would escape. A number's last digit is from the lower
// half, and the others from the upper half.
const FIRST_DIGIT = 35
const BACKSLASH = 92
const BASE = 44
// Twice the distance between two such numbers is still exact.
const MAX_STEPPED = 2 ** 50

export function encodeColumn(values: readonly unknown[]): Column {
  // Objects are never the same, so no two events come to share one.
  const runStarts = [0]
  for (let index = 1; index < values.length && runStarts.length * 3 <= values.length + 3; index++) {
    if (values[index] !== values[index - 1]) runStarts.push(index)
  }
  if (runStarts.length === 1) return ['=', values[0]]
  if (runStarts.length * 3 <= values.length) {
    const lengths = encodeNumbers(runStarts.length, (run) => (runStarts[run + 1] ?? values.length) - runStarts[run]!)
    return ['*', lengths, runStarts.map((start) => values[start])]
  }
  if (values.every(isSteppable)) {
    const stepAt = (index: number) => values[index]! - (index === 0 ? 0 : values[index - 1]!)
    return ['+', encodeNumbers(values.length, (index) => unsigned(stepAt(index)))]
  }
  if (!values.every((value) => typeof value === 'string')) return [',', values]
  return ['s', encodeNumbers(values.length, (index) => values[index]!.length), values.join('')]
}

/** Throws if the column is damaged. A value that all share is given once, so read it with `valueAt`. */
export function decodeColumn([kind, first, second]: Column, count: number): unknown[] {
  if (kind === '=') return [first]
  let values: unknown[] = []
  if (kind === ',') values = first as unknown[]
  else if (kind === '*') {
    for (const [run, length] of decodeNumbers(first as string, Number).entries()) {
      const end = Math.min(values.length + length, count + 1)
      while (values.length < end) values.push((second as unknown[])[run])
    }
  } else if (kind === '+') {
    let value = 0
    values = decodeNumbers(first as string, (step) => (value += signed(step)))
  } else if (kind === 's') {
    const text = second as string
    let end = 0
    values = decodeNumbers(first as string, (length) => text.slice(end, (end += length)))
    if (end !== text.length) values = []
  }
  if (values.length !== count) throw new RangeError('The column is damaged.')
  return values
}

export function valueAt<Value>(values: readonly Value[], row: number): Value {
  return values[values.length === 1 ? 0 : row]!
}

const unsigned = (step: number) => (step < 0 ? -2 * step - 1 : 2 * step)
// A remainder is slow once V8 has seen a large number, and `&` keeps the lowest bit of any.
const signed = (number: number) => (number & 1 ? -(number + 1) / 2 : number / 2)

function isSteppable(value: unknown): value is number {
  return Number.isInteger(value) && Math.abs(value as number) < MAX_STEPPED
}

function encodeNumbers(count: number, numberAt: (index: number) => number): string {
  const digits: number[] = []
  for (let index = 0; index < count; index++) {
    let rest = numberAt(index)
    for (; rest >= BASE; rest = Math.floor(rest / BASE)) digits.push(digitOf(BASE + (rest % BASE)))
    digits.push(digitOf(rest))
  }
  return String.fromCharCode.apply(undefined, digits)
}

function digitOf(value: number): number {
  return (value + FIRST_DIGIT + (value + FIRST_DIGIT >= BACKSLASH ? 1 : 0)) | 0
}

function decodeNumbers<Value>(text: string, toValue: (number: number) => Value): Value[] {
  const values: Value[] = []
  for (let index = 0, number = 0, scale = 1; index < text.length; index++) {
    const code = text.charCodeAt(index)
    const digit = code - FIRST_DIGIT - (code > BACKSLASH ? 1 : 0)
    if (digit >= BASE) {
      number += (digit - BASE) * scale
      scale *= BASE
    } else {
      values.push(toValue(number + digit * scale))
      number = 0
      scale = 1
    }
  }
  return values
}

import { clip } from '../wording.js'

const [QUOTE, BACKSLASH, COLON, MINUS, ZERO, NINE] = [34, 92, 58, 45, 48, 57]
const NUMBER = /-?[\d.]+(?:[eE][+-]?\d+)?/y
/** A double holds every decimal of up to 15 digits. */
const SAFE_LENGTH = 15

/** Says what `JSON.parse` lost in making `value` of `json`, if anything: digits of a number, or a repeated key. */
export function lossIn(json: string, value: unknown): string | undefined {
  let keys = 0
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at)
    if (code === QUOTE) at = endOfString(json, at)
    else if (code === COLON) keys++
    else if (code === MINUS || (code >= ZERO && code <= NINE)) {
      NUMBER.lastIndex = at
      NUMBER.test(json)
      const number = json.slice(at, NUMBER.lastIndex)
      if (!survives(number)) return `the number ${clip(number, 40)}, which JavaScript would change`
      at = NUMBER.lastIndex - 1
    }
  }
  return keys === countKeys(value) ? undefined : 'a key twice in one object'
}

export function endOfString(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); ; end = json.indexOf('"', end + 1)) {
    if (end < 0) return json.length
    let before = end - 1
    while (json.charCodeAt(before) === BACKSLASH) before--
    if ((end - before) % 2 === 1) return end
  }
}

function survives(number: string): boolean {
  if (number.length <= SAFE_LENGTH && !/^-0|e/i.test(number)) return true
  const parsed = Number(number)
  const printed = String(parsed)
  // Most programs print a float as JavaScript does, in the fewest digits that identify it.
  return printed === number || (Number.isFinite(parsed) && canonical(printed) === canonical(number))
}

/** One spelling for each decimal value, so that `1.50e2` equals `150`. */
function canonical(number: string): string {
  const [, sign, whole = '', fraction = '', exponent = '0'] = /^(-?)(\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(number)!
  const digits = whole + fraction
  const first = digits.search(/[1-9]/)
  if (first < 0) return `${sign}0`
  let end = digits.length
  while (digits[end - 1] === '0') end--
  return `${sign}.${digits.slice(first, end)}e${Number(exponent) + whole.length - first}`
}

/** Not recursive, since the depth has not been checked yet. */
function countKeys(root: unknown): number {
  let keys = 0
  for (const pending = [root]; pending.length > 0; ) {
    const value = pending.pop()
    if (typeof value !== 'object' || value === null) continue
    const items = Array.isArray(value) ? value : Object.values(value)
    if (items !== value) keys += items.length
    for (const item of items) if (typeof item === 'object') pending.push(item)
  }
  return keys
}

// Events of one type and with the same keys have one shape: an object with 0 in place of each value. Their values are
// stored as a column for each 0, in order.
import { isPlainObject } from '../values/json.js'
import { valueAt } from './columns.js'

export type Shape = { [key: string]: Shape | 0 }
type Fields = Record<string, unknown>

// Anything deeper, and any wider object, which is likely a map, counts as one value.
const MAX_DEPTH = 4
const MAX_KEYS = 32

function hasShape(value: unknown, depth: number): value is Fields {
  if (depth > MAX_DEPTH || !isPlainObject(value) || Object.hasOwn(value, '__proto__')) return false
  return Object.keys(value).length <= MAX_KEYS
}

export function shapeOf(value: unknown, depth = 1): Shape | 0 {
  if (!hasShape(value, depth)) return 0
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, shapeOf(item, depth + 1)]))
}

/** A column, or the columns of an object's keys. */
type Slots = unknown[] | { readonly keys: readonly string[]; readonly fields: readonly Slots[] }

/** Takes apart values of one shape. */
export class ShapeColumns {
  readonly shape: Shape | 0
  count = 0
  readonly #columns: unknown[][] = []
  readonly #slots: Slots

  constructor(shape: Shape | 0) {
    this.shape = shape
    this.#slots = this.#slotsOf(shape)
  }

  get columns(): unknown[][] {
    // A value that did not fit may have left some of its parts.
    for (const column of this.#columns) column.length = this.count
    return this.#columns
  }

  /** Returns false if the value has another shape. */
  add(value: unknown): boolean {
    if (!fill(this.#slots, value, this.count)) return false
    this.count++
    return true
  }

  #slotsOf(shape: Shape | 0): Slots {
    if (shape === 0) return this.#columns[this.#columns.push([]) - 1]!
    return { keys: Object.keys(shape), fields: Object.values(shape).map((field) => this.#slotsOf(field)) }
  }
}

function fill(slots: Slots, value: unknown, row: number): boolean {
  if (Array.isArray(slots)) {
    slots[row] = value
    return true
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return false
  let index = 0
  for (const key in value) {
    if (!Object.prototype.hasOwnProperty.call(value, key)) continue
    if (key !== slots.keys[index] || !fill(slots.fields[index++]!, (value as Fields)[key], row)) return false
  }
  return index === slots.keys.length
}

/** Gives the function that builds a row's value. It takes one off `columns` for each 0 of the shape. */
export function builderOf(shape: Shape | 0, columns: unknown[][]): (row: number) => unknown {
  if (shape === 0) {
    const column = takeColumn(columns)
    return (row) => valueAt(column, row)
  }
  if (!hasShape(shape, 1)) throw new RangeError('The shape is damaged.')
  const keys = Object.keys(shape)
  const fields = keys.map((key) => (shape[key] === 0 ? takeColumn(columns) : builderOf(shape[key]!, columns)))
  return (row) => {
    const value: Fields = {}
    for (let index = 0; index < keys.length; index++) {
      const field = fields[index]!
      value[keys[index]!] = typeof field === 'function' ? field(row) : valueAt(field, row)
    }
    return value
  }
}

/** The same for a row's JSON without its last brace, where rows share something that can be printed once. */
export function printerOf(shape: Shape | 0, columns: unknown[][]): ((row: number) => string) | undefined {
  if (shape === 0) return undefined
  const texts = ['']
  const varying: unknown[][] = []
  const write = (text: string) => void (texts[varying.length] += text)
  function print(fields: Shape): void {
    write('{')
    for (const [index, [key, field]] of Object.entries(fields).entries()) {
      write(`${index > 0 ? ',' : ''}${JSON.stringify(key)}:`)
      const column = field === 0 ? takeColumn(columns) : undefined
      if (!column) print(field as Shape)
      else if (column.length === 1) write(JSON.stringify(column[0]))
      else texts[varying.push(column)] = ''
    }
    if (fields !== shape) write('}')
  }
  print(shape)
  return (row) => {
    let json = texts[0]!
    for (let index = 0; index < varying.length; index++) {
      const value = varying[index]![row]
      json += (typeof value === 'number' ? value : JSON.stringify(value)) + texts[index + 1]!
    }
    return json
  }
}

function takeColumn(columns: unknown[][]): unknown[] {
  const column = columns.shift()
  if (!column) throw new RangeError('A column is missing.')
  return column
}

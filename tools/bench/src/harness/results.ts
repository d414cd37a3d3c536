import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { type Cell, labelOf } from './cell.js'

/** The folder of the published results. */
export const HOME = resolve(fileURLToPath(new URL('../..', import.meta.url)))

export interface SavedCell extends Cell {
  suite: string
  /** The machine, and the version of each server. */
  setting: string[]
  load: number
  date: string
}

const GIB = Math.round(totalmem() / 2 ** 30)
const MACHINE = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${GIB} GiB, ${type()}, Node ${process.versions.node}`

const rounded = (_: string, value: unknown) =>
  typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value

/** The newest measurement of each cell, as one line of JSON each, so that partial runs add up. */
export class Results {
  cells: SavedCell[]
  readonly #folder: string
  readonly #file: string

  constructor(folder: string) {
    this.#folder = folder
    this.#file = join(folder, 'results.jsonl')
    const lines = existsSync(this.#file) ? readFileSync(this.#file, 'utf8').split('\n') : []
    this.cells = lines.filter(Boolean).map((line) => JSON.parse(line))
  }

  add(suite: string, cell: Cell, server: string | undefined): SavedCell {
    const [setting, date] = [server ? [MACHINE, server] : [MACHINE], new Date().toISOString().slice(0, 10)]
    const saved: SavedCell = JSON.parse(JSON.stringify({ suite, ...cell, setting, load: loadavg()[0], date }, rounded))
    const at = this.cells.findIndex((old) => old.suite === suite && labelOf(old) === labelOf(cell))
    this.cells[at === -1 ? this.cells.length : at] = saved
    return saved
  }

  save(): void {
    mkdirSync(this.#folder, { recursive: true })
    writeFileSync(`${this.#file}.tmp`, this.cells.map((cell) => `${JSON.stringify(cell)}\n`).join(''))
    renameSync(`${this.#file}.tmp`, this.#file)
  }
}

import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os'

const keyOf = ({ suite, store, workload, variant }) => JSON.stringify([suite, store, workload, variant])
const rounded = (_, value) => (typeof value === 'number' && !Number.isInteger(value) ? +value.toPrecision(4) : value)

/** The newest measurement of each cell, as one line of JSON each, so that partial runs add up. */
export class Results {
  #file
  #cells

  constructor(file) {
    this.#file = file
    const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : []
    this.#cells = new Map(lines.map((line) => JSON.parse(line)).map((cell) => [keyOf(cell), cell]))
  }

  get(cell) {
    return this.#cells.get(keyOf(cell))
  }

  ofSuite(name) {
    return [...this.#cells.values()].filter(({ suite }) => suite === name)
  }

  add(cell) {
    const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`
    const machine = `${availableParallelism()} cores of ${cpus()[0].model}, ${memory}, ${type()}, Node ${process.versions.node}`
    this.#cells.set(keyOf(cell), { ...cell, machine, load: loadavg()[0], date: new Date().toISOString().slice(0, 10) })
  }

  save() {
    const lines = [...this.#cells.values()].map((cell) => `${JSON.stringify(cell, rounded)}\n`)
    writeFileSync(`${this.#file}.tmp`, lines.join(''))
    renameSync(`${this.#file}.tmp`, this.#file)
  }
}

import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { columnsOf } from '../report/format.js'
import { type Backend, type StoreName, startBackend } from './backend.js'
import { type Cell, type CellName, judge, OURS } from './cell.js'
import { FILTERS, type Filter, type Offers, type Options } from './options.js'
import { HOME, type Results, type SavedCell } from './results.js'
import { type Open, Side, type SideOptions } from './side.js'

export interface Suite {
  title: string
  /** Markdown that goes above the suite's table: what is measured, and beside what. */
  about: string
  offers: Offers
  run(bench: Bench): Promise<void>
}

/** What is started here is stopped when its attempt ends. */
export interface Scope {
  backend(store: StoreName): Promise<Backend>
  side<Opener extends Open>(module: URL, config: Parameters<Opener>[0], options?: SideOptions): Promise<Side<Opener>>
}

/** Each folder of `suites/`, by name. */
export async function loadSuites(): Promise<Map<string, Suite>> {
  const suites = new Map<string, Suite>()
  for (const name of readdirSync(join(HOME, 'src/suites')).sort()) {
    suites.set(name, (await import(`../suites/${name}/suite.js`)).suite)
  }
  return suites
}

/** What a suite is handed. README.md shows its use. */
export class Bench {
  readonly options: Options
  readonly #results: Results
  readonly #measured: SavedCell[] = []
  readonly #failed: string[] = []
  readonly #servers = new Map<string | undefined, string | undefined>()
  #suite = ''

  constructor(options: Options, results: Results) {
    this.options = options
    this.#results = results
  }

  /** Whether the command line lets through all the names that are given. */
  wants(names: Partial<Record<Filter, string>>): boolean {
    return FILTERS.every(
      (filter) => !(filter in names) || (this.options.filters[filter]?.includes(names[filter]!) ?? true),
    )
  }

  /** A data set's size, which --quick shrinks. */
  size(full: number): number {
    return Math.ceil(full * this.options.scale)
  }

  async run(name: string, suite: Suite): Promise<void> {
    const given = (['store', 'workload', 'variant'] as const).filter((filter) => this.options.filters[filter])
    const isOffered = given.every((filter) => suite.offers[filter]?.some((each) => this.wants({ [filter]: each })))
    if (!isOffered || !this.wants({ suite: name })) return
    this.#suite = name
    const failures = this.#failed.length
    await this.attempt(name, () => suite.run(this))
    if (given.length > 0 || this.#failed.length > failures) return
    // A whole run shows which saved cells the suite does not give.
    this.#results.cells = this.#results.cells.filter((cell) => cell.suite !== name || this.#measured.includes(cell))
    if (this.options.save) this.#results.save()
  }

  /** A failure is printed and fails the run, but what comes after is still measured. It resolves with `undefined`. */
  async attempt<Result>(label: string, work: (scope: Scope) => Promise<Result>): Promise<Result | undefined> {
    const started: { stop(): Promise<unknown> }[] = []
    const fail = (error: unknown) => {
      this.#failed.push(label)
      console.error(`FAILED ${label}:`, error)
      return undefined
    }
    const result = await work({
      backend: async (store) => {
        const backend = await startBackend(store)
        started.push(backend)
        this.#servers.set(store, backend.version)
        return backend
      },
      side: (module, config, options) => {
        const side = new Side(module, config, options)
        started.push(side)
        return side.ready()
      },
    }).catch(fail)
    for (const each of started.reverse()) await each.stop().catch(fail)
    return result
  }

  /** Warms each side up, and samples each once a round. The order rotates, so no one always inherits the same leftovers. */
  async takeTurns<Each extends Pick<Side, 'name' | 'profile'>>(
    sides: readonly Each[],
    sample: (side: Each, ms: number) => Promise<number>,
    ms = this.options.sliceMs,
  ): Promise<Cell['samples']> {
    for (const side of sides) await sample(side, ms)
    const ours = sides.find(({ name }) => name === OURS)
    if (this.options.profile) await ours?.profile(() => sample(ours, 3000))
    const samples = Object.fromEntries(sides.map(({ name }) => [name, [] as number[]]))
    for (let round = 0; round < this.options.rounds; round++) {
      const first = round % sides.length
      for (const side of [...sides.slice(first), ...sides.slice(0, first)]) {
        samples[side.name]!.push(await sample(side, ms))
      }
    }
    return samples
  }

  /** Prints and saves a cell. */
  record(cell: Cell): void {
    const saved = this.#results.add(this.#suite, cell, this.#servers.get(cell.store))
    this.#measured.push(saved)
    console.log(`${process.uptime().toFixed(0).padStart(4)} s  ${columnsOf(saved).filter(Boolean).join(' | ')}`)
    if (this.options.save) this.#results.save()
  }

  /** The newest measurement of a cell of this suite, from this run or an earlier one. */
  saved({ store, workload, variant }: CellName): Cell | undefined {
    const own = this.#results.cells.filter((cell) => cell.suite === this.#suite)
    return own.find((cell) => cell.store === store && cell.workload === workload && cell.variant === variant)
  }

  /** Returns whether the run was sound. Missing a target does not make it unsound. */
  summarize(): boolean {
    const short = this.#measured.filter((cell) => judge(cell).isShort)
    console.log(`\n${this.#measured.length} cells in ${process.uptime().toFixed(0)} s, ${short.length} short.`)
    if (this.#failed.length > 0)
      console.error(`These failed, and keep their earlier figures: ${this.#failed.join('; ')}`)
    else if (this.#measured.length === 0) console.error('No cell matches these filters.')
    return this.#measured.length > 0 && this.#failed.length === 0
  }
}

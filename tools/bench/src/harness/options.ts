import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { HOME } from './results.js'

export const FILTERS = ['suite', 'store', 'workload', 'variant'] as const
export type Filter = (typeof FILTERS)[number]

/** The names that the command line can choose among. */
export type Offers = Partial<Record<Exclude<Filter, 'suite'>, readonly string[]>>

export interface Options {
  filters: Partial<Record<Filter, string[]>>
  rounds: number
  sliceMs: number
  /** Multiplies the size of every data set. */
  scale: number
  profile: boolean
  report: boolean
  save: boolean
  folder: string
}

const usage = (known: (filter: Filter) => string[]) => `Usage: npm run bench -- [options]

Filters take names separated by commas:
${FILTERS.map((filter) => `  --${filter.padEnd(12)}${known(filter).join(', ')}`).join('\n')}

  --rounds N    measured rounds a cell (3)
  --slice MS    time for each side in a round (200)
  --out FOLDER  save the results there, and leave the published ones alone
  --quick       a smoke test on small data, saved only with --out
  --profile     write a CPU profile of our side of each cell that takes turns; not saved
  --report      run nothing, and write the pages from the saved results`

const [text, flag] = [{ type: 'string' }, { type: 'boolean', default: false }] as const
const VALUES = { suite: text, store: text, workload: text, variant: text, rounds: text, slice: text, out: text }
const FLAGS = { quick: flag, profile: flag, report: flag, help: flag }

export function parseOptions(args: string[], suites: ReadonlyMap<string, { offers: Offers }>): Options {
  const known = (filter: Filter) => [
    ...new Set([...suites].flatMap(([name, { offers }]) => (filter === 'suite' ? name : (offers[filter] ?? [])))),
  ]
  try {
    const { values } = parseArgs({ args, options: { ...VALUES, ...FLAGS } })
    const { quick, profile, report, help, out } = values
    if (help) {
      console.log(usage(known))
      process.exit(0)
    }
    const filters: Options['filters'] = {}
    for (const filter of FILTERS) {
      filters[filter] = values[filter]?.split(',')
      const unknown = filters[filter]?.find((name) => !known(filter).includes(name))
      if (unknown !== undefined) throw new Error(`There is no ${filter} called "${unknown}".`)
    }
    function count(name: 'rounds' | 'slice', usual: number): number {
      const value = Number(values[name] ?? usual)
      if (!Number.isInteger(value) || value < 1) throw new Error(`--${name} must be a whole number from 1.`)
      return value
    }
    return {
      filters,
      rounds: count('rounds', quick ? 1 : 3),
      sliceMs: count('slice', quick ? 30 : 200),
      scale: quick ? 0.01 : 1,
      profile,
      report,
      save: !profile && (!quick || out !== undefined),
      folder: resolve(out ?? HOME),
    }
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${usage(known)}`)
    return process.exit(2)
  }
}

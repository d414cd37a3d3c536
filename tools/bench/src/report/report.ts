import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Suite } from '../harness/bench.js'
import { HOME, type SavedCell } from '../harness/results.js'
import { median } from '../harness/timing.js'
import { chart } from './chart.js'
import { COLUMNS, columnsOf, table } from './format.js'
import { sections } from './sections.js'

const PAGES = ['README.md', 'docs/performance.md']

function describeRuns(cells: SavedCell[]): string {
  const distinct = (values: string[]) => [...new Set(values)].sort().join(', ')
  const load = median(cells.map((cell) => cell.load)).toFixed(1)
  const when = `on ${distinct(cells.map(({ date }) => date))}, at a median load average of ${load}`
  return `Measured ${when}, with ${distinct(cells.flatMap(({ setting }) => setting))}.`
}

function fullTables(suites: ReadonlyMap<string, Suite>, cells: SavedCell[]): string {
  const parts = [...suites].flatMap(([name, { title, about }]) => {
    const own = cells.filter(({ suite }) => suite === name)
    return own.length > 0 ? [`## ${title}`, about, describeRuns(own), table(COLUMNS, own.map(columnsOf))] : []
  })
  const intro = `\`npm run bench\` writes this page. A ratio is our figure over the best rival's: the median of the rounds, followed by
the lowest and the highest. For a time, a size or a count of calls, less is better. [Performance](../../docs/performance.md) has the method.`
  return `${['# Every figure and target', intro, ...parts].join('\n\n')}\n`
}

/** The text of each file that shows the results, by path. Only the published results reach the manual. */
export function reportOf(suites: ReadonlyMap<string, Suite>, cells: SavedCell[], folder: string): Map<string, string> {
  const files = new Map([[join(folder, 'results.md'), fullTables(suites, cells)]])
  if (folder !== HOME) return files
  const texts: Record<string, string> = { ...sections(cells), hardware: describeRuns(cells) }
  const marked = /(<!-- generated:(\S+) -->).*?(<!-- \/generated:\2 -->)/gs
  for (const path of PAGES.map((page) => join(HOME, '../..', page))) {
    const fill = (all: string, open: string, name: string, close: string) =>
      name in texts ? `${open}\n${texts[name]}\n${close}` : all
    files.set(path, readFileSync(path, 'utf8').replaceAll(marked, fill))
  }
  return files.set(join(HOME, '../../docs/performance.svg'), chart(cells))
}

export function writeReport(suites: ReadonlyMap<string, Suite>, cells: SavedCell[], folder: string): void {
  if (cells.length > 0) for (const [path, text] of reportOf(suites, cells, folder)) writeFileSync(path, text)
}

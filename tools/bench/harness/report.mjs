import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { cellTable } from './format.mjs'
import { median } from './ratios.mjs'
import { Results } from './results.mjs'

/** Rewrites each generated section of the page from the saved results, and writes the suites' files beside it. */
export function writeReport(suites, options) {
  const results = new Results(options.results)
  const all = suites.flatMap(({ name }) => results.ofSuite(name))
  if (all.length === 0) {
    console.error(`${options.results} holds no results. Run the benchmark first.`)
    process.exit(1)
  }
  let page = withSection(readFileSync(options.page, 'utf8'), 'hardware', 'Hardware', describeRuns(all))
  for (const { name, title = name, sections = (cells) => ({ [name]: cellTable(cells) }), files } of suites) {
    const cells = results.ofSuite(name)
    if (cells.length === 0) continue
    for (const [section, text] of Object.entries(sections(cells))) page = withSection(page, section, title, text)
    for (const [file, text] of Object.entries(files?.(cells) ?? {}))
      writeFileSync(join(dirname(options.page), file), text)
  }
  writeFileSync(options.page, page)
  console.log(`Wrote ${all.length} cells to ${options.page}.`)
}

/** A section that the page has no place for goes at its end, under `title`. */
function withSection(page, name, title, text) {
  const [open, close] = [`<!-- generated:${name} -->`, `<!-- /generated:${name} -->`]
  const section = `${open}\n${text}\n${close}`
  const start = page.indexOf(open)
  if (start === -1) return `${page}\n## ${title}\n\n${section}\n`
  return page.slice(0, start) + section + page.slice(page.indexOf(close) + close.length)
}

function describeRuns(cells) {
  const distinct = (field, among) =>
    [...new Set(among.flatMap((cell) => cell[field] ?? []))].sort((a, b) => a.localeCompare(b))
  const lines = distinct('machine', cells).map((machine) => {
    const own = cells.filter((cell) => cell.machine === machine)
    const load = median(own.map((cell) => cell.load)).toFixed(1)
    const software = [machine, ...distinct('server', own)].join(', ')
    return `${software}. ${own.length} cells, measured on ${distinct('date', own).join(', ')} at a median load average of ${load}.`
  })
  return lines.join('\n\n')
}

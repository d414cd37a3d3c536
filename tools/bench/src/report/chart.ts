import { STORES, type StoreName } from '../harness/backend.js'
import { judge } from '../harness/cell.js'
import type { SavedCell } from '../harness/results.js'
import { times } from './format.js'
import { find, RATES, TITLES } from './sections.js'

const [WIDTH, HEIGHT, HEADER] = [880, 620, 44]
const PANEL = { width: 430, height: 190, left: 110, plot: 260, top: 26, row: 19 }
const [LEAST, MOST] = [0.1, 300]
const TITLE = 'Speed as a multiple of the best rival’s, with the lowest and highest round'

function xOf(ratio: number): number {
  const share = Math.log(Math.min(MOST, Math.max(LEAST, ratio)) / LEAST) / Math.log(MOST / LEAST)
  return Math.round(PANEL.left + PANEL.plot * share)
}

const text = (x: number, y: number, content: string, anchor: string, weight = 'normal') =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}" font-weight="${weight}">${content}</text>`
const line = (path: string, color: string, width = 1) =>
  `<path d="M${path}" stroke="${color}" stroke-width="${width}"/>`

function panel(cells: SavedCell[], store: StoreName, index: number): string[] {
  const bottom = PANEL.top + RATES.length * PANEL.row
  const axis = [0.1, 1, 10, 100].flatMap((tick) => [
    line(`${xOf(tick)} ${PANEL.top}V${bottom}`, tick === 1 ? '#59636e' : '#d8dee4'),
    text(xOf(tick), bottom + 14, `${tick}x`, 'middle'),
  ])
  const bars = RATES.flatMap((workload, row) => {
    const cell = find(cells, 'stores', { store, workload, variant: 'plain' })
    const best = cell && judge(cell).best
    const y = PANEL.top + (row + 0.5) * PANEL.row
    if (!best) return []
    return [
      text(PANEL.left - 8, y + 4, workload, 'end'),
      line(`${xOf(1)} ${y}H${xOf(best.ratio)}`, best.ratio < 1 ? '#d95f02' : '#2166ac', 12),
      line(`${xOf(best.low)} ${y}H${xOf(best.high)}`, '#1f2328'),
      text(PANEL.left + PANEL.plot + 40, y + 4, times(best.ratio), 'end', 'bold'),
    ]
  })
  const place = `translate(${(index % 2) * PANEL.width} ${HEADER + Math.floor(index / 2) * PANEL.height})`
  return [`<g transform="${place}">`, text(PANEL.left, 18, TITLES[store], 'start', 'bold'), ...axis, ...bars, '</g>']
}

/** A panel of bars for each store, on one logarithmic scale. It has its own background, for dark pages. */
export function chart(cells: SavedCell[]): string {
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1f2328">`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    text(WIDTH / 2, 26, TITLE, 'middle', 'bold'),
    ...STORES.flatMap((store, index) => panel(cells, store, index)),
    '</svg>\n',
  ].join('\n')
}

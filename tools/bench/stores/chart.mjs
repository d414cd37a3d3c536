import { times } from '../harness/format.mjs'

const COLUMNS = 2
const MARGIN = 20
const HEADER = 62
const PANEL = { width: 430, height: 196, plotLeft: 92, plotWidth: 262, top: 30, row: 19 }
const TICKS = [0.1, 1, 10, 100]
const [LEAST, MOST] = [0.1, 300]
const COLOR = {
  met: '#2166ac',
  short: '#d95f02',
  unjudged: '#8c959f',
  ink: '#1f2328',
  faint: '#59636e',
  grid: '#d8dee4',
}

const round = (value) => Math.round(value * 10) / 10

function xOf(ratio) {
  const clamped = Math.min(MOST, Math.max(LEAST, ratio))
  return round(PANEL.plotLeft + (PANEL.plotWidth * Math.log(clamped / LEAST)) / Math.log(MOST / LEAST))
}

const text = (x, y, content, attributes = '') => `<text x="${x}" y="${y}" ${attributes}>${content}</text>`
const line = (x1, y1, x2, y2, color, width = 1) =>
  `<line x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}" stroke="${color}" stroke-width="${width}"/>`
const diamond = (x, y) =>
  `<path d="M${x} ${y - 5}l4 5l-4 5l-4 -5z" fill="#fff" stroke="${COLOR.ink}" stroke-width="1.2"/>`

function bar({ label, ratio, target, met }, index) {
  const y = PANEL.top + (index + 0.5) * PANEL.row
  const name = text(PANEL.plotLeft - 8, y + 4, label, 'text-anchor="end"')
  const valueAt = (content, attributes) =>
    text(PANEL.plotLeft + PANEL.plotWidth + 40, y + 4, content, `text-anchor="end" ${attributes}`)
  if (!ratio) return [name, valueAt('–', `fill="${COLOR.faint}"`)]
  const color = met === undefined ? COLOR.unjudged : met ? COLOR.met : COLOR.short
  return [
    name,
    line(xOf(1), y, xOf(ratio.median), y, color, 12),
    line(xOf(ratio.low), y, xOf(ratio.high), y, COLOR.ink),
    target ? diamond(xOf(target), y) : '',
    valueAt(times(ratio.median), `fill="${color}" font-weight="bold"`),
  ]
}

function panel({ title, bars }, index) {
  const [x, y] = [MARGIN + (index % COLUMNS) * PANEL.width, HEADER + Math.floor(index / COLUMNS) * PANEL.height]
  const bottom = PANEL.top + bars.length * PANEL.row
  const axis = TICKS.flatMap((tick) => [
    line(xOf(tick), PANEL.top, xOf(tick), bottom, tick === 1 ? COLOR.faint : COLOR.grid),
    text(xOf(tick), bottom + 14, `${tick}x`, `text-anchor="middle" fill="${COLOR.faint}" font-size="11"`),
  ])
  const heading = text(PANEL.plotLeft, PANEL.top - 8, title, 'font-size="14" font-weight="bold"')
  return [`<g transform="translate(${x} ${y})">`, heading, ...axis, ...bars.flatMap(bar), '</g>']
}

function legend(y) {
  const swatch = (x, color, label) => [line(x, y, x + 18, y, color, 12), text(x + 24, y + 4, label)]
  return [
    ...swatch(MARGIN, COLOR.met, 'meets its target'),
    ...swatch(MARGIN + 140, COLOR.short, 'short of it'),
    ...swatch(MARGIN + 245, COLOR.unjudged, 'no target'),
    diamond(MARGIN + 355, y),
    text(MARGIN + 365, y + 4, 'target'),
    line(MARGIN + 425, y, MARGIN + 445, y, COLOR.ink),
    text(MARGIN + 451, y + 4, 'lowest to highest round'),
  ]
}

/** A panel of bars for each store, on one logarithmic scale. It has its own background, for dark pages. */
export function chart(panels) {
  const width = 2 * MARGIN + COLUMNS * PANEL.width
  const height = HEADER + Math.ceil(panels.length / COLUMNS) * PANEL.height
  const title = 'Throughput as a multiple of the best peer, or of the baseline where there is no peer'
  const parts = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="${COLOR.ink}">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    text(MARGIN, 26, title, 'font-size="15" font-weight="bold"'),
    ...legend(48),
    ...panels.flatMap(panel),
    '</svg>',
  ]
  return `${parts.filter(Boolean).join('\n')}\n`
}

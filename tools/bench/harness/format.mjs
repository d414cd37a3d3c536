import { OURS } from './contender.mjs'
import { typical, verdict } from './ratios.mjs'

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 })
const coarse = new Intl.NumberFormat('en', { maximumSignificantDigits: 2, roundingMode: 'floor' })

export const figure = (value) => compact.format(value).replace('K', 'k')
export const whole = (value) => Math.round(value).toLocaleString('en')

/** Rounded down, so that a ratio just short of its target never reads as meeting it. */
export const times = (ratio) => `${coarse.format(ratio)}x`
export const spread = ({ median, low, high }) => `${times(median)} (${coarse.format(low)}–${coarse.format(high)})`

export function table(header, rows) {
  return [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')
}

/** A contender's figure, with the size of its data if that was cut short. */
export function measured(cell, name) {
  const { boundedTo } = cell.samples[name][0]
  return figure(typical(cell, name)) + (boundedTo ? ` [${figure(boundedTo)}]` : '')
}

export function rivalFigures(cell) {
  const rivals = Object.keys(cell.samples).filter((name) => name !== OURS)
  return rivals.map((name) => `${name} ${measured(cell, name)}`).join(', ')
}

export function targetOf(cell) {
  if (!cell.maxOverheadMs) return cell.target ? times(cell.target) : ''
  return `${figure(typical(cell, OURS, 'overheadMs'))} ms over the append, of ${whole(cell.maxOverheadMs)}`
}

export const outcome = (met) => (met === undefined ? '' : met ? 'met' : 'SHORT')

/** A cell as a line for the terminal. */
export function describeCell(cell) {
  const label = `${cell.store ?? ''} ${cell.workload} ${cell.variant ?? ''}`.padEnd(33)
  if (!cell.samples) return `${label}${outcome(cell.met).padEnd(6)}${cell.text}`
  const { ratio, met } = verdict(cell)
  const parts = [
    `${measured(cell, OURS)} ${cell.unit}`,
    ratio && `${spread(ratio)} ${ratio.rival}`,
    met !== undefined && `target ${targetOf(cell)}`,
    `loop ${figure(typical(cell, OURS, 'loopDelayMs'))} ms`,
    rivalFigures(cell),
  ]
  return `${label}${outcome(met).padEnd(6)}${parts.filter(Boolean).join(' | ')}`
}

/** Every figure of these cells, as Markdown. */
export function cellTable(cells) {
  const mark = (met) => (met === false ? ' **short**' : '')
  const label = ({ store, workload, variant }) =>
    [store, workload, variant !== 'plain' && variant].filter(Boolean).join(', ')
  const rows = cells.map((cell) => {
    if (!cell.samples) return [label(cell), cell.text, '', '', mark(cell.met), '']
    const { ratio, met } = verdict(cell)
    const delays = [OURS, ratio?.rival].filter(Boolean).map((name) => figure(typical(cell, name, 'loopDelayMs')))
    return [
      label(cell),
      `${measured(cell, OURS)} ${cell.unit}`,
      rivalFigures(cell),
      ratio ? `${spread(ratio)} ${ratio.rival}` : '',
      met === undefined ? '' : targetOf(cell) + mark(met),
      delays.join(' / '),
    ]
  })
  return table(['Cell', 'Journal', 'Rivals', 'Ratio', 'Target', 'Loop delay, ms: ours / theirs'], rows)
}

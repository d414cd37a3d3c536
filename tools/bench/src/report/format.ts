import { type Cell, judge, labelOf, OURS } from '../harness/cell.js'
import { median } from '../harness/timing.js'

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 })

export const figure = (value: number) => compact.format(value).replace('K', 'k')

export function amount(value: number, unit: string): string {
  return unit === 'bytes' ? `${figure(value).replace(/[kM]?$/, ' $&')}B` : `${figure(value)} ${unit}`
}

/** Rounded against us, so that a ratio just short of its target never reads as meeting it. */
export function times(ratio: number, isCost = false): string {
  const rounding = { maximumSignificantDigits: 2, roundingMode: isCost ? 'ceil' : 'floor' } as const
  return `${ratio.toLocaleString('en', rounding)}x`
}

export function table(header: readonly string[], rows: readonly string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')
}

export const COLUMNS = ['Cell', 'Journal', 'Beside', 'Ratio', 'Target', 'Note']

/** Every figure of a cell. */
export function columnsOf(cell: Cell): string[] {
  const { samples, unit, isCost, target, note = '' } = cell
  const { ours, best, isShort } = judge(cell)
  const rivals = Object.entries(samples).filter(([name]) => name !== OURS)
  const spread = best && best.low < best.high ? ` (${times(best.low, isCost)} to ${times(best.high, isCost)})` : ''
  const aim = `${isCost ? 'at most' : 'at least'} ${target}${best ? 'x' : ''}${isShort ? ', **short**' : ''}`
  return [
    labelOf(cell),
    amount(ours, unit),
    rivals.map(([name, values]) => `${name} ${figure(median(values))}`).join(', '),
    best ? times(best.ratio, isCost) + spread : '',
    target === undefined ? '' : aim,
    note,
  ]
}

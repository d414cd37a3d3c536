// The stores suite's part of docs/performance.md.
import { OURS } from '../harness/contender.mjs'
import { cellTable, figure, measured, spread, table, times, whole } from '../harness/format.mjs'
import { verdict } from '../harness/ratios.mjs'
import { chart } from './chart.mjs'
import { LINEUP, VARIANTS, WORKLOADS } from './lineup.mjs'

const STORES = Object.keys(LINEUP)
const RATES = Object.keys(WORKLOADS).filter((workload) => WORKLOADS[workload] !== 'ms')
const CHART_FILE = 'performance.svg'
const MAX_PUTS_AN_APPEND = 1
const MAX_GETS_A_REPLAY = 60

const finder = (cells) => (store, workload, variant) =>
  cells.find((cell) => cell.store === store && cell.workload === workload && cell.variant === variant)

/** A row for each store and a column for each workload, leaving out those with nothing in them. */
function grid(find, variant, workloads, show) {
  const columns = workloads.filter((workload) => STORES.some((store) => find(store, workload, variant)))
  const rows = STORES.map((store) => [store, ...columns.map((workload) => find(store, workload, variant))])
    .filter(([, ...cells]) => cells.some(Boolean))
    .map(([store, ...cells]) => [store, ...cells.map((cell) => (cell ? show(cell) : ''))])
  return rows.length > 0 ? table(['Store', ...columns], rows) : 'Not measured.'
}

function ratioCell(cell) {
  const { ratio, met } = verdict(cell)
  const ours = measured(cell, OURS) + (cell.unit === 'ms' ? ' ms' : '')
  const short = met === false && `short of ${cell.target ? times(cell.target) : 'its target'}`
  const against = ratio && `**${times(ratio.median)}** ${ratio.rival}`
  return [ours, against, short].filter(Boolean).join('<br>')
}

function variantCell(cell) {
  const { ratio, met } = verdict(cell)
  const held = cell.held?.[ratio?.rival]
  const rival = ratio && `${spread(ratio)} ${ratio.rival}${held < cell.held?.[OURS] ? ` [${figure(held)}]` : ''}`
  const ours = measured(cell, OURS) + (cell.unit === 'ms' ? ' ms' : '')
  return [ours, rival, met === false && '**short**'].filter(Boolean).join('<br>')
}

function requestTable(find) {
  const describe = ({ requests }, divisor) =>
    Object.entries(requests)
      .map(([name, count]) => `${figure(count / divisor)} ${name}`)
      .join(', ')
  const row = (workload, label, divisor, command, most) => {
    const { samples } = find('s3', workload, 'plain') ?? {}
    if (!samples) return []
    const [ours, baseline] = [samples[OURS].at(-1), samples.baseline.at(-1)]
    const short = ours.requests[command] / divisor(ours) > most ? ' **short**' : ''
    const bounded = baseline.boundedTo ? ` [${figure(baseline.boundedTo)}]` : ''
    return [
      [
        label(ours),
        describe(ours, divisor(ours)),
        describe(baseline, divisor(baseline)) + bounded,
        `${most} ${command}${short}`,
      ],
    ]
  }
  const rows = [
    ...row(
      'single',
      () => 'A warm append',
      ({ count }) => count,
      'PutObject',
      MAX_PUTS_AN_APPEND,
    ),
    ...row(
      'replay-singly',
      ({ length }) => `Replaying ${whole(length)} events written singly`,
      () => 1,
      'GetObject',
      MAX_GETS_A_REPLAY,
    ),
  ]
  return rows.length > 0 ? table(['Work', 'Journal', 'Baseline', 'Target'], rows) : 'Not measured.'
}

export function sections(cells) {
  const find = finder(cells)
  const workloads = Object.keys(WORKLOADS)
  const plain = STORES.flatMap((store) => workloads.flatMap((workload) => find(store, workload, 'plain') ?? []))
  const variants = Object.keys(VARIANTS).filter((variant) => variant !== 'plain')
  const picture = `![Each store's speed as a multiple of its best rival's, by workload](${CHART_FILE})`
  return {
    headline: `${grid(find, 'plain', RATES, ratioCell)}\n\n${picture}`,
    cells: cellTable(plain),
    ...Object.fromEntries(variants.map((variant) => [variant, grid(find, variant, workloads, variantCell)])),
    requests: requestTable(find),
  }
}

export function files(cells) {
  const find = finder(cells)
  const bar = (store, label) => {
    const cell = find(store, label, 'plain')
    return { label, target: cell?.target, ...(cell && verdict(cell)) }
  }
  return { [CHART_FILE]: chart(STORES.map((title) => ({ title, bars: RATES.map((label) => bar(title, label)) }))) }
}

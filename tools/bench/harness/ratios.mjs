import { OURS } from './contender.mjs'

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
}

/** The median over the rounds of one field of a contender's samples. */
export function typical(cell, name, field = 'value') {
  return median(cell.samples[name].map((sample) => sample[field]))
}

/** How many times better we were than a rival, comparing within each round. A time is better when lower. */
export function ratioTo(cell, rival) {
  const ratios = cell.samples[OURS].map(({ value }, round) => {
    const ratio = value / cell.samples[rival][round].value
    return cell.unit === 'ms' ? 1 / ratio : ratio
  })
  return { rival, median: median(ratios), low: Math.min(...ratios), high: Math.max(...ratios) }
}

/**
 * Our ratio to the best peer, or to the baseline in a cell that has no peer. A target is set against the best peer
 * only if `cell.against` is `'peer'`, so without one it is not judged.
 */
export function verdict(cell) {
  const rivals = Object.keys(cell.samples).filter((name) => name !== OURS)
  const peers = rivals.filter((name) => name !== 'baseline')
  const ratios = (peers.length > 0 ? peers : rivals).map((rival) => ratioTo(cell, rival))
  const ratio = ratios.sort((a, b) => a.median - b.median)[0]
  if (cell.maxOverheadMs) return { ratio, met: typical(cell, OURS, 'overheadMs') <= cell.maxOverheadMs }
  const judged = ratio && cell.target && (cell.against !== 'peer' || peers.length > 0)
  return { ratio, met: judged ? ratio.median >= cell.target : undefined }
}

export function isShort(cell) {
  return (cell.samples ? verdict(cell) : cell).met === false
}

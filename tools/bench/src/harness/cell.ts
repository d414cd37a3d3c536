import { median } from './timing.js'

/** The name of our side in every cell. */
export const OURS = 'journal'

export interface CellName {
  store?: string
  workload?: string
  variant?: string
  /** Tells apart the figures of a workload that gives several. */
  measure?: string
}

export interface Cell extends CellName {
  workload: string
  unit: string
  /** Whether less is better. */
  isCost?: boolean
  /** The least ratio to the best rival, or for a cost the greatest. Without a rival, it limits our figure itself. */
  target?: number
  /** Each side's figure in each round. */
  samples: Record<string, number[]>
  note?: string
}

export interface Verdict {
  ours: number
  /** The best rival, and our figure over theirs, compared round by round. */
  best?: { name: string; theirs: number; ratio: number; low: number; high: number }
  isShort: boolean
}

export const labelOf = ({ store, workload, variant, measure }: CellName) =>
  [store, workload, variant, measure].filter(Boolean).join(', ')

export function judge({ samples, isCost, target }: Cell): Verdict {
  const { [OURS]: rounds = [], ...rivals } = samples
  const sign = isCost ? -1 : 1
  const comparisons = Object.entries(rivals).map(([name, values]) => {
    const ratios = rounds.map((value, round) => value / (values[round] ?? median(values)))
    return { name, theirs: median(values), ratio: median(ratios), low: Math.min(...ratios), high: Math.max(...ratios) }
  })
  const [best] = comparisons.sort((a, b) => sign * (a.ratio - b.ratio))
  const ours = median(rounds)
  return { ours, best, isShort: target !== undefined && !(sign * (best?.ratio ?? ours) >= sign * target) }
}

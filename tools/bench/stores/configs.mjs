import { OURS } from '../harness/contender.mjs'
import { LINEUP } from './lineup.mjs'

/** Rivals fill at the same time, and the plain variant has more of them. */
const rivalFillMs = (variant) => (variant === 'plain' ? 2000 : 1000)

export const CONTENDER = new URL('../workloads/contender.mjs', import.meta.url)
export const JOURNAL = { name: OURS, module: 'stores/journal.mjs' }

/** What a contender's process is told: who it is, and a fresh place to write. */
export async function configFor({ options }, backend, { store, variant }, { name, module }) {
  const fillMs = name === OURS || options.exhaustive ? undefined : rivalFillMs(variant)
  const { bulkSize } = LINEUP[store]
  return { name, module, store, variant, fillMs, bulkSize, scale: options.scale, place: await backend.createPlace() }
}

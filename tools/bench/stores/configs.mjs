import { OURS } from '../harness/contender.mjs'
import { LINEUP } from './lineup.mjs'

const RIVAL_FILL_MS = 1000

export const CONTENDER = new URL('../workloads/contender.mjs', import.meta.url)
export const JOURNAL = { name: OURS, module: 'stores/journal.mjs' }

/** What a contender's process is told: who it is, and a fresh place to write. */
export async function configFor({ options }, backend, { store, variant }, { name, module }) {
  const fillMs = name === OURS || options.exhaustive ? undefined : RIVAL_FILL_MS
  const { bulkSize } = LINEUP[store]
  return { name, module, store, variant, fillMs, bulkSize, scale: options.scale, place: await backend.createPlace() }
}

// Each store beside its peers and its baseline.
import { verdict } from '../harness/ratios.mjs'
import { installPeers } from '../peers/install.mjs'
import { withBackend, withDistance } from '../stores/backends.mjs'
import { CONTENDER, configFor, JOURNAL } from '../stores/configs.mjs'
import { canDo, LINEUP, VARIANTS, WORKLOADS } from '../stores/lineup.mjs'

export { files, sections } from '../stores/page.mjs'

export const filters = { store: Object.keys(LINEUP), workload: Object.keys(WORKLOADS), variant: Object.keys(VARIANTS) }

/** Those that make the most calls go first, which leaves the code hot for those that make few. */
const RUN_ORDER = [...new Set(['stream', 'batch', 'threads', ...filters.workload])]

export async function run(bench) {
  if (bench.options.peers) installPeers()
  let variants = filters.variant.filter((variant) => bench.wants('variant', variant))
  if (variants.includes('real') && !process.env.JOURNAL_DATA_DIR) {
    console.error('The real variant is left out, because JOURNAL_DATA_DIR is not set.')
    variants = variants.filter((variant) => variant !== 'real')
  }
  for (const variant of variants) {
    for (const store of filters.store.filter((name) => bench.wants('store', name))) {
      const plan = planOf(bench, store, variant)
      if (plan.length === 0) continue
      // A new server each time: it has no one's data, and no checkpoint or vacuum left to do.
      await bench.attempt(`${store}-${variant}`, () =>
        withBackend(store, (backend) => measure(bench, backend, { store, variant }, plan)),
      )
    }
  }
}

/** The workloads to run, each with its rivals. */
function planOf(bench, store, variant) {
  const { exhaustive, peers, filters: given } = bench.options
  const lineup = LINEUP[store]
  if (variant === 'distant' && !lineup.roundTripMs) return []
  const workloads = exhaustive || given.workload ? filters.workload : VARIANTS[variant]

  function rivalsIn(workload) {
    const able = lineup.rivals.filter((rival) => canDo(rival, workload) && (peers || rival.name === 'baseline'))
    const plain = bench.results.get({ suite: 'stores', store, workload, variant: 'plain' })
    if (variant === 'plain' || exhaustive || !plain) return able
    // To save time, a variant meets only the rival that did best without it.
    const best = able.filter(({ name }) => name === verdict(plain).ratio?.rival)
    return best.length > 0 && verdict(plain).met !== undefined ? best : able
  }

  return RUN_ORDER.filter((workload) => workloads.includes(workload))
    .filter((workload) => bench.wants('workload', workload) && canDo(lineup, workload))
    .map((workload) => ({ workload, rivals: rivalsIn(workload) }))
}

function measure(bench, backend, { store, variant }, plan) {
  const entrants = [JOURNAL, ...new Set(plan.flatMap(({ rivals }) => rivals))]
  return withDistance(backend, variant === 'distant' && LINEUP[store].roundTripMs, async (distant) => {
    const configs = []
    for (const entrant of entrants) {
      const config = await configFor(bench, backend, { store, variant }, entrant)
      configs.push({ ...config, timedPlace: distant(config.place) })
    }
    await bench.withContenders(CONTENDER, configs, async (contenders) => {
      const held = variant === 'million' ? await prefill(bench, contenders) : undefined
      for (const { workload, rivals } of plan) {
        const playing = contenders.filter(({ name }) => [JOURNAL, ...rivals].some((entrant) => entrant.name === name))
        const cell = { store, workload, variant, unit: WORKLOADS[workload], server: backend.server, held }
        await bench.compare({ ...cell, ...aimOf(cell) }, playing, { sliceMs: sliceOf(bench, cell) })
      }
    })
  })
}

async function prefill(bench, contenders) {
  const fill = async (contender) => [contender.name, await contender.call('run', 'prefill', bench.size(1_000_000))]
  return Object.fromEntries(await Promise.all(contenders.map(fill)))
}

/** The targets are for loopback, so a distant cell has none. */
function aimOf({ store, workload, variant }) {
  const { rivals, targets, maxOverheadMs } = LINEUP[store]
  if (variant === 'distant') return {}
  if (workload === 'latency-remote') return { maxOverheadMs }
  const hasPeer = rivals.some((rival) => rival.name !== 'baseline' && canDo(rival, workload))
  return { target: targets[workload], against: hasPeer ? 'peer' : 'baseline' }
}

/** A median settles sooner than a rate, and the many variants get less time than the headline. */
function sliceOf({ options }, { unit, variant }) {
  if (options.profile) return options.sliceMs
  return options.sliceMs * (unit === 'ms' ? 1 / 3 : variant === 'plain' ? 1 : 2 / 3)
}

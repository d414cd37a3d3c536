import { STORES, type StoreName } from '../../harness/backend.js'
import type { Bench, Scope, Suite } from '../../harness/bench.js'
import { type Cell, judge, labelOf, OURS } from '../../harness/cell.js'
import { installPeers } from '../../harness/peers.js'
import type { Side } from '../../harness/side.js'
import { figure } from '../../report/format.js'
import { DISTANCE_MS, type Entrant, RIVALS, TARGETS, TIMES, VARIANTS, WORKLOADS } from './lineup.js'
import type { open } from './side.js'

const SIDE = new URL('side.js', import.meta.url)
const JOURNAL: Entrant = { name: OURS, driver: ['journal', 'driver'], workloads: WORKLOADS }
const RIVAL_FILL_MS = 2000

export const suite: Suite = {
  title: 'Stores',
  about: `Each store beside its [rivals](README.md#rivals). The targets are for the plain variant. In \`ids\` every event comes with a
UUID, which the journal and Message DB index to refuse duplicates. In \`irregular\` the events are nested and differ in shape.
In \`distant\` a proxy adds 2 ms to each round trip, or 30 ms for S3. A variant meets the rival that was best in the plain cell.`,
  offers: { store: STORES, workload: WORKLOADS, variant: Object.keys(VARIANTS) },

  async run(bench) {
    for (const [variant, all] of Object.entries(VARIANTS)) {
      for (const store of STORES) {
        if (variant === 'distant' && !DISTANCE_MS[store]) continue
        const left = all.filter((workload) => bench.wants({ store, workload, variant }))
        const workloads = left.filter((workload) => store !== 'memory' || workload !== 'latency-remote')
        // A failure may have ended a side's process, so the workloads after it start afresh.
        while (workloads.length > 0) {
          await bench.attempt(labelOf({ store, variant }), (scope) => measure(bench, scope, store, variant, workloads))
        }
      }
    }
  },
}

function rivalsIn(bench: Bench, store: StoreName, workload: string, variant: string): Entrant[] {
  const plain = variant === 'plain' ? undefined : bench.saved({ store, workload, variant: 'plain' })
  const able = RIVALS[store].filter(({ workloads }) => workloads.includes(workload))
  return plain ? able.filter(({ name }) => name === judge(plain).best?.name) : able
}

/** Takes workloads off the list and measures them, until one fails. */
async function measure(bench: Bench, scope: Scope, store: StoreName, variant: string, workloads: string[]) {
  let workload = workloads.shift()
  const backend = await scope.backend(store)
  const running = new Map<Entrant, Side<typeof open>>()

  async function sideOf(entrant: Entrant): Promise<Side<typeof open>> {
    if (running.has(entrant)) return running.get(entrant)!
    const { name, driver } = entrant
    if (name !== OURS && name !== 'baseline') installPeers()
    const place = await backend.createPlace()
    const distant = variant === 'distant' ? await backend.throughProxy(place) : undefined
    distant?.proxy.addLatency(DISTANCE_MS[store])
    const limits = { scale: bench.options.scale, fillMs: name === OURS ? undefined : RIVAL_FILL_MS }
    const side = await scope.side<typeof open>(SIDE, {
      name,
      driver,
      variant,
      place,
      timedPlace: distant?.place,
      ...limits,
    })
    running.set(entrant, side)
    return side
  }

  for (; workload; workload = workloads.shift()) {
    const name = { store, workload, variant }
    const sides = await Promise.all([JOURNAL, ...rivalsIn(bench, store, workload, variant)].map(sideOf))
    const cell = await compare(bench, sides, workload, variant).catch((cause) => {
      throw new Error(`${labelOf(name)} failed.`, { cause })
    })
    bench.record({
      ...name,
      ...cell,
      target: variant === 'plain' && sides.length > 1 ? TARGETS[store][workload] : undefined,
    })
  }
}

async function compare(bench: Bench, sides: Side<typeof open>[], workload: string, variant: string) {
  const isCost = TIMES.includes(workload)
  const lengths = await Promise.all(sides.map((side) => side.call('start', workload)))
  // A median settles sooner than a rate, and the variants get less time than the published table.
  const sliceMs = bench.options.sliceMs * (isCost ? 0.25 : variant === 'plain' ? 1 : 0.6)
  const samples = await bench.takeTurns(sides, (side, ms) => side.call('sample', ms), sliceMs)
  await Promise.all(sides.map((side) => side.call('finish')))
  const cut = sides.flatMap(({ name }, at) => (lengths[at] ? `${name} ${figure(lengths[at])}` : []))
  const unit = isCost ? 'ms' : workload === 'fan-out' ? 'deliveries/s' : 'events/s'
  return {
    unit,
    isCost,
    samples,
    note: cut.length > 0 ? `Shorter threads: ${cut.join(', ')}` : undefined,
  } satisfies Partial<Cell>
}

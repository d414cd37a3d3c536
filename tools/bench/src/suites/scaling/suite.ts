import { STORES, type StoreName } from '../../harness/backend.js'
import type { Bench, Suite } from '../../harness/bench.js'
import { labelOf, OURS } from '../../harness/cell.js'
import type { Side } from '../../harness/side.js'
import type { open } from './side.js'

const SIDE = new URL('side.js', import.meta.url)
const WORKLOADS = ['long-thread', 'idle-observers', 'many-threads'] as const
const HEAP_MB = 128
/** The usual soft limit on a process. */
const MAX_DESCRIPTORS = 1024

export const suite: Suite = {
  title: 'Scaling',
  about: `\`long-thread\` has 1,000,000 events, beside one of 10,000. \`idle-observers\` observes 10,000 threads and \`many-threads\`
appends to as many, or 200 on S3. The durable stores run with a heap of at most ${HEAP_MB} MB.`,
  offers: { store: STORES, workload: WORKLOADS },

  async run(bench) {
    for (const store of STORES) {
      const workloads = WORKLOADS.filter((workload) => bench.wants({ store, workload }))
      if (workloads.length > 0) await measureStore(bench, store, workloads)
    }
  },
}

function measureStore(bench: Bench, store: StoreName, workloads: (typeof WORKLOADS)[number][]) {
  // The memory store keeps its events on the heap, so that has to grow.
  const heapMb = store === 'memory' ? undefined : HEAP_MB
  return bench.attempt(store, async (outer) => {
    const backend = await outer.backend(store)
    for (const workload of workloads) {
      const record = (measure: string, unit: string, target: number | undefined, samples: Record<string, number[]>) =>
        bench.record({ store, workload, measure, unit, isCost: true, target, samples })

      await bench.attempt(labelOf({ store, workload }), async (scope) => {
        async function start(name: string): Promise<Side<typeof open>> {
          const config = { name, variant: 'plain', scale: 1, place: await backend.createPlace() }
          return scope.side<typeof open>(SIDE, { ...config, driver: ['journal', 'driver'] }, { heapMb })
        }
        const ours = await start(OURS)
        if (workload !== 'long-thread') {
          const held = await ours.call(workload, bench.size(store === 's3' ? 200 : 10_000))
          record('heap', 'MB', heapMb, { [OURS]: [held.heapMb] })
          return record('descriptors', 'open', MAX_DESCRIPTORS, { [OURS]: [held.descriptors] })
        }
        const short = await start('short thread')
        await Promise.all([ours.call('write', bench.size(1_000_000)), short.call('write', bench.size(10_000))])
        for (const measure of ['resume', 'cold-head'] as const) {
          const sample = (side: Side<typeof open>, ms: number) => side.call('sample', measure, ms)
          record(measure, 'ms', 2, await bench.takeTurns([ours, short], sample, bench.options.sliceMs / 4))
        }
        if (heapMb) record('replay heap', 'MB', heapMb, { [OURS]: [await ours.call('replay')] })
      })
    }
  })
}

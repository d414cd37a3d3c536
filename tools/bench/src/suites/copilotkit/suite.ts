import type { Suite } from '../../harness/bench.js'
import { OURS } from '../../harness/cell.js'
import type { open } from './side.js'

const SIDE = new URL('side.js', import.meta.url)
const STORES = ['sqlite', 'postgres'] as const
const WORKLOADS = ['copilotkit-run', 'copilotkit-connect'] as const
const TOKENS = 500
const TURNS = 50

export const suite: Suite = {
  title: 'CopilotKit',
  about: `\`copilotkit-run\` is a new thread's run of ${TOKENS} tokens that come at once, and \`copilotkit-connect\` replays ${TURNS} such runs. The
rival is the runtime's own runner, which keeps threads in its process and stores nothing. So this shows the price of
durability, and has no target.`,
  offers: { store: STORES, workload: WORKLOADS },

  async run(bench) {
    for (const store of STORES.filter((store) => bench.wants({ store }))) {
      await bench.attempt(store, async (scope) => {
        const place = await (await scope.backend(store)).createPlace()
        const start = (name: string) => scope.side<typeof open>(SIDE, { name, place, tokens: bench.size(TOKENS) })
        const sides = await Promise.all([OURS, 'in-memory runner'].map(start))
        for (const workload of WORKLOADS.filter((workload) => bench.wants({ workload }))) {
          if (workload === 'copilotkit-connect') await Promise.all(sides.map((side) => side.call('write', TURNS)))
          const samples = await bench.takeTurns(sides, (side, ms) => side.call(workload, ms))
          bench.record({ store, workload, unit: 'ms', isCost: true, samples })
        }
      })
    }
  },
}

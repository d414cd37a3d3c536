import type { Suite } from '../../harness/bench.js'
import { OURS } from '../../harness/cell.js'
import type { open } from './side.js'

const SIDE = new URL('side.js', import.meta.url)
const STORES = ['sqlite', 'postgres'] as const
const VARIANTS = ['plain', 'delta'] as const
const TURNS = 200
const TURNS_A_SAMPLE = 3

export const suite: Suite = {
  title: 'LangGraph',
  about: `A graph of one node, where a turn adds 50 tokens of question and 250 of answer, beside the official savers with their
defaults. The official SQLite saver does not sync each commit, and the journal does. \`plain\` has \`MessagesAnnotation\`, and
\`delta\` a delta channel. The chat pauses every ten turns, for packing and a plain \`VACUUM\`. A turn is timed as the chat nears
${TURNS} turns, in a process that has run the earlier ones. An uncached turn has a new saver, as on a server that has
not seen the thread.`,
  offers: { store: STORES, variant: VARIANTS },

  async run(bench) {
    await bench.attempt('langgraph', async (scope) => {
      const turns = bench.size(TURNS)
      const chats = []
      for (const store of STORES) {
        const variants = VARIANTS.filter((variant) => bench.wants({ store, variant }))
        if (variants.length === 0) continue
        const backend = await scope.backend(store)
        for (const variant of variants) {
          const start = async (name: string) => {
            const place = await backend.createPlace()
            return {
              place,
              side: await scope.side<typeof open>(SIDE, { name, variant, place }, { timeoutMs: 600_000 }),
            }
          }
          chats.push({ store, variant, backend, savers: await Promise.all([start(OURS), start('official saver')]) })
        }
      }

      // Growing is not timed, so all the chats grow at once.
      const untimed = turns - 2 * (bench.options.rounds + 1) * TURNS_A_SAMPLE
      await Promise.all(chats.flatMap(({ savers }) => savers.map(({ side }) => side.call('grow', untimed))))

      for (const { store, variant, backend, savers } of chats) {
        const cell = { store, workload: `chat-${turns}`, variant, isCost: true }
        const targetOf = (ratio: number) => (variant === 'plain' ? ratio : undefined)
        const sides = savers.map(({ side }) => side)
        const sample = (isCached: boolean) =>
          bench.takeTurns(sides, (side) => side.call('sample', TURNS_A_SAMPLE, isCached))
        bench.record({ ...cell, measure: 'turn', unit: 'ms', target: targetOf(0.5), samples: await sample(true) })
        bench.record({ ...cell, measure: 'uncached turn', unit: 'ms', samples: await sample(false) })

        const bytes: Record<string, number[]> = {}
        for (const { side, place } of savers) {
          await side.call('close')
          bytes[side.name] = [await backend.storedBytes(place)]
        }
        bench.record({ ...cell, measure: 'bytes', unit: 'bytes', target: targetOf(0.033), samples: bytes })
      }
    })
  },
}

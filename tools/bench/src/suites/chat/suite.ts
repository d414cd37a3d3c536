import { DURABLE_STORES } from '../../harness/backend.js'
import type { Suite } from '../../harness/bench.js'
import { LENGTHS, measureHistories, TURNS } from './history.js'
import { measureCapacity, measureTokens } from './in-flight.js'

export const suite: Suite = {
  title: 'Chats',
  about: `A chat at a model's pace, through \`createChatHandler\` with its defaults. [The README](README.md#chats) says how each is
written and measured. \`first load\` is in a new process, and \`unstored\` is the AI SDK's own response.`,
  offers: {
    store: DURABLE_STORES,
    workload: [...TURNS.map((turns) => `chat-${turns}`), 'chat-token', 'chat-capacity'],
    variant: Object.keys(LENGTHS),
  },

  async run(bench) {
    await bench.attempt('chat histories', (scope) => measureHistories(bench, scope))
    if (bench.options.filters.variant) return
    await bench.attempt('chat-token', (scope) => measureTokens(bench, scope))
    await measureCapacity(bench)
  },
}

// What each framework's package costs over the least that could do its job on the same store.
import assert from 'node:assert/strict'
import { durationOf, medianOf, rateOf } from '../harness/timing.mjs'
import { withBackend } from '../stores/backends.mjs'
import { open } from '../stores/journal.mjs'

export const title = 'Framework packages'

const WORKLOADS = {
  // The baseline is the same call on a history of 100 items.
  'openai-newest-20': { unit: 'ms', target: 0.5 },
  // The baseline appends the bare entries, with no ids.
  'claude-append': { unit: 'entries/s' },
  // The baseline is `transcript` of the same chat.
  'ai-sdk-load': { unit: 'ms' },
}
export const filters = { store: ['sqlite', 'postgres'], workload: Object.keys(WORKLOADS) }

const TEXT = 'A line of a message. '.repeat(25)

export async function run(bench) {
  for (const store of filters.store.filter((name) => bench.wants('store', name))) {
    await withBackend(store, async ({ createPlace }) => {
      const turns = bench.size(100)
      const configs = [
        { name: 'journal', turns, items: bench.size(100_000), place: await createPlace() },
        { name: 'baseline', turns, items: 100, place: await createPlace() },
      ]
      await bench.withContenders(import.meta.url, configs, async (contenders) => {
        for (const [workload, cell] of Object.entries(WORKLOADS)) {
          if (bench.wants('workload', workload)) await bench.compare({ store, workload, ...cell }, contenders)
        }
      })
    })
  }
}

const timed = (work) => ({ sample: (ms) => medianOf(ms, () => durationOf(work)) })

export async function contender({ name, turns, items, place }) {
  const { journal } = await open(place, {})
  const isOurs = name === 'journal'
  return {
    async 'openai-newest-20'() {
      const { JournalSession } = await import('@journal/openai-agents')
      const hundred = Array(100).fill({ role: 'user', content: TEXT })
      for (let count = 0; count < items; count += 100) await new JournalSession(journal, 'openai').addItems(hundred)
      return timed(async () => assert.equal((await new JournalSession(journal, 'openai').getItems(20)).length, 20))
    },

    async 'claude-append'() {
      const store = (await import('@journal/claude-agent-sdk')).journalSessionStore(journal)
      const thread = journal.thread({ sessionId: 'claude', threadId: 'main' })
      async function work(deadline) {
        let count = 0
        for (; performance.now() < deadline; count += 10) {
          const entries = Array.from({ length: 10 }, () => ({ type: 'user', uuid: crypto.randomUUID(), text: TEXT }))
          await (isOurs ? store.append({ projectKey: 'bench', sessionId: 'claude' }, entries) : thread.append(entries))
        }
        return count
      }
      return { sample: (ms) => rateOf(ms, work) }
    },

    async 'ai-sdk-load'() {
      const [{ createChatHandler, loadMessages }, { transcript }] = await Promise.all([
        import('@journal/ai-sdk'),
        import('@journal/agent'),
      ])
      const deltas = Array(200).fill({ type: 'text-delta', id: '0', delta: ' token' })
      const answer = () =>
        ReadableStream.from([{ type: 'text-start', id: '0' }, ...deltas, { type: 'text-end', id: '0' }])
      const handler = createChatHandler(journal, { authorize: () => true, answer })
      for (let turn = 0; turn < turns; turn++) {
        const messages = [{ id: `u${turn}`, role: 'user', parts: [{ type: 'text', text: TEXT }] }]
        const post = { method: 'POST', headers: { 'content-type': 'application/json' } }
        await (
          await handler(new Request('http://localhost', { ...post, body: JSON.stringify({ id: 'chat', messages }) }))
        ).text()
      }
      const thread = journal.thread({ sessionId: 'chat', threadId: 'main' })
      const load = async () => (isOurs ? loadMessages(thread) : (await transcript(thread)).messages)
      return timed(async () => assert.equal((await load()).length, 2 * turns))
    },
  }
}

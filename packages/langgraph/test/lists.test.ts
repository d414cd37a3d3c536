import { JournalSaver } from '@journal/langgraph'
import { Journal, memoryStore } from '@journal/memory'
import {
  AIMessage,
  AIMessageChunk,
  ChatMessage,
  HumanMessage,
  SystemMessage,
  ToolMessage,
} from '@langchain/core/messages'
import { JsonPlusSerializer } from '@langchain/langgraph-checkpoint'
import fc from 'fast-check'
import { expect, it, vi } from 'vitest'
import { chat, on, put, say, valueAt } from './graphs.js'

const stock = new JsonPlusSerializer()
const throughStock = async (value) => stock.loadsTyped(...(await stock.dumpsTyped(value)))

const ITEMS = () => [
  new HumanMessage({ content: [{ type: 'text', text: 'a "quote", ] and \\' }], id: 'h' }),
  new AIMessage({ content: 'x', tool_calls: [{ id: 'c', name: 'f', args: { n: 1, lc: 'own' } }] }),
  new AIMessage({ contentBlocks: [{ type: 'text', text: 'blocks' }] }),
  new AIMessageChunk({ content: '', tool_call_chunks: [{ id: 'c', name: 'f', args: '{"n":', index: 0 }] }),
  new ToolMessage({ content: 'y', tool_call_id: 'c', artifact: { k: 1 } }),
  new SystemMessage('z'),
  new ChatMessage('w', 'critic'),
  { nested: [new HumanMessage('inner'), undefined], absent: undefined },
  { map: new Map([['k', 1]]), set: new Set([1]), bytes: Uint8Array.of(1) },
  [1, [2]],
  'text',
  null,
  undefined,
]

const CHANGES = {
  nothing: () => {},
  "a message's content": (list) => (list[5].content = 'changed'),
  'a block in place': (list) => (list[0].content[0].text = 'changed'),
  "a tool call's arguments": (list) => (list[1].tool_calls[0].args.n = 2),
  'a new field': (list) => (list[1].additional_kwargs.seen = true),
  'a removed field': (list) => delete list[1].tool_calls[0].args.n,
  'an id': (list) => list[5]._updateId('new'),
  'a map and a set': (list) => [list[8].map.set('k', 2), list[8].set.add(2)],
  'a nested message': (list) => (list[7].nested[0].content = 'changed'),
  'a nested list': (list) => list[9][1].push(3),
  'the order': (list) => list.reverse().push({}, list[3]),
}

it.each(Object.keys(CHANGES))(
  "saves a loaded list as LangGraph's serializer does, after a change to %s",
  async (name) => {
    const journal = new Journal(memoryStore())
    const saver = new JournalSaver(journal)
    const first = await put(saver, on('t'), ITEMS())
    const original = await throughStock(ITEMS())

    for (let load = 0; load < 2; load++) {
      const list = await valueAt(saver, first)
      expect(list).toStrictEqual(original)
      const plain = await throughStock(ITEMS())
      for (const each of [list, plain]) CHANGES[name](each)
      const second = await put(saver, first, list)
      // The stock serializer adds defaults to a message that it loads and saves again.
      const [ours, theirs] = [await valueAt(new JournalSaver(journal), second), await throughStock(plain)]
      expect(await throughStock(ours)).toStrictEqual(await throughStock(theirs))
    }
  },
)

it('loads any list of JSON', async () => {
  const saver = new JournalSaver(new Journal(memoryStore()))
  const awkward = fc.string({ unit: fc.constantFrom('"', '\\', ',', '[', ']', '{', '}', 'a') })
  const property = fc.asyncProperty(
    fc.array(fc.oneof(fc.jsonValue(), awkward, fc.dictionary(awkward, awkward))),
    async (items) => {
      const list = [{}, ...items]
      const loaded = await valueAt(saver, await put(saver, on('t'), list))
      expect(await valueAt(saver, await put(saver, on('t'), loaded))).toEqual(await throughStock(list))
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 100 })
})

it("gives the serializer only a turn's new messages", async () => {
  const saver = new JournalSaver(new Journal(memoryStore()))
  const graph = chat(saver)
  for (const text of ['old', 'b', 'c']) await say(graph, text, on('t'))
  const [dumps, loads] = [vi.spyOn(saver.serde, 'dumpsTyped'), vi.spyOn(saver.serde, 'loadsTyped')]

  await say(graph, 'new', on('t'))

  const seen =
    JSON.stringify(dumps.mock.calls) + loads.mock.calls.map(([, data]) => Buffer.from(data).toString()).join()
  expect(seen).toContain('re: new')
  expect(seen).not.toContain('re: old')
})

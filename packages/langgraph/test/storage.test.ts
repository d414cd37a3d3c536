import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { JournalSaver } from '@journal/langgraph'
import { Journal, memoryStore } from '@journal/memory'
import { createStorage, openJournal } from '@journal/stores'
import { Annotation, MessagesAnnotation } from '@langchain/langgraph'
import { emptyCheckpoint } from '@langchain/langgraph-checkpoint'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { all, chat, echo, eventsOf, noise, on, oneNode, put, say, threadOf, valueAt } from './graphs.js'

const textSize = (events) =>
  JSON.stringify(events.filter(({ type }) => type === 'LANGGRAPH_TEXT').map((e) => e.serverOnly)).length

const files = Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`file${n}`, noise(`file${n}`, 2000)]))
const CHANGES = {
  'an appended list': (list = [], n) => [...list, noise(n, 1000)],
  'a trimmed window': (list = [], n) => [...list, noise(n, 1000)].slice(-20),
  'a list that grows at the front': (list = [], n) => [noise(n, 1000), ...list],
  'an edited map': (map = files, n) => {
    const { [`file${(n * 7) % 50}`]: moved, ...others } = map
    return { ...others, [`file${(n * 7) % 50}`]: moved.slice(0, 500) + noise(n, 1000) + moved.slice(1500) }
  },
}

it.each(Object.keys(CHANGES))('stores little more than what changed in %s that a node returns whole', async (name) => {
  const journal = new Journal(memoryStore())
  const state = Annotation.Root({ n: Annotation(), value: Annotation() })
  const node = ({ value, n }) => ({ value: CHANGES[name](value, n) })
  const graph = chat(new JournalSaver(journal), state, node)
  let last = await graph.invoke({ n: 0 }, on('t'))
  const first = textSize(await eventsOf(journal, 't'))

  for (let n = 1; n <= 100; n++) last = await graph.invoke({ n }, on('t'))

  expect(textSize(await eventsOf(journal, 't')) - first).toBeLessThan(100 * 1600)
  expect(await valueAt(new JournalSaver(journal), on('t'))).toEqual(last.value)
})

it('does not store the conversation again for each call of a subgraph', async () => {
  const journal = new Journal(memoryStore())
  const graph = chat(new JournalSaver(journal), MessagesAnnotation, oneNode(MessagesAnnotation, echo).compile())
  const sizes = []
  for (let n = 1; n <= 40; n++) {
    await say(graph, noise(n, 1000), on('t'))
    if (n % 20 === 0) sizes.push(textSize(await eventsOf(journal, 't')))
  }
  expect(sizes[1]).toBeLessThan(2.2 * sizes[0])
  expect(sizes[1]).toBeLessThan(40 * 8000)
})

it('stores a text whole when it shares only a little with an earlier one', async () => {
  const journal = new Journal(memoryStore())
  const saver = new JournalSaver(journal)
  const first = await put(saver, on('t'), noise(0, 150) + noise(1, 1000))
  const second = await put(saver, first, noise(0, 150) + noise(2, 1000))
  await put(saver, second, noise(0, 150) + noise(2, 1000) + noise(3, 1000))

  const texts = (await eventsOf(journal, 't')).filter(({ type }) => type === 'LANGGRAPH_TEXT')
  expect(texts.map(({ base }) => base)).toEqual([undefined, undefined, texts[1].threadSequenceNumber])
})

it('gives back every value of a tree of random edits, also after a prune', async () => {
  const edit = fc.record({
    parent: fc.nat(),
    at: fc.nat(),
    cut: fc.nat(400),
    copy: fc.nat(),
    add: fc.string({ unit: 'binary' }),
  })
  const property = fc.asyncProperty(
    fc.array(edit, { maxLength: 30, size: 'max' }),
    fc.boolean(),
    async (edits, isRepetitive) => {
      const journal = new Journal(memoryStore())
      const saver = new JournalSaver(journal)
      const first = isRepetitive ? '😀😁'.repeat(500) : noise(0, 2000)
      const stored = [[await put(saver, on('t'), first), first]]
      for (const { parent, at, cut, copy, add } of edits) {
        const [config, text] = stored.at(-1 - (parent % Math.min(3, stored.length)))
        const [start, from] = [at % (text.length + 1), copy % (text.length + 1)]
        const next = text.slice(0, start) + add + text.slice(from, from + 200) + text.slice(start + cut)
        stored.push([await put(saver, config, next), next])
      }
      await threadOf(journal, 't').pack()
      const fresh = new JournalSaver(journal, { cacheBytes: 1 })
      for (const [config, text] of stored) expect(await valueAt(fresh, config)).toBe(text)
      await saver.prune(['t'], { keep: 5 })
      for (const [config, text] of stored.slice(-5)) expect(await valueAt(fresh, config)).toBe(text)
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 40 })
})

it("stores values over an event's size limit, and changes to them", async () => {
  const journal = new Journal(memoryStore())
  const saver = new JournalSaver(journal)
  const text = noise(1, 17 * 2 ** 20)
  const edited = text.slice(0, 5000) + noise(2, 2 ** 20) + text.slice(6000)
  const first = await put(saver, on('t'), text)
  await put(saver, first, edited)

  const fresh = new JournalSaver(journal)
  expect((await valueAt(fresh, first)) === text).toBe(true)
  expect((await valueAt(fresh, on('t'))) === edited).toBe(true)
  expect(textSize(await eventsOf(journal, 't'))).toBeLessThan(19 * 2 ** 20)
})

it.each([
  ['bytes', Uint8Array.from({ length: 1000 }, (_, n) => n)],
  ['bytes that are text', new TextEncoder().encode('\ufeffHi')],
  ['no bytes', new Uint8Array()],
  ['a map and a set', new Map([['a', new Set([1])]])],
  ['deep nesting', JSON.parse(`${'['.repeat(400)}${']'.repeat(400)}`)],
])('gives back %s', async (_, value) => {
  const journal = new Journal(memoryStore())
  await put(new JournalSaver(journal), on('t'), value)
  expect(await valueAt(new JournalSaver(journal), on('t'))).toEqual(value)
})

it("stores values and metadata only as a graph's own serializer gives them", async () => {
  const journal = new Journal(memoryStore())
  const flip = (bytes) => bytes.map((byte) => ~byte)
  const serde = {
    dumpsTyped: async (value) => ['flipped', flip(Buffer.from(JSON.stringify(value)))],
    loadsTyped: async (_, bytes) => JSON.parse(Buffer.from(flip(bytes))),
  }
  await put(new JournalSaver(journal, { serde }), on('t'), 'secret')

  expect(await valueAt(new JournalSaver(journal, { serde }), on('t'))).toBe('secret')
  expect(JSON.stringify(await eventsOf(journal, 't'))).not.toMatch(/secret|loop/)
})

it('keeps awkward thread ids apart, and lists them newest first', async () => {
  const saver = new JournalSaver(new Journal(memoryStore()))
  const ids = ['x'.repeat(300), 'a\nb', '\ud800', '\ud801', 'sha256:0', '__proto__', 'plain']
  for (const id of ids) await put(saver, on(id), id)

  const listed = await all(saver.list({}))
  expect(listed.map(({ config }) => config.configurable.thread_id)).toEqual(ids.toReversed())
  for (const id of ids) expect(await valueAt(saver, on(id))).toBe(id)
  expect(await all(saver.list({}, { limit: 2 }))).toEqual(listed.slice(0, 2))
})

it("keeps a task's first ordinary write and its last special one", async () => {
  const saver = new JournalSaver(new Journal(memoryStore()))
  const config = await put(saver, on('t'), 0)
  await Promise.all(
    [1, 2].map((n) =>
      saver.putWrites(
        config,
        [
          ['constructor', n],
          ['__interrupt__', n],
        ],
        'task',
      ),
    ),
  )

  expect((await saver.getTuple(config)).pendingWrites).toEqual([
    ['task', '__interrupt__', 2],
    ['task', 'constructor', 1],
  ])
})

it('takes a child as the latest although its clock was behind', async () => {
  const saver = new JournalSaver(new Journal(memoryStore()))
  const early = { ...emptyCheckpoint(), channel_values: { value: 'child' } }
  await saver.put(await put(saver, on('t'), 'parent'), early, {}, { value: 1 })
  expect(await valueAt(saver, on('t'))).toBe('child')
  await saver.prune(['t'])
  expect(await valueAt(saver, on('t'))).toBe('child')
})

it('gives each caller a copy of its own', async () => {
  const saver = new JournalSaver(new Journal(memoryStore()))
  await put(saver, on('t'), [1])
  const before = structuredClone(await saver.get(on('t')))
  const { channel_values, channel_versions } = await saver.get(on('t'))
  channel_values.value.push(2)
  channel_versions.value = 0
  expect(await saver.get(on('t'))).toEqual(before)
})

it('refuses bad options and ids, and stores nothing', async () => {
  const journal = new Journal(memoryStore())
  const saver = new JournalSaver(journal)
  const calls = [
    () => new JournalSaver(memoryStore()),
    () => new JournalSaver(journal, { cache: 1 }),
    () => put(saver, on({ id: 1 }), 0),
    () => put(saver, on('t', { checkpoint_ns: 5 }), 0),
    () => saver.prune('t'),
    () => saver.prune(['t'], { keep: 0 }),
    () => saver.deleteThread(),
  ]
  for (const call of calls) await expect(async () => call()).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' })
  expect(await journal.threads().toArray()).toEqual([])
})

it("reads only a long thread's end to load a trimmed window", async () => {
  const journal = new Journal(memoryStore())
  const saver = new JournalSaver(journal)
  let [config, list] = [on('t'), []]
  for (let n = 0; n < 1500; n++) config = await put(saver, config, (list = CHANGES['a trimmed window'](list, n)))
  let read = 0
  const counting = { '~standard': { version: 1, vendor: 'test', validate: (value) => ({ value, read: read++ }) } }
  const thread = threadOf(journal, 't')
  const { withEvents } = Object.getPrototypeOf(thread)
  thread.withEvents = (events) => withEvents.call(thread, { ...events, LANGGRAPH_TEXT: counting })

  expect(await valueAt(new JournalSaver({ thread: () => thread }), on('t'))).toEqual(list)
  expect(read).toBeGreaterThan(0)
  expect(read).toBeLessThan(300)
})

it('keeps no more memory than it was given, however much it has stored', async () => {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc')
  const heap = () => {
    collect()
    return process.memoryUsage().heapUsed
  }
  const { location, dispose } = await createStorage('sqlite')
  const journal = await openJournal(location)
  const saver = new JournalSaver(journal, { cacheBytes: 2 ** 21 })
  await put(saver, on('first'), 0)
  const before = heap()
  for (let n = 0; n < 200; n++) {
    const list = [noise(n, 200_000)]
    await put(saver, await put(saver, on(n), list), [...list, noise(-n, 500)])
  }

  expect(heap() - before).toBeLessThan(10 * 2 ** 20)
  expect(await valueAt(saver, on(1))).toEqual([noise(1, 200_000), noise(-1, 500)])
  await journal.close()
  await dispose()
})

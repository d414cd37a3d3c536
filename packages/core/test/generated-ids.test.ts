import { Journal, memoryStore } from '@journal/memory'
import { expect, onTestFinished, test, vi } from 'vitest'
import { at, KEY, note, setup, textsOf } from './setup.js'

test('a lone writer commits in one call, and racing writers come to do so too', async () => {
  const { thread, rival, calls } = setup()
  await thread.append([note(0)])
  calls.length = 0
  await thread.append([note(1)])
  expect(calls).toEqual(['append'])
  for (let round = 0; round < 4; round++) {
    await rival.append([note(round)])
    calls.length = 0
    await thread.append([note(round)])
  }
  expect(calls).toEqual(['append'])
})

test('a writer that has raced stops indexing its ids once it is alone again', async () => {
  const { thread, rival, hooks } = setup()
  for (let round = 0; round < 20; round++) for (const writer of [thread, rival]) await writer.append([note(round)])
  const entries = []
  hooks.append = (proceed, { frames }) => (entries.push(frames[0].ids.length), proceed())
  for (let round = 0; round < 20; round++) await thread.append([note(round)])
  expect([entries[0], entries.at(-1)]).toEqual([1, 0])
})

test('an id that a writer is about to generate can be taken first, and is then not generated', async () => {
  const { thread } = setup()
  const [{ eventId }] = (await thread.append([note('a')])).events
  await thread.append([note('foreseen', { eventId: eventId.replace(/1$/, '3') })])
  await thread.append([note('b')])
  const { events } = await thread.read().toArray()
  expect(new Set(events.map((event) => event.eventId)).size).toBe(3)
})

test('the same event sent twice within a millisecond is a duplicate the second time', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => void vi.useRealTimers())
  const { thread } = setup()
  const event = note('a', { eventId: 'own' })
  await thread.append([event])
  expect(await thread.append([event])).toMatchObject({ cursor: at(1, 1), duplicates: 1 })
})

test.each([
  ['events', (name) => [[note(name)]], ['a', 'b']],
  ['marks', (name) => [[], { setMarks: { [name]: true } }], []],
])('two clones of a process that write %s with the same token are both stored', async (_, write, texts) => {
  const store = memoryStore()
  const first = new Journal(store).thread(KEY)
  await first.append([], { setMarks: { start: true } })
  // What the first clone did, as the second would have sent it: the same tokens, with its own content.
  let isFirstTry = true
  const append = (request) => {
    const asClone = JSON.parse(JSON.stringify(request).replace(/\\"b\\"/, '\\"a\\"'))
    if (asClone.header) asClone.header = asClone.header.replaceAll(JSON.parse(request.header).write, 'otherclock0')
    if (isFirstTry) void store.append(asClone, 1000)
    isFirstTry = false
    return store.append(request, 1000)
  }
  await new Journal({ ...store, append }).thread(KEY).append(...write('b'))
  expect(await textsOf(first)).toEqual(texts)
  if (texts.length === 0) expect((await first.marks()).marks).toEqual({ start: true, a: true, b: true })
})

test('two clones that draw the same random bytes still make different tokens', async () => {
  const random = vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes: any) => bytes.fill(7))
  onTestFinished(() => random.mockRestore())
  const tokens = []
  for (const clone of ['a', 'b']) {
    tokens.push((await import(`${new URL('../dist/format/tokens.js', import.meta.url).href}?${clone}`)).randomText())
  }
  expect(tokens[0]).not.toBe(tokens[1])
})

test.each([
  ['in order', (events) => events.filter((_, index) => index % 100 !== 0), 30],
  ['out of order', (events) => events.map((_, index) => events[(index * 37) % events.length]), 3000],
])('generated ids that a replace moves %s are still found, and still taken', async (_, rearrange, mostEntries) => {
  const { thread, hooks } = setup()
  await thread.append([note('first')])
  const { events, cursor } = await thread.append(Array.from({ length: 3000 }, (_, index) => note(index)))
  const kept = rearrange(events)
  const entries = []
  hooks.stage = (proceed, { frames }) => (entries.push(...frames.flatMap(({ ids }) => ids)), proceed())
  await thread.replace(kept, { expected: cursor })
  expect(entries.length).toBeLessThanOrEqual(mostEntries)
  expect(new Set(entries).size).toBe(entries.length)

  const places = new Map(kept.map(({ eventId }, index) => [eventId, index + 1]))
  const ids = events.map(({ eventId }) => eventId)
  for (const isPacked of [false, true]) {
    if (isPacked) await thread.pack()
    expect((await thread.read().toArray()).events.map(({ eventId }) => eventId)).toEqual([...places.keys()])
    const found = await thread.find(ids)
    expect(found.map((event) => event?.threadSequenceNumber)).toEqual(ids.map((id) => places.get(id)))
    expect(await thread.append(kept)).toMatchObject({ duplicates: kept.length })
  }
  expect(await thread.append(events)).toMatchObject({ duplicates: kept.length, cursor: at(2, events.length) })
})

import { Journal, memoryStore, StoreUnavailableError } from '@journal/memory'
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { at, failureOf, KEY, loseReply, never, note, setup, textsOf } from './setup.js'

const framesIn = (store, key = KEY) => store.read({ key, after: 0, through: 1e9, maxBytes: 1e9 }).frames
const sizeOf = (frames) => frames.reduce((sum, { text }) => sum + text.length, 0)
const dump = async (thread) => JSON.stringify((await thread.read().toArray()).events)
const delta = (index) => ({ type: 'TEXT_DELTA', messageId: 'msg-0123456789', text: ` w${index % 90}` })

async function appendSingly(thread, count, eventOf: any = delta) {
  const events = []
  for (let index = 0; index < count; index++) events.push(...(await thread.append([eventOf(index)])).events)
  return events
}

const value = fc.oneof(
  fc.jsonValue({ maxDepth: 3 }),
  fc.constantFrom('\ud83d', '\ude00', '\0\r\n"\\', '', 0, -1, 2 ** 53 - 1, -(2 ** 49), 0.5, null, true),
  fc.integer(),
)
const keys = fc.constantFrom('a', 'b', '1', '', '__proto__', 'constructor')
const fields = fc.oneof(
  fc.record({ text: value }),
  fc.record({ delta: fc.record({ index: fc.integer(), text: fc.string({ unit: 'binary' }) }) }),
  fc.array(fc.tuple(keys, value), { maxLength: 2 }).map(Object.fromEntries),
)
const event = fc.record({
  type: fc.constantFrom('A', 'B'),
  fields,
  hasId: fc.boolean(),
  version: fc.constantFrom(undefined, '2.0'),
})

test('packing any events, any number of times, changes nothing that a reader sees', async () => {
  const commits = fc.array(fc.tuple(fc.array(event, { minLength: 1, maxLength: 4 }), fc.nat(9)), { maxLength: 40 })
  const property = fc.asyncProperty(commits, async (steps) => {
    const store = memoryStore()
    const [thread, rival] = [new Journal(store).thread(KEY), new Journal(store).thread(KEY)]
    const written = []
    for (const [given, dice] of steps) {
      const events = given.map(({ type, fields, hasId, version }, index) => ({
        ...fields,
        type,
        version,
        eventId: hasId ? `id-${written.length + index}` : undefined,
      }))
      written.push(...(await (dice % 2 ? rival : thread).append(events)).events)
      if (dice === 0) await thread.pack()
    }
    await thread.pack()
    expect(await dump(thread)).toBe(JSON.stringify(written))
    expect(await rival.find(written.map(({ eventId }) => eventId))).toEqual(written)
    expect((await rival.append(written)).duplicates).toBe(written.length)
    const json = []
    for await (const batch of thread.read({ withJson: true })) json.push(...batch.json)
    expect(`[${json.join()}]`).toBe(JSON.stringify(written))
  })
  await fc.assert(property, { seed: 1, numRuns: 100 })
})

test('a large commit of any events reads back the same, as values and as JSON, also after a race and a pack', async () => {
  const runs = fc.array(fc.tuple(event, fc.array(value, { minLength: 1, maxLength: 60 })), {
    minLength: 1,
    maxLength: 5,
  })
  const property = fc.asyncProperty(fc.array(runs, { minLength: 1, maxLength: 5 }), async (commits) => {
    const store = memoryStore()
    const threads = [new Journal(store).thread(KEY), new Journal(store).thread(KEY)]
    const written = []
    for (const [turn, commit] of commits.entries()) {
      const events = commit
        .flatMap(([each, values]) => values.map((varying) => ({ ...each, varying })))
        .map(({ type, fields, hasId, version, varying }, index) => {
          return { ...fields, type, varying, version, eventId: hasId ? `"id-${written.length + index}` : undefined }
        })
      written.push(...(await threads[turn % 2].append(events)).events)
    }
    for (const thread of threads) {
      const json = []
      for await (const batch of thread.read({ withJson: true })) json.push(...batch.json)
      expect(json).toEqual(written.map((each) => JSON.stringify(each)))
      expect(await dump(thread)).toBe(JSON.stringify(written))
      expect(await thread.find(written.map(({ eventId }) => eventId))).toEqual(written)
      await thread.pack()
    }
  })
  await fc.assert(property, { seed: 22, numRuns: 60 })
})

test('a large commit of similar events is stored as columns, and a lost reply to it is settled', async () => {
  const { store, thread, once } = setup()
  once('append', loseReply())
  const events = Array.from({ length: 100 }, (_, index) => delta(index))
  await thread.append(events)
  expect(await textsOf(thread)).toEqual(events.map(({ text }) => text))
  expect(sizeOf(framesIn(store))).toBeLessThan(JSON.stringify(events).length / 5)
})

test.each([
  ['ours', delta],
  ['nested', (index) => ({ type: 'content_block_delta', index: 0, delta: { type: 'text', text: ` w${index % 90}` } })],
  ['counted', (index) => ({ type: 'output_text.delta', sequence_number: index, delta: ` w${index % 90}` })],
])('a run of similar events (%s) takes little more than its text, which stays whole', async (_, eventOf) => {
  const { thread, store } = setup()
  await appendSingly(thread, 300, eventOf)
  expect(await thread.pack()).toEqual({ packed: true, count: 300 })
  expect(sizeOf(framesIn(store))).toBeLessThan(300 * 9)
  expect(framesIn(store)[0].text).toContain(' w0 w1 w2 w3')
  expect(await thread.pack()).toEqual({ packed: true, count: 0 })
})

test('small commits are packed soon after they stop, with no call, and the thread does not look active', async () => {
  const { thread, store } = setup()
  const written = await appendSingly(thread, 100)
  const before = await thread.describe()
  const waiting = thread.observe({ after: before.head }).next()
  await vi.waitFor(() => expect(framesIn(store)).toHaveLength(1), 20_000)
  expect(await thread.describe()).toEqual(before)
  expect((await thread.read({ after: at(1, 40), through: 41 }).toArray()).events).toEqual([written[40]])
  const { events } = await thread.append([note('next')], { expected: before.head })
  expect((await waiting).value.events).toEqual(events)
})

test.each([
  ['at once while they are on time', 0, 1],
  ['within two seconds while they are late', 30, 0],
])('beside a crowd of publishers, a finished thread is packed %s', async (_, lagMs, early) => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.unstubAllGlobals().useRealTimers())
  const onTime = setTimeout
  vi.stubGlobal('setTimeout', (run, ms) => onTime(run, ms + lagMs))
  const { journal, thread, count } = setup()
  const publishers = Array.from({ length: 50 }, (_, n) => journal.thread({ ...KEY, threadId: `t${n}` }).publisher())
  async function stream(ms) {
    for (let left = ms; left > 0; left -= 20) {
      for (const publisher of publishers) await publisher.publish(note(left))
      await vi.advanceTimersByTimeAsync(20)
    }
  }
  await stream(600)
  const work = async () => (await thread.lease('work')).release([note(1), note(2)])
  await work()
  await stream(1500)
  expect(count('repack')).toBe(early)
  await work()
  await stream(800)
  expect(count('repack')).toBe(early + 1)
  const closed = journal.close()
  await vi.advanceTimersByTimeAsync(1000)
  await closed
})

test('close finishes what is due, and the next writer packs what was left', async () => {
  const { store, journal, thread } = setup()
  await appendSingly(new Journal({ ...store, repack: undefined }).thread(KEY), 200)
  expect(framesIn(store)).toHaveLength(200)
  await thread.append([note('one more')])
  await journal.close()
  expect(framesIn(store)).toHaveLength(1)
})

test('what a frozen process left is packed as soon as the next holder of a lease starts', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const { store, thread } = setup()
  await appendSingly(new Journal({ ...store, repack: undefined }).thread(KEY), 200)
  const lease = await thread.lease('run')
  await thread.append([delta(0)], lease.conditions)
  await vi.advanceTimersByTimeAsync(20)
  expect(framesIn(store)[0].count).toBeGreaterThanOrEqual(200)
  vi.useRealTimers()
})

test('large commits are left as they are until small ones pile up after them', async () => {
  const { store, journal, thread, other, rival } = setup()
  const bulk = Array.from({ length: 100 }, (_, index) => delta(index))
  for (const events of [bulk, bulk, [note('a')]]) await thread.append(events)
  await journal.close()
  expect(framesIn(store)).toHaveLength(3)
  await rival.append(bulk)
  await appendSingly(rival, 64)
  await other.close()
  expect(framesIn(store)).toHaveLength(1)
})

test('close does not wait for a store that has stopped answering', async () => {
  const { journal, thread, hooks } = setup({ timeoutMs: 200 })
  await appendSingly(thread, 100)
  hooks.repack = never
  await journal.close()
  expect(thread.closed.aborted).toBe(true)
})

test('a store that cannot pack says so', async () => {
  const thread = new Journal({ ...memoryStore(), repack: undefined }).thread(KEY)
  await appendSingly(thread, 3)
  expect(await thread.pack()).toEqual({ packed: false, count: 0 })
})

test('packing after each answer writes each event a bounded number of times, into few frames', async () => {
  const { thread, store, hooks } = setup()
  let rewritten = 0
  hooks.repack = (proceed, { frames }) => ((rewritten += frames[0].count), proceed())
  for (let answer = 0; answer < 100; answer++) {
    await appendSingly(thread, 20)
    await thread.pack()
  }
  expect(rewritten).toBeLessThan(9 * 2000)
  expect(framesIn(store).length).toBeLessThan(20)
})

test('racing packers, writers and readers all see the same events', async () => {
  const { thread, rival, hooks } = setup()
  hooks.repack = hooks.read = async (proceed) => (await new Promise(setImmediate), proceed())
  const written = await appendSingly(thread, 50)
  for (let round = 0; round < 20; round++) {
    const [more, read] = await Promise.all([appendSingly(rival, 30), dump(thread), thread.pack(), rival.pack()])
    written.push(...more)
    expect(JSON.stringify(written).startsWith(read.slice(0, -1))).toBe(true)
  }
  expect(await dump(thread)).toBe(JSON.stringify(written))
})

test('a pack that a replace overtakes changes nothing', async () => {
  const { thread, rival, once } = setup()
  await appendSingly(thread, 3)
  once('repack', async (proceed) => (await rival.replace([1, 2, 3].map(note), { expected: at(1, 3) }), proceed()))
  expect((await thread.pack()).count).toBe(0)
  expect(await textsOf(thread)).toEqual([1, 2, 3])
})

test.each([{}, { eventId: 'own' }])('a lost reply is settled after its event was packed (%j)', async (id) => {
  const { thread, rival, once } = setup()
  await appendSingly(thread, 3)
  once(
    'append',
    loseReply(() => rival.pack()),
  )
  expect(await thread.append([note('b', id)])).toMatchObject({ cursor: at(1, 4), duplicates: 0 })
  expect(await thread.head()).toEqual(at(1, 4))
})

test('damage is left as it is, and what lies around it is packed', async () => {
  const { thread, store } = setup()
  await appendSingly(thread, 3)
  await store.append({
    key: KEY,
    condition: { generation: 1 },
    frames: [{ count: 1, text: '[2,"x', ids: [] }],
    time: 1,
  })
  await appendSingly(thread, 3)
  await thread.pack()
  expect(framesIn(store).map(({ count }) => count)).toEqual([3, 1, 3])
  expect(await failureOf(thread.read().toArray())).toMatchObject({ code: 'CORRUPT_EVENT', cursor: at(1, 4) })
})

test('any edit of a packed frame gives events in their positions, or a typed error', async () => {
  const { thread, hooks } = setup()
  await appendSingly(thread, 20, (index) => (index % 7 ? delta(index) : note(index, { eventId: `id${index}` })))
  await thread.pack()
  const junk = fc.string({ unit: fc.constantFrom(...'[]{}",\n0 9|:=*'.split('')), maxLength: 4 })
  const property = fc.asyncProperty(fc.nat(450), fc.nat(10), junk, async (offset, length, insert) => {
    hooks.read = (proceed) => {
      const { state, frames } = proceed()
      const edit = (text) => text.slice(0, offset) + insert + text.slice(offset + length)
      return { state, frames: frames.map((frame) => ({ ...frame, text: edit(frame.text) })) }
    }
    const result: any = await thread
      .read()
      .toArray()
      .catch((error) => error)
    if (result instanceof Error) expect(['CORRUPT_EVENT', 'SCHEMA_MISMATCH']).toContain((result as any).code)
    else expect(result.events).toHaveLength(20)
  })
  await fc.assert(property, { seed: 1, numRuns: 1000 })
})

test('large events are passed over, and a batch of packed ones stays about 1 MiB', async () => {
  const { thread, store } = setup()
  await appendSingly(thread, 4, (index) => note(index % 2 ? 'small' : 'x'.repeat(2 ** 21)))
  await appendSingly(thread, 400, () => note('y'.repeat(10_000)))
  const before = await dump(thread)
  await thread.pack()
  expect(sizeOf(framesIn(store).slice(3))).toBeLessThan(300_000)
  expect(await dump(thread)).toBe(before)
  for await (const { events } of thread.read({ after: at(1, 4) })) expect(events.length).toBeLessThan(140)
})

test('a pack that fails in the background is reported', async () => {
  const warnings = []
  const { journal, thread, hooks } = setup({ onWarning: (warning) => warnings.push(warning) })
  hooks.repack = () => Promise.reject(new StoreUnavailableError('The disk is full.'))
  await appendSingly(thread, 100)
  await journal.close()
  expect(warnings).toMatchObject([{ code: 'JOURNAL_PACKING_FAILED', message: expect.stringContaining('disk is full') }])
})

test('a lost reply is settled after packing, also if the write began with a copy of a generated id', async () => {
  const { thread, rival, once } = setup()
  const copy = note('copy', { eventId: 'abcdefghijklmnop-7.0' })
  once(
    'append',
    loseReply(() => rival.pack()),
  )
  expect(await thread.append([copy, note('own')])).toMatchObject({ cursor: at(1, 2), duplicates: 0 })
  expect(await textsOf(thread)).toEqual(['copy', 'own'])
})

test.each([
  ['an id', [note('a', { eventId: 'undefined.-1' })]],
  ['a type', [{ type: 'A' }, { type: 'A' }, JSON.parse('{"type":"{4:type}A","__proto__":1}')]],
])("%s that looks like the packer's own text is kept", async (_, given) => {
  const { thread } = setup()
  const { events } = await thread.append(given)
  await thread.pack()
  expect(await dump(thread)).toBe(JSON.stringify(events))
})

test('a thread of events that are too large to pack is not read again after each', async () => {
  const { journal, thread, count } = setup()
  await appendSingly(thread, 70, () => note('x'.repeat(140_000)))
  await journal.close()
  expect(count('read')).toBe(0)
})

import { Journal, memoryStore } from '@journal/memory'
import { expect, onTestFinished, test, vi } from 'vitest'
import { at, failureOf, KEY, loseReply, note, setup, textsOf } from './setup.js'

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const framesIn = (store) => store.read({ key: KEY, after: 0, through: 1e9, maxBytes: 1e9 }).frames
const copies = (count) => times(count, (index) => note(index, { eventId: `abcdefghijklmnop_${index + 1}` }))

test.each([1, 40])('a schema that changes its input does not change what is stored (%i events)', async (count) => {
  function validate(value) {
    delete value.more.extra
    value.text = BigInt(value.text)
    return { value }
  }
  const { thread, rival } = setup({ events: { NOTE: { '~standard': { version: 1, vendor: 'test', validate } } } })
  const events = times(count, (index) => note(index, { more: { extra: true } }))
  await thread.append(events)
  expect((await rival.read().toArray()).events).toMatchObject(events)
})

test('a field of Object.prototype is not stored in the events that lack it', async () => {
  const { thread } = setup()
  const events = times(60, (index) => (index % 2 ? note(index) : note(index, { role: 'user' })))
  Object.assign(Object.prototype, { role: 'admin' })
  try {
    await thread.append(events)
    await thread.pack()
  } finally {
    delete (Object.prototype as any).role
  }
  expect((await thread.read().toArray()).events.map(({ role }) => role)).toEqual(events.map(({ role }) => role))
})

test.each([false, true])("a rival's copy of the same events is not taken for one's own (packed: %s)", async (packs) => {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => void vi.useRealTimers())
  const { thread, rival, once } = setup()
  once('append', async (proceed) => {
    await rival.append([...copies(500), note('theirs')])
    if (packs) await rival.pack()
    return proceed()
  })
  const { duplicates } = await thread.append([...copies(500), note('mine')])
  expect((await textsOf(thread)).slice(500)).toEqual(['theirs', 'mine'])
  expect(duplicates).toBe(500)
})

test.each(['abcdefghijklmnop_1', 'abcdefghijklmnop-7.0'])(
  'a lost reply is settled if a commit of several frames begins with a copy of the id %s',
  async (eventId) => {
    const { thread, once } = setup()
    once('append', loseReply())
    const events = [note('copy', { eventId }), ...times(600, note)]
    expect(await thread.append(events)).toMatchObject({ cursor: at(1, 601), duplicates: 0 })
  },
)

test('frames of events that are full of long numbers stay small', async () => {
  const { thread, store } = setup()
  await thread.append(times(100, (row) => ({ type: 'VECTOR', values: times(384, (at) => Math.sin(row * 384 + at)) })))
  expect(Math.max(...framesIn(store).map(({ text }) => text.length))).toBeLessThan(100_000)
})

test('a packed frame of events that are full of escapes stays small', async () => {
  const { thread, store } = setup()
  for (let turn = 0; turn < 6; turn++) await thread.append(times(40, (index) => note('\u0001'.repeat(500) + index)))
  await thread.pack()
  expect(Math.max(...framesIn(store).map(({ text }) => text.length))).toBeLessThan(300_000)
})

test.each([
  ['escapes', note('\u0001'.repeat(300))],
  ['whole numbers', note(times(300, () => -(2 ** 31)))],
  ['fractions', note(times(300, () => -0.0000012345678901234567))],
])('the limits are exact for an event of %s', async (_, event) => {
  const size = JSON.stringify(event).length
  const append = (limits) => new Journal(memoryStore(), { limits }).thread(KEY).append(times(40, () => event))
  await append({ maxEventBytes: size, maxAppendBytes: size * 40 })
  expect((await failureOf(append({ maxEventBytes: size - 1 }))).code).toBe('LIMIT_EXCEEDED')
  expect((await failureOf(append({ maxAppendBytes: size * 40 - 1 }))).code).toBe('LIMIT_EXCEEDED')
})

test('long versions count towards the limit of an append', async () => {
  const { thread } = setup({ limits: { maxAppendBytes: 1000 } })
  expect((await failureOf(thread.append([{ type: 'A', version: '\u0001'.repeat(200) }]))).code).toBe('LIMIT_EXCEEDED')
})

import { expect, test } from 'vitest'
import { at, failureOf, never, note, setup, textsOf } from './setup.js'

const schemaOf = (validate) => ({ '~standard': { version: 1, vendor: 'test', validate } })
const hangsOnStuck = { NOTE: schemaOf((value) => (value.text === 'stuck' ? never() : { value })) }

test('a schema that never answers fails only its own call', async () => {
  const { thread } = setup({ timeoutMs: 100, events: hangsOnStuck })
  const [stuck] = await Promise.all([failureOf(thread.append([note('stuck')])), thread.append([note('a')])])
  expect(stuck.code).toBe('STORE_UNAVAILABLE')
  expect(await textsOf(thread)).toEqual(['a'])
})

test('aborting a call frees the thread from its schema', async () => {
  const { thread } = setup({ timeoutMs: 2 ** 30, events: hangsOnStuck })
  const stuck = failureOf(thread.append([note('stuck')], { signal: AbortSignal.timeout(10) }))
  expect((await thread.append([note('a')])).cursor).toEqual(at(1, 1))
  expect((await stuck).name).toBe('TimeoutError')
})

test('an asynchronous schema that gives no result refuses the event', async () => {
  const { thread } = setup({ events: { NOTE: schemaOf(async () => {}) } })
  expect((await failureOf(thread.append([note('a')]))).code).toBe('INVALID_EVENT')
})

test.each([
  ['a promise', async (event) => event],
  ['nothing', () => {}],
  ['a Date', () => ({ at: new Date() })],
])('an upcast that returns %s fails the read instead of changing the event', async (_, upcast) => {
  const { thread, rival } = setup({
    events: { NOTE: { schema: schemaOf((value) => ({ value })), version: '2', upcast } },
  })
  await rival.append([note('a')])
  expect(await failureOf(textsOf(thread))).toMatchObject({ code: 'CORRUPT_EVENT', cursor: at(1, 1) })
})

test("an upcast's results share nothing", async () => {
  const defaults = { tags: [] }
  const NOTE = { schema: schemaOf((value) => ({ value })), version: '2', upcast: () => defaults }
  const { thread, rival } = setup({ events: { NOTE } })
  await rival.append([note('a')])
  ;(await thread.read().toArray()).events[0].tags.push('changed')
  expect((await thread.read().toArray()).events[0].tags).toEqual([])
})

test('an onCaughtUp that rejects ends its observer with that error', async () => {
  const { thread } = setup()
  const error = new Error('callback')
  expect(await failureOf(thread.observe({ onCaughtUp: () => Promise.reject(error) }).next())).toBe(error)
})

test('an abort stops a projection within a batch', async () => {
  const { thread } = setup()
  await thread.append([note('a'), note('b')])
  const controller = new AbortController()
  expect(
    await failureOf(thread.project(() => controller.abort('stop'), undefined, { signal: controller.signal })),
  ).toBe('stop')
})

test('an abort ends readers that wait for a schema', async () => {
  const controller = new AbortController()
  const { signal } = controller
  let waiting = 0
  const NOTE = schemaOf(() => (++waiting === 2 && setTimeout(() => controller.abort('stop')), never()))
  const { thread, rival } = setup({ events: { NOTE } })
  let observing!: Promise<unknown>
  await new Promise((onCaughtUp) => (observing = failureOf(thread.observe({ onCaughtUp, signal }).next())))
  await rival.append([note('a')])
  expect(await failureOf(textsOf(thread, { signal }))).toBe('stop')
  expect(await observing).toBe('stop')
})

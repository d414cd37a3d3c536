import { withFaults } from '@journal/conformance'
import { Journal, memoryStore } from '@journal/memory'
import { expect, test, vi } from 'vitest'
import { createWorld, DAY, finish, refusal } from './world.ts'

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)))

async function countingWorld(options?) {
  const store = memoryStore()
  const world = await createWorld([new Journal(store)], options)
  async function eventsReadBy(work) {
    const reads = vi.spyOn(store, 'read')
    await work()
    const pages = await Promise.all(reads.mock.results.map(({ value }) => value))
    reads.mockRestore()
    return pages.flatMap(({ frames }) => frames).reduce((sum, { count }) => sum + count, 0)
  }
  async function exchange(rounds) {
    for (let round = 0; round < rounds; round++) {
      await times(20, () => world.send(crypto.randomUUID()))
      await times(20, async (owner) => finish(world.workflow, await world.claim(`${owner}`)))
    }
  }
  return { ...world, eventsReadBy, exchange }
}

test('a cold claim reads a bounded tail, however many messages have finished', async () => {
  const { exchange, send, claim, open, eventsReadBy } = await countingWorld()
  await exchange(100)
  await send('last')
  expect(await eventsReadBy(() => claim('cold', {}, open()))).toBeLessThan(500)
})

test('working through a packed backlog does not read a frame for each message', async () => {
  const { workflow, send, claim, thread, eventsReadBy } = await countingWorld()
  for (let index = 0; index < 300; index++) await send(`${index}`)
  expect((await thread.pack()).packed).toBe(true)
  async function workThrough() {
    for (let index = 0; index < 300; index++) {
      const held = await claim()
      await workflow.present(held)
      await workflow.acknowledge(held, { reply: { payload: {} } })
    }
  }
  expect(await eventsReadBy(workThrough)).toBeLessThan(20_000)
})

test('changing a claimed payload does not change the next delivery', async () => {
  const { workflow, send, claim } = await createWorld()
  await send('1')
  const held = await claim()
  held.message.payload.key = 'changed'
  await workflow.release(held)
  expect((await claim()).message.payload).toEqual({ key: '1' })
})

test('a process that starts from a snapshot decides as one that saw everything', async () => {
  const receipt = {
    projectId: 'p',
    workflowId: 'w',
    participantId: 'a',
    meter: 'x',
    modelId: 'm',
    measurements: { requests: 1 },
  }
  const rateCards = [{ id: 'c', version: '1', meter: 'x', unit: 'USD', models: { m: { requests: '0.1' } } }]
  const world = await countingWorld({ usageReceipts: (receiptId) => ({ ...receipt, receiptId }), rateCards })
  const { workflow, send, claim, open, note, eventsReadBy } = world
  await Promise.all([send('1', { conversationId: 'c' }), send('2', { conversationId: 'c' }), send('3')])
  const held = await claim()
  await workflow.present(held)
  await workflow.recordUsage({ participantId: 'a', receiptId: '1' })
  await times(1000, (index) => note('a', `${index}`))
  const cold = open({ rateCards: [] })
  expect(await eventsReadBy(() => cold.participants())).toBeLessThan(1000)
  expect(await cold.participants()).toEqual(await workflow.participants())
  expect([await claim('one', {}, cold), (await claim('two', {}, cold)).message.payload]).toEqual([held, { key: '3' }])
  await cold.acknowledge(held)
  await cold.recordUsage({ participantId: 'a', receiptId: '2' })
  expect((await cold.usageTotals()).meters[0].amount).toBe('0.2')
})

test("a participant's history reads its own part of the workflow", async () => {
  const { workflow, note, eventsReadBy, open } = await countingWorld()
  await times(6000, (index) => note('a', `${index}`))
  await note('b', 'rare')
  const page = { events: [{ type: 'PARTICIPANT_JOINED' }, { eventId: 'rare' }], hasMore: false }
  const replay = async (on) => expect(await on.replay({ participantId: 'b' })).toMatchObject(page)
  expect(await eventsReadBy(() => replay(workflow))).toBeLessThan(600)
  expect(await eventsReadBy(() => replay(open()))).toBeLessThan(2000)
})

test('a history in more stretches than are indexed is still whole, in pages and subscriptions', async () => {
  const { workflow, note } = await createWorld()
  const isRare = (index) => index % 40 === 0 || index % 97 === 0
  await times(8000, (index) => note(isRare(index) ? 'b' : 'a', `${index}`))
  const expected = Array.from({ length: 8000 }, (_, index) => `${index}`).filter(isRare)
  const [paged, followed] = [[], []]
  for (let page = { hasMore: true }; page.hasMore; paged.push(...page.events))
    page = await workflow.replay({ participantId: 'b', after: page.cursor })
  for await (const event of workflow.subscribe({ participantId: 'b', maxEvents: paged.length })) followed.push(event)
  expect([paged.slice(1).map(({ eventId }) => eventId), followed]).toEqual([expected, paged])
})

test('a crowd of subscribers catches up on one read, and each has its own copy', async () => {
  const { workflow, note, eventsReadBy } = await countingWorld()
  await times(600, (index) => note('a', `${index}`, { data: { readers: 0 } }))
  const readers = new Set()
  async function catchUp() {
    for await (const { data } of workflow.subscribe({ maxEvents: 603 })) if (data) readers.add(++data.readers)
  }
  expect(await eventsReadBy(() => times(30, catchUp))).toBeLessThan(3 * 600)
  expect([...readers]).toEqual([1])
})

test('a sweep looks only at what is due', async () => {
  const { workflow, put, clock, open } = await createWorld(undefined, { retentionDays: 10 })
  const other = open({}, 'other')
  await Promise.all([workflow.workflows.sweep(), other.join('a')])
  await Promise.all([times(20, (index) => put(`${index}`)), put('m', {}, other)])
  const sweepAfter = (ms) => ((clock.now += ms), workflow.workflows.sweep())
  expect(await sweepAfter(0)).toEqual({ examined: 0, removed: 0 })
  expect(await sweepAfter(DAY)).toEqual({ examined: 21, removed: 0 })
  await other.delete()
  expect(await sweepAfter(0)).toEqual({ examined: 1, removed: 1 })
  expect(await sweepAfter(DAY)).toEqual({ examined: 0, removed: 0 })
  expect(await sweepAfter(8 * DAY)).toEqual({ examined: 20, removed: 20 })
})

test('a sweep lists a project once for all of its deleted workflows', async () => {
  const store = memoryStore()
  const { workflow, put, open } = await createWorld([new Journal(store)])
  await workflow.workflows.sweep()
  await times(20, async (index) => {
    const other = open({}, `other ${index}`)
    await other.join('a')
    await put('m', {}, other)
    await other.delete()
  })
  const list = vi.spyOn(store, 'list')
  expect(await workflow.workflows.sweep()).toEqual({ examined: 20, removed: 20 })
  expect(list.mock.calls.length).toBeLessThan(5)
})

test('a sweep drops what is done from the day, though it books something else for the same day', async () => {
  const { workflow, journal, send, clock } = await createWorld()
  clock.now = Math.ceil(clock.now / DAY) * DAY
  await send('waits', { ttlMs: DAY / 2 })
  clock.now += DAY / 4
  await workflow.workflows.sweep()
  const day = { sessionId: 'days', threadId: String(Math.floor(clock.now / DAY)) }
  const { events } = await journal.namespace('journal.workflow.agenda').thread(day).read().toArray()
  expect(events.filter(({ booking }) => booking.at < clock.now)).toEqual([])
  expect(events.length).toBeGreaterThan(0)
})

test('a full inbox refuses only its own senders, until some of it lapses', async () => {
  const { send, clock } = await createWorld()
  await times(10_000, (index) => send(`${index}`, index === 5000 ? { ttlMs: 1 } : {}))
  await refusal(send('more'), 'LIMIT_EXCEEDED')
  await send('back', { from: 'b', to: 'a' })
  clock.now++
  expect((await send('more')).isDuplicate).toBe(false)
})

test('a worker whose reply meets a full inbox waits for room, and does not work again', async () => {
  const { workflow, send, claim, statusOf } = await createWorld()
  await times(10_000, (index) => send(`${index}`))
  const task = await send('task', { from: 'b', to: 'a', maxAttempts: 1 })
  const [handle, onError] = [vi.fn(() => ({ reply: { payload: {} } })), vi.fn()]
  const working = workflow.work({ participantId: 'a', handle, onError })
  await vi.waitUntil(() => onError.mock.calls.length > 0, { timeout: 20_000 })
  await finish(workflow, await claim())
  await expect.poll(() => statusOf(task), { timeout: 20_000 }).toBe('acknowledged')
  await workflow.end('a', 'completed')
  await working
  expect(handle).toHaveBeenCalledOnce()
})

test('sixteen writers take at most three times the round trips a message of one', async () => {
  async function roundTrips(writers) {
    const choose = vi.fn()
    const store = withFaults(memoryStore(), { choose })
    const { open, send, claim } = await createWorld(await times(writers, () => new Journal(store)))
    await times(writers, async (owner) => {
      const process = open()
      for (let count = 0; count < 10; count++) {
        await send(`${owner} ${count}`, {}, process)
        await finish(process, await claim(`${owner}`, {}, process))
      }
    })
    return choose.mock.calls.length / writers
  }
  expect(await roundTrips(16)).toBeLessThanOrEqual(3 * (await roundTrips(1)))
})

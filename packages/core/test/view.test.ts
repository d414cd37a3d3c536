import { Journal, memoryStore, ReadOnlyError } from '@journal/memory'
import { expect, onTestFinished, test, vi } from 'vitest'
import * as z from 'zod'
import { failureOf, KEY, loseReply, setup } from './setup.js'
import { put, puts, table } from './table-view.js'

const plain = ({ state }) => ({ count: state.count, rows: [...state.rows] })
const folded = async (thread) => plain(await thread.project(table().reduce, table().initial()))
const viewed = async (thread, definition = table()) => plain(await thread.view(definition).refresh())

async function snapshots(journal) {
  const records = await journal.maintenance().list().toArray()
  return records.filter(({ namespace, live }) => live && namespace !== '')
}

async function saved(events = puts(10)) {
  const context = setup()
  await context.thread.append(events)
  await context.thread.view(table()).save()
  return context
}

function warnings() {
  const spy = vi.spyOn(process, 'emitWarning').mockImplementation(() => {})
  onTestFinished(() => spy.mockRestore())
  return spy.mock.calls
}

test('a view folds only the events after its snapshot', async () => {
  const { thread, rival } = await saved()
  await thread.append([put('k3', 'new')])
  const definition = table()
  expect(await viewed(rival, definition)).toEqual(await folded(thread))
  expect(definition.reduce.calls).toBe(1)
})

test('a load with a long tail saves by itself, and close waits for that', async () => {
  const { journal, thread, rival } = setup()
  await thread.append(puts(300))
  await viewed(thread)
  await journal.close()
  const definition = table()
  expect((await viewed(rival, definition)).count).toBe(300)
  expect(definition.reduce.calls).toBe(0)
})

test('close keeps its bound while a save waits for a long backlog to be packed', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const { journal, thread, hooks } = setup({ timeoutMs: 1000 })
  hooks.repack = (proceed) => new Promise((resolve) => setTimeout(resolve, 400)).then(proceed)
  await thread.append(puts(20_000))
  await (await thread.lease('run')).release()
  void thread.view(table()).save()
  const closed = vi.fn()
  void journal.close().then(closed)
  await vi.advanceTimersByTimeAsync(2000)
  const wasClosed = closed.mock.calls.length > 0
  await vi.advanceTimersByTimeAsync(10_000)
  expect(wasClosed).toBe(true)
})

test('a short load writes nothing', async () => {
  const { thread, calls } = setup()
  await thread.append(puts(10))
  calls.length = 0
  await viewed(thread)
  expect(calls).toEqual(['head', 'read'])
})

test('a save appends only what changed, also when the reducer changes rows in place', async () => {
  const { journal, thread } = await saved()
  await thread.append([put('k3', 'new'), put('k10', 10)])
  await thread.view(table()).save()
  expect((await snapshots(journal))[0].head.sequenceNumber).toBe(11 + 3)
  expect(await viewed(thread)).toEqual(await folded(thread))
})

test('a snapshot that is mostly dead rows is rewritten', async () => {
  const { journal, thread } = await saved()
  for (let round = 0; round < 40; round++) {
    await thread.append([put('k9', `${round}`.repeat(2000))])
    await thread.view(table()).save()
  }
  expect((await snapshots(journal))[0].head.sequenceNumber).toBeLessThan(30)
})

test('saving does not make the thread look active', async () => {
  const { thread } = setup()
  await thread.append(puts(10))
  const before = await thread.describe()
  vi.setSystemTime(Date.now() + 60_000)
  onTestFinished(() => void vi.useRealTimers())
  await thread.view(table()).save()
  expect(await thread.describe()).toEqual(before)
})

test('a refresh starts again after a replace or a delete', async () => {
  const { thread, rival } = await saved()
  const view = thread.view(table())
  const { cursor } = await view.refresh()
  await rival.replace([put('only', 1)], { expected: { ...cursor } })
  expect(plain(await view.refresh())).toEqual({ count: 1, rows: [['only', { value: 1 }]] })
  await rival.delete()
  expect(plain(await view.refresh())).toEqual({ count: 0, rows: [] })
})

test('a refresh starts again when the store has gone back and grown past its cursor', async () => {
  const { thread, hooks } = await saved()
  const view = thread.view(table())
  await view.refresh()
  const restored = memoryStore()
  await new Journal(restored).thread(KEY).append(puts(12, 100))
  for (const name of ['head', 'read']) hooks[name] = (_, request) => restored[name](request)
  expect(plain(await view.refresh()).rows.map(([key]) => key)).toEqual(puts(12, 100).map(({ key }) => key))
})

test('a replace removes the snapshot, and keeps other derived threads', async () => {
  const { journal, thread } = await saved()
  await (await thread.derived('cursor')).append([put('at', 1)])
  await thread.replace([], { expected: await thread.head() })
  expect(await snapshots(journal)).toHaveLength(1)
  expect((await (await thread.derived('cursor')).read().toArray()).events).toHaveLength(1)
})

const removals = {
  replace: async (thread) => thread.replace([], { expected: await thread.head() }),
  delete: (thread) => thread.delete(),
}

test.each(Object.keys(removals))('no snapshot outlives a %s at any step of a save', async (removal) => {
  for (const isFirst of [true, false]) {
    for (let step = 0, isOver = false; !isOver; step++) {
      const { journal, thread, rival, hooks } = isFirst ? setup() : await saved()
      await thread.append(puts(5, 10))
      let left = step
      for (const name of ['head', 'read', 'append', 'stage', 'swap']) {
        hooks[name] = async (proceed) => {
          if (left-- === 0) await removals[removal](rival)
          return proceed()
        }
      }
      await thread.view(table()).save()
      isOver = left >= 0
      if (!isOver) expect(await snapshots(journal)).toEqual([])
    }
  }
})

test.each(['save', ...Object.keys(removals)])('a %s that dies at any step leaves nothing stale', async (work) => {
  warnings()
  for (let step = 0, isOver = false; !isOver; step++) {
    const { other, thread, rival, hooks } = await saved()
    await thread.append([put('k1', 'new'), put('k10', 10)])
    let left = step
    for (const name of ['head', 'read', 'append', 'stage', 'swap', 'discard']) {
      hooks[name] = (proceed) => (left-- > 0 ? proceed() : Promise.reject(new ReadOnlyError('The process is dead.')))
    }
    await (removals[work]?.(thread) ?? thread.view(table()).save()).catch(() => {})
    isOver = left >= 0
    const hasEnded = (await rival.head()).generation > 1
    expect(hasEnded && (await snapshots(other)).length > 0).toBe(false)
    expect(await viewed(rival)).toEqual(await folded(rival))
  }
})

test('after a replace that failed half way, a view saves again', async () => {
  const { journal, thread, hooks } = await saved()
  hooks.swap = (proceed, { key }) => (key.namespace === '' ? Promise.reject(new ReadOnlyError('No.')) : proceed())
  await failureOf(removals.replace(thread))
  expect(await snapshots(journal)).toEqual([])
  await thread.view(table()).save()
  expect(await snapshots(journal)).toHaveLength(1)
})

test.each([
  ['a foreign event', (log) => log.append([{ type: 'JUNK' }])],
  ['a missing head', (log) => log.append([{ type: 'DROP', key: 'k1' }])],
  ['a head beyond the thread', (log) => log.append([{ type: 'HEAD', cursor: '1:99', head: 0 }])],
  ['a head of another history', (log) => log.append([{ type: 'HEAD', cursor: '1:10~abc', head: 0 }])],
  ['a head that is no cursor', (log) => log.append([{ type: 'HEAD', cursor: 7 }])],
])('a snapshot with %s is rebuilt', async (_, damage) => {
  const { journal, thread, other } = await saved()
  await damage(journal.maintenance().thread((await snapshots(journal))[0]))
  expect(await viewed(thread)).toEqual(await folded(thread))
  await journal.close()
  const definition = table()
  expect((await viewed(other.thread(KEY), definition)).count).toBe(10)
  expect(definition.reduce.calls).toBe(0)
})

test('a read-only store is asked to save only once, with no warning', async () => {
  const { thread, rival, hooks, count } = setup()
  const heard = warnings()
  await rival.append(puts(300))
  hooks.append = () => Promise.reject(new ReadOnlyError('No.'))
  await thread.view(table()).save()
  expect((await viewed(thread)).count).toBe(300)
  await thread.view(table()).save()
  expect([count('append'), heard]).toEqual([1, []])
})

test.for(['first', 'later'])(
  'a %s save whose reply is lost while the thread is deleted is no warning',
  async (which) => {
    const { journal, thread, rival, hooks } = which === 'later' ? await saved() : setup()
    const heard = warnings()
    await thread.append(puts(5, 10))
    const lose = vi.fn(loseReply(() => rival.delete()))
    hooks.append = (proceed, { key, frames }) => (key.namespace !== '' && frames.length > 0 ? lose(proceed) : proceed())
    await thread.view(table()).save()
    expect([lose.mock.calls.length, heard, await snapshots(journal)]).toEqual([1, [], []])
  },
)

test('a state that JSON would change is a warning, and is never served', async () => {
  const { journal, thread } = setup()
  const heard = warnings()
  await thread.append(puts(3))
  await thread.view(table({ save: () => ({ head: new Date() }) })).save()
  expect(heard).toEqual([[expect.stringContaining('"table"'), { code: 'JOURNAL_SNAPSHOT_FAILED' }]])
  expect(await snapshots(journal)).toEqual([])
})

test('two versions keep a snapshot each, and a third takes the place of the first', async () => {
  const { journal, thread } = await saved()
  const [first, second, third] = [1, 2, 3].map((version) => table({ version }))
  await thread.view(second).save()
  await viewed(thread, first)
  await viewed(thread, second)
  await viewed(thread, third)
  expect([first, second, third].map(({ reduce }) => reduce.calls)).toEqual([0, 10, 10])
  expect(await snapshots(journal)).toHaveLength(2)
})

test('a snapshot shows no reader what its registry refuses or upcasts', async () => {
  const { store } = await saved()
  const through = (events) => viewed(new Journal(store, { events }).thread(KEY))
  expect((await failureOf(through({}))).code).toBe('UNKNOWN_EVENT')
  expect((await failureOf(through({ PUT: z.object({ value: z.string() }) }))).code).toBe('CORRUPT_EVENT')
  const upcasting = { PUT: { schema: z.any(), version: '2.0', upcast: ({ key }) => ({ key, value: 'upcast' }) } }
  expect((await through(upcasting)).rows[0]).toEqual(['k0', { value: 'upcast' }])
  await new Journal(store, { events: upcasting }).thread(KEY).view(table()).save()
  expect((await through(undefined)).rows[0]).toEqual(['k0', { value: 0 }])
})

test('at gives an earlier state, and fails for a stale cursor', async () => {
  const { thread } = await saved()
  const view = thread.view(table())
  expect((await view.at(4)).state.count).toBe(4)
  const head = await thread.head()
  await removals.replace(thread)
  expect((await failureOf(view.at(head))).code).toBe('JOURNAL_REPLACED')
})

test("advance takes a writer's own commit without a read, and ignores one that leaves a gap", async () => {
  const { thread, rival, count } = setup()
  const counter = { initial: () => 0, reduce: (sum) => sum + 1, save: (head) => ({ head }), load: ({ head }) => head }
  const view = thread.view({ name: 'count', version: 1, ...counter })
  await view.refresh()
  const reads = count('read')
  await view.advance(2, (await thread.append(puts(2))).events)
  expect([view.current.state, count('read')]).toEqual([2, reads])
  await rival.append(puts(1))
  await view.advance(3, (await thread.append(puts(1))).events)
  expect(view.current.state).toBe(2)
  expect((await view.refresh()).state).toBe(4)
})

test('a page reads as little of a long snapshot as of a short one, with new rows in the tail too', async () => {
  const eventsRead = async (length) => {
    const { thread, hooks } = await saved(puts(length))
    await thread.append(puts(3, length))
    let asked = 0
    hooks.read = (proceed, { after, through }) => ((asked += Math.min(through, length + 3) - after), proceed())
    const view = thread.view(table())
    expect([...(await view.page({ last: 2 })).rows.keys()]).toEqual([`k${length + 1}`, `k${length + 2}`])
    expect([...(await view.page({ last: 2, before: 'k100' })).rows.keys()]).toEqual(['k98', 'k99'])
    return asked
  }
  expect(await eventsRead(3000)).toBeLessThanOrEqual((await eventsRead(300)) + 10)
})

test('a change to a row a little before a page does not load the whole snapshot', async () => {
  const { thread } = await saved(puts(3000))
  await thread.append([put('k2900', 'new')])
  const definition = table({ load: vi.fn(table().load) })
  expect((await thread.view(definition).page({ last: 2 })).head).toBe(3001)
  expect(Math.max(...definition.load.mock.calls.map(([{ rows }]) => rows.size))).toBeLessThan(1100)
})

test('paging back from a row that is gone, and an unknown option, are refused', async () => {
  const { thread } = await saved(puts(100))
  await thread.append([{ type: 'REMOVE', key: 'k99' }])
  expect((await failureOf(thread.view(table()).page({ last: 1, before: 'k99' }))).code).toBe('INVALID_ARGUMENT')
  expect(() => thread.view(table({ snapshot: true }))).toThrow('"snapshot"')
})

test.each([1, 2, 3, 4, 5, 6])('loads and pages equal the plain fold while savers race (seed %i)', async (seed) => {
  const random = (below) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * below)
  const { thread, rival } = setup()
  const heard = warnings()
  const lasting = thread.view(table())
  let keys = 0
  for (let round = 0; round < 40; round++) {
    const events = Array.from({ length: 1 + random(12) }, () => {
      const old = `k${random(30) === 0 ? random(keys) : keys - random(5)}`
      return [put(old, random(9)), { type: 'REMOVE', key: old }][random(6)] ?? put(`k${++keys}`, random(9))
    })
    if (random(40) === 0) await rival.replace(events, { expected: await rival.head() })
    else await rival.append(events)
    const saving = [thread, rival].filter(() => random(2)).map((each) => each.view(table()).save())
    const expected = await folded(thread)
    expect(await viewed(rival)).toEqual(expected)
    expect(plain(await lasting.refresh())).toEqual(expected)
    const rows = []
    const options = { last: 1 + random(8), counts: (_, { value }) => value > 2 }
    for (let more = true; more; ) {
      const page = await lasting.page({ ...options, before: rows[0]?.[0] })
      expect(page.head).toBe(expected.count)
      rows.unshift(...page.rows)
      more = page.more
    }
    expect(rows).toEqual(expected.rows)
    await Promise.all(saving)
  }
  expect(heard).toEqual([])
})

test('of two saves at once, the second finds nothing left to fold', async () => {
  const { thread } = setup()
  await thread.append(puts(10))
  const definition = table()
  await Promise.all([thread.view(definition).save(), thread.view(definition).save()])
  expect(definition.reduce.calls).toBe(10)
})

test('where a namespace leaves no room for a snapshot, a view loads and warns', async () => {
  const codes = new Set()
  await using root = new Journal(memoryStore(), { onWarning: ({ code }) => codes.add(code) })
  const journal = [200, 200, 200, 200, 218].reduce((outer, length) => outer.namespace('n'.repeat(length)), root)
  const thread = journal.thread(KEY)
  await thread.append(puts(250))
  expect(await viewed(thread)).toEqual(await folded(thread))
  await thread.view(table()).save()
  expect([...codes]).toEqual(['JOURNAL_SNAPSHOT_FAILED'])
})

/** Holds back the journal's writes. `reached` resolves at the first. */
function holdSaves(hooks) {
  let release
  const released = new Promise((resolve) => (release = resolve))
  const reached = new Promise((resolve) => (hooks.append = (proceed) => (resolve(true), released.then(proceed))))
  return { reached, release }
}

test('loads that are due a snapshot copy no state while a save is under way, and a later one saves', async () => {
  const { journal, thread, rival, hooks } = setup()
  const { release } = holdSaves(hooks)
  const definition = table({ save: vi.fn(table().save) })
  for (let round = 0; round < 10; round++) {
    await rival.append(puts(300))
    await viewed(thread.withEvents({}), definition)
  }
  const copies = definition.save.mock.calls.length
  release()
  expect(copies).toBe(1)
  await thread.view(definition).save({ minEvents: 10_000 })
  await viewed(thread, definition)
  await journal.close()
  const later = table()
  expect([(await viewed(rival, later)).count, later.reduce.calls]).toEqual([3000, 0])
})

test('saves that wait together share one load, which covers what each was called after', async () => {
  const { journal, thread, rival, hooks } = await saved()
  const { reached, release } = holdSaves(hooks)
  const definition = table({ load: vi.fn(table().load) })
  await rival.append(puts(1))
  void thread.view(table()).save()
  await reached
  const saves = []
  for (const minEvents of [100, 100, 1, 100]) {
    await rival.append(puts(1))
    saves.push(thread.view(definition).save({ minEvents }))
  }
  const closing = journal.close()
  release()
  await saves[2]
  const later = table()
  expect([(await viewed(rival, later)).count, later.reduce.calls]).toEqual([15, 0])
  await closing
  expect(definition.load).toHaveBeenCalledTimes(1)
})

test('a save is not shared with another version or registry', async () => {
  const { thread, rival } = setup()
  await thread.append(puts(10))
  const events = { PUT: { schema: z.any(), version: '2.0', upcast: ({ key }) => ({ key, value: 'upcast' }) } }
  await Promise.all([
    thread.view(table({ version: 2 })).save(),
    thread.view(table()).save(),
    thread.withEvents(events).view(table()).save(),
  ])
  const [second, upcast] = [table({ version: 2 }), table()]
  await viewed(rival, second)
  await viewed(rival.withEvents(events), upcast)
  expect([second.reduce.calls, upcast.reduce.calls]).toEqual([0, 0])
})

test('when many runs end together, their threads are packed a few at a time, each before its snapshot', async () => {
  const { journal, hooks } = setup()
  const threads = Array.from({ length: 20 }, (_, index) => journal.thread({ sessionId: 's', threadId: `t${index}` }))
  const packing = { now: 0, most: 0 }
  hooks.repack = async (proceed) => {
    packing.most = Math.max(packing.most, ++packing.now)
    await new Promise(setImmediate)
    packing.now--
    return proceed()
  }
  async function run(thread) {
    const lease = await thread.lease('run')
    await thread.append(puts(10))
    await lease.release()
    await thread.view(table()).save()
    return (await thread.pack()).count
  }
  expect(await Promise.all(threads.map(run))).toEqual(Array(20).fill(0))
  expect(await snapshots(journal)).toHaveLength(20)
  expect(packing.most).toBeLessThan(20)
})

test('a few large events bring a save, and a state that keeps them is saved ever less often', async () => {
  async function savesOf(keyOf) {
    const { thread, journal } = setup()
    const definition = table()
    const save = vi.spyOn(definition, 'save')
    for (let round = 0; round < 60; round++) {
      await thread.append([put(keyOf(round), 'x'.repeat(100_000))])
      await thread.view(definition).refresh()
      await thread.view(definition).save({ minEvents: 1000 })
    }
    await journal.close()
    return save.mock.calls.length
  }
  expect([await savesOf(() => 'same'), await savesOf(String)]).toEqual([10, 4])
})

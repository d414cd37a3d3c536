import { execFileSync } from 'node:child_process'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { nodeDisk } from '../dist/disk/node-disk.js'
import { appendTo, findIds, frame, KEY, range, readAll, TIMEOUT_MS } from './fixtures.js'
import { Medium } from './simulation/medium.js'
import { Process, ROOT } from './simulation/process.js'

const keyOf = (n) => ({ ...KEY, threadId: `t${n}` })

async function replaceWith(store, parts, framesOf) {
  let after = 0
  for (const part of range(parts)) {
    const frames = framesOf(part)
    await store.stage({ key: KEY, stage: 'big', generation: 2, after, frames }, TIMEOUT_MS)
    after += frames.length
  }
  const state = { generation: 2, sequence: after, revision: 1, header: 'h', live: true, updatedAt: 1 }
  await store.swap({ key: KEY, condition: { generation: 1, revision: 0 }, state, stage: 'big' }, TIMEOUT_MS)
}

test('a warm commit is one sync, whatever it holds and also when it adds to the index', async () => {
  const writer = await Process.start(new Medium())
  await appendTo(writer.store, [frame('first')])
  const before = writer.syncs.length
  for (const n of range(10)) {
    await appendTo(
      writer.store,
      [
        frame(
          'a',
          range(1000).map((id) => `${n}-${id}`),
        ),
        frame('b', []),
      ],
      { header: `h${n}` },
    )
  }
  expect(writer.syncs.slice(before).map(({ call }) => call)).toEqual(range(10).map(() => 'syncData'))
})

test('a warm commit reads nothing back, and still refuses an id that it has just taken', async () => {
  const writer = await Process.start(new Medium())
  for (const text of ['first', 'second', 'third']) await appendTo(writer.store, [frame(text)])
  const before = writer.bytesRead
  for (const n of range(10)) await appendTo(writer.store, [frame(`event ${n}`)])
  expect(await appendTo(writer.store, [frame('event 9')])).toBeUndefined()
  expect(writer.bytesRead).toBe(before)
})

test('a relaxed commit is no sync', async () => {
  const writer = await Process.start(new Medium(), { durability: 'relaxed' })
  await appendTo(writer.store, [frame('first')])
  const before = writer.syncs.length
  for (const n of range(10)) await appendTo(writer.store, [frame(`event ${n}`)])
  expect(writer.syncs).toHaveLength(before)
})

test('a reader of a sound thread neither syncs nor writes', async () => {
  const { store, medium } = await Process.start(new Medium())
  await appendTo(store, [frame('first')])
  const reader = await Process.start(medium)
  reader.steps.length = 0
  await readAll(reader.store)
  await appendTo(store, [frame('second')])
  expect((await readAll(reader.store)).frames).toHaveLength(2)
  expect([...reader.syncs, ...reader.changes]).toEqual([])
})

const singly = (part) => range(1000).map((n) => frame('x'.repeat(200), [`id-${part}-${n}`]))

test.each([
  [
    'appended',
    async (store) => {
      for (const part of range(60)) await appendTo(store, singly(part))
    },
  ],
  ['replaced', (store) => replaceWith(store, 60, singly)],
])('cold calls on 15 MB of %s frames read only a little of it', async (_how, fill) => {
  const writer = await Process.start(new Medium())
  await fill(writer.store)
  await appendTo(writer.store, [frame('last')])
  const bytesFor = async (call) => {
    const cold = await Process.start(writer.medium)
    await call(cold.store)
    return cold.bytesRead
  }
  const readTen = (after) => (store) => store.read({ key: KEY, after, through: after + 10, maxBytes: 1e6 }, TIMEOUT_MS)
  expect(await bytesFor((store) => findIds(store, []))).toBeLessThan(4096)
  for (const after of [0, 31_234, 59_990]) expect(await bytesFor(readTen(after))).toBeLessThan(64 * 1024)
  expect(await bytesFor((store) => findIds(store, ['id-3-3', 'absent']))).toBeLessThan(400 * 1024)
  expect(await bytesFor((store) => appendTo(store, [frame('new')]))).toBeLessThan(400 * 1024)
})

test('descriptors stay bounded while many threads are busy, and closing frees them all', async () => {
  const process = await Process.start(new Medium(), { maxOpenThreads: 4 })
  let most = 0
  process.onStep = () => (most = Math.max(most, process.open.size))
  const heads = await Promise.all(
    range(100).map(async (n) => {
      await appendTo(process.store, [frame('a')], { key: keyOf(n) })
      return appendTo(process.store, [frame('b')], { key: keyOf(n) })
    }),
  )
  expect(heads).toEqual(range(100).map(() => 2))
  expect(most).toBeLessThanOrEqual(4 * 4 + 1)
  await process.store.close()
  expect(process.open.size).toBe(0)
})

test('a crowd of first appends all commit, and share the syncs of the directories above them', async () => {
  const process = await Process.start(new Medium(), { maxOpenThreads: 16 })
  const heads = await Promise.all(range(400).map((n) => appendTo(process.store, [frame('a')], { key: keyOf(n) })))
  expect(heads).toEqual(range(400).map(() => 1))
  expect(process.syncs.filter(({ path }) => path === ROOT).length).toBeLessThan(200)
})

test('any number of observed threads take one watcher', async () => {
  const process = await Process.start(new Medium())
  const stops = range(10_000).map((n) => process.store.watch(keyOf(n), () => {}))
  expect(process.watchers).toBe(1)
  for (const stop of stops) stop()
  expect(process.watchers).toBe(0)
})

test('paging reads a large directory once, and again when it has changed', async () => {
  const process = await Process.start(new Medium())
  for (const n of range(520)) await appendTo(process.store, [], { key: keyOf(1000 + n) })
  process.medium.find(`${ROOT}/sessions.d/s1/threads`).mtimeMs -= 5000
  const pageAfter = async (n) => {
    const request = { namespace: '', liveOnly: true, after: keyOf(n), limit: 2 }
    return (await process.store.list(request, TIMEOUT_MS)).entries.map(({ key }) => key.threadId)
  }
  await pageAfter(1000)
  process.steps.length = 0
  expect(await pageAfter(1300)).toEqual(['t1301', 't1302'])
  expect(process.steps.filter(({ call, path }) => call === 'list' && path.endsWith('threads'))).toEqual([])
  expect(process.steps.length).toBeLessThan(40)
  await appendTo(process.store, [], { key: keyOf('1300a') })
  expect(await pageAfter(1300)).toEqual(['t1300a', 't1301'])
})

test('a long replay lets the event loop turn', async () => {
  const { store } = await Process.start(new Medium())
  await appendTo(store, [frame('x'.repeat(2 * 1024 * 1024), [])])
  let hasTurned = false
  setImmediate(() => (hasTurned = true))
  await readAll(store)
  expect(hasTurned).toBe(true)
})

describe('by default', () => {
  async function start(descriptorLimit) {
    vi.useFakeTimers({ toFake: ['performance'] })
    onTestFinished(() => void vi.useRealTimers())
    const process = Object.assign(await Process.start(new Medium()), { descriptorLimit })
    const opensInRound = async (threads) => {
      process.steps.length = 0
      for (const n of range(threads)) await appendTo(process.store, [frame(crypto.randomUUID())], { key: keyOf(n) })
      return process.steps.filter(({ call, path }) => call === 'open' && path.endsWith('thread.lock')).length
    }
    await opensInRound(200)
    return { process, opensInRound, usual: process.open.size }
  }

  test('more than 128 threads stay open only while they stream', async () => {
    const { process, opensInRound, usual } = await start(65_536)
    expect(usual).toBeLessThan(2 * 128 + 4)
    await opensInRound(200)
    expect(await opensInRound(200)).toBe(0)
    vi.advanceTimersByTime(1001)
    for (let round = 0; round < 100; round++) await opensInRound(1)
    expect(process.open.size).toBe(usual)
  })

  test('streaming threads take no more descriptors where those are short', async () => {
    const { process, opensInRound, usual } = await start(1024)
    expect([await opensInRound(200), process.open.size]).toEqual([200, usual])
  })
})

test.runIf(process.platform === 'linux')("the limit on descriptors is the process's own", () => {
  expect(nodeDisk.descriptorLimit()).toBe(Number(execFileSync('sh', ['-c', 'ulimit -n'])))
})

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  appendTo,
  DESCRIPTOR,
  FIRST_SEGMENT,
  findIds,
  frame,
  INDEX,
  KEY,
  pack,
  range,
  readAll,
  TIMEOUT_MS,
} from './fixtures.js'
import { Medium } from './simulation/medium.js'
import { Process, ROOT } from './simulation/process.js'

const segmentsOn = (medium) => [...medium.files()].filter(([path]) => path.endsWith('.events'))

test('turn after turn of packing leaves few files and no dead bytes, and costs the same at each turn', async () => {
  const writer = await Process.start(new Medium())
  const costs = []
  for (const turn of range(150)) {
    const before = writer.bytesRead + writer.bytesWritten
    await appendTo(writer.store, [frame('question', [`id-${turn}`])], { header: `header ${turn} `.repeat(50) })
    for (const n of range(4)) await appendTo(writer.store, [frame(`tok ${n}`.repeat(200), [])])
    expect(await pack(writer.store, turn * 5 + 1, turn * 5 + 5, 'p'.repeat(4000))).toBe(true)
    costs.push(writer.bytesRead + writer.bytesWritten - before)
  }
  const segments = segmentsOn(writer.medium)
  expect(segments.length).toBeLessThan(10)
  expect(segments.reduce((size, [, bytes]) => size + bytes.length, 0)).toBeLessThan(150 * 4100)
  expect(Math.max(...costs)).toBeLessThan(256 * 1024)
  const cold = await Process.start(writer.medium)
  expect(await findIds(cold.store, ['id-77'])).toEqual({ 'id-77': 386 })
  expect(cold.bytesRead).toBeLessThan(32 * 1024)
})

test('a short thread has no index, and any process finds its ids before and after it gets one', async () => {
  const medium = new Medium()
  const [one, other] = [await Process.start(medium), await Process.start(medium)]
  const indexed = []
  for (const turn of range(20)) {
    const { store } = turn % 2 ? one : other
    await appendTo(store, [frame('question', [`id-${turn}`]), frame('token', [])], { header: '' })
    expect(await pack(store, turn * 2 + 1, turn * 2 + 2, 'p'.repeat(5000))).toBe(true)
    for (const each of [one, other])
      expect(await findIds(each.store, ['id-0', `id-${turn}`, 'none'])).toEqual({
        'id-0': 1,
        [`id-${turn}`]: turn * 2 + 1,
      })
    indexed.push([...medium.files()].some(([path]) => path.endsWith(INDEX)))
  }
  expect([indexed[4], indexed[19]]).toEqual([false, true])
})

test('the segment that packing wrote over is closed, and not on the event loop', async () => {
  const writer = await Process.start(new Medium())
  for (const n of range(3)) await appendTo(writer.store, [frame(`token ${n}`, [])], { header: '' })
  const descriptors = writer.open.size
  expect(await pack(writer.store, 1, 3, 'packed')).toBe(true)
  expect(writer.closedOffLoop).toEqual([expect.stringContaining(FIRST_SEGMENT)])
  expect(writer.open.size).toBe(descriptors)
})

test('processes that append, pack and read in any order agree with a list of frames', async () => {
  const step = fc.record({
    process: fc.nat(2),
    kind: fc.constantFrom('append', 'append', 'append', 'pack', 'pack', 'lose derived files'),
    size: fc.constantFrom(5, 5, 40_000),
    from: fc.nat(),
    length: fc.nat(6),
  })
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 40 }), async (steps) => {
      const medium = new Medium()
      const stores = await Promise.all(range(3).map(async () => (await Process.start(medium)).store))
      const frames = []
      const ids = {}
      for (const [n, { process, kind, size, from, length }] of steps.entries()) {
        const text = `${n} `.padEnd(size, 'x')
        if (kind === 'append' || frames.length === 0) {
          const first = (await appendTo(stores[process], [frame(text, [`id-${n}`], 2)])) - 1
          frames.push({ first, count: 2, text })
          ids[`id-${n}`] = first
        } else if (kind === 'pack') {
          const old = frames.slice(from % frames.length).slice(0, length + 1)
          const [{ first }] = old
          const count = old.reduce((sum, each) => sum + each.count, 0)
          expect(await pack(stores[process], first, first + count - 1, text)).toBe(true)
          frames.splice(from % frames.length, old.length, { first, count, text })
        } else
          for (const path of [DESCRIPTOR, INDEX]) {
            const file = medium.find(`${ROOT}/${path}`)
            if (file) medium.truncate(file, 0)
          }
        expect((await readAll(stores[from % 3])).frames).toEqual(frames)
        expect(await findIds(stores[length % 3], Object.keys(ids))).toEqual(ids)
      }
    }),
    { seed: 20270102, numRuns: 60 },
  )
})

test('a reader whose earlier segments are repacked in the middle of its read sees no gap', async () => {
  const { store, medium } = await Process.start(new Medium())
  for (const n of range(3)) {
    await appendTo(store, [frame('x'.repeat(70_000), []), frame('small', [])])
    await pack(store, 2 * n + 2, 2 * n + 2)
  }
  const reader = await Process.start(medium)
  await readAll(reader.store)
  // The reader's list of segments names one that is gone, as it would while a repack is joining two.
  const { entries } = medium.find(`${ROOT}/${FIRST_SEGMENT}`.replace(/\/[^/]+$/, ''))
  const second = [...entries.keys()].find((name) => name.endsWith('02.events'))
  let misses = 1
  reader.onStep = ({ call, path }) => {
    if (call === 'open' && path.endsWith(second) && misses-- > 0) throw Object.assign(new Error(), { code: 'ENOENT' })
  }
  expect((await readAll(reader.store)).frames).toHaveLength(6)
  expect(misses).toBeLessThan(0)
})

test('a segment with a damaged frame is not rewritten', async () => {
  const { store, medium } = await Process.start(new Medium())
  for (const text of ['alpha', 'bravo', 'charlie']) await appendTo(store, [frame(text, [])])
  const segment = medium.find(`${ROOT}/${FIRST_SEGMENT}`)
  medium.write(segment, segment.bytes.indexOf('alpha'), Buffer.from('ALPHA'))
  expect(await pack(store, 2, 3)).toBe(false)
  expect(segmentsOn(medium)[0][1].includes('ALPHA')).toBe(true)
})

test('purged tombstones leave no directory, and late writes bring none back', async () => {
  const { store, medium } = await Process.start(new Medium())
  const keys = ['', 'Tenant'.repeat(30)].flatMap((namespace) =>
    ['', 'main', 'con'].map((threadId) => ({ ...KEY, namespace, sessionId: '..', threadId })),
  )
  const state = { generation: 2, sequence: 0, revision: 1, header: 'h', live: false, updatedAt: 1 }
  const condition = { generation: 1, revision: 0 }
  for (const key of keys) await store.swap({ key, condition, state }, TIMEOUT_MS)
  const purges = keys.map((key) => store.purgeTombstone({ key, condition: state }, TIMEOUT_MS))
  expect(await Promise.all(purges)).toEqual(keys.map(() => true))
  for (const key of keys) {
    expect(await store.append({ key, condition, frames: [], header: 'late', time: 2 }, TIMEOUT_MS)).toBeUndefined()
  }
  for (const name of ['sessions.d', 'namespaces.d', 'trash'])
    expect(medium.find(`${ROOT}/${name}`).entries.size).toBe(0)
})

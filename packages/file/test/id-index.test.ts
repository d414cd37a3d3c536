import { expect, test } from 'vitest'
import { hashId } from '../dist/ids/run.js'
import { appendTo, findIds, frame, INDEX, range } from './fixtures.js'
import { Medium } from './simulation/medium.js'
import { Process, ROOT } from './simulation/process.js'

const idsOf = (label, count = 1500) => range(count).map((n) => `${label}-${n}`)

async function withIds(labels) {
  const process = await Process.start(new Medium())
  for (const label of labels) await appendTo(process.store, [frame(label, idsOf(label))])
  return { store: process.store, medium: process.medium, index: process.medium.find(`${ROOT}/${INDEX}`) }
}

test('processes that take turns, and merge runs under each other, all find every id', async () => {
  const medium = new Medium()
  const stores = await Promise.all(range(3).map(async () => (await Process.start(medium)).store))
  for (const turn of range(30)) {
    const store = stores[(turn * turn) % 3]
    expect(await appendTo(store, [frame('text', idsOf(turn))])).toBe(turn + 1)
    const earlier = range(turn + 1).map((label) => [`${label}-${turn * 7}`, label + 1])
    expect(
      await findIds(
        stores[turn % 3],
        earlier.map(([id]) => id),
      ),
    ).toEqual(Object.fromEntries(earlier))
    expect(await appendTo(store, [frame('again', [`${turn >> 1}-${turn}`])])).toBeUndefined()
  }
})

test('an id that only shares its hash with another is not found', async () => {
  const { store, index } = await withIds(range(20).map(String))
  const { seed } = JSON.parse(index.bytes.toString().split('\n')[0])
  const taken = new Set(range(18).flatMap((label) => idsOf(label).map((id) => hashId(id, seed))))
  let n = 0
  while (!taken.has(hashId(`${n}-other`, seed))) n++
  expect(await findIds(store, [`${n}-other`])).toEqual({})
})

test('the sound index of another history is not believed', async () => {
  const ours = await withIds(['a', 'b', 'c'])
  ours.index.bytes = (await withIds(['x', 'y', 'z'])).index.bytes
  const { store } = await Process.start(ours.medium)
  expect(await findIds(store, ['a-1', 'x-1'])).toEqual({ 'a-1': 1 })
})

test('a block from an earlier state of the index is not believed', async () => {
  const { store, medium, index } = await withIds(['a', 'b', 'c'])
  const earlier = index.bytes
  for (const label of ['d', 'e']) await appendTo(store, [frame(label, idsOf(label))])
  index.bytes = Buffer.concat([
    index.bytes.subarray(0, 4096),
    earlier.subarray(4096),
    index.bytes.subarray(earlier.length),
  ])
  const found = await findIds((await Process.start(medium)).store, idsOf('c'))
  expect(Object.keys(found)).toHaveLength(1500)
})

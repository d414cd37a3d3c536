import { isDeepStrictEqual } from 'node:util'
import { crc32 } from 'node:zlib'
import { JournalError } from '@journal/file'
import * as fc from 'fast-check'
import { beforeEach, describe, expect, test } from 'vitest'
import { appendTo, captureWarnings, findIds, frame, KEY, pack, range, readAll, TIMEOUT_MS } from './fixtures.js'
import { Medium } from './simulation/medium.js'
import { errno, Process } from './simulation/process.js'

const OLD = 'old-content'
const IDS = ['a', 'b', 'x', 'y', 'z', 'id-0', 'id-2999']
const NEW_FRAMES = [frame('x'.repeat(150), ['x'], 2), frame('y'.repeat(150), ['y']), frame('z'.repeat(150), ['z'])]
const twoCommits = async (store, key) => {
  await appendTo(store, [frame(OLD, ['a'])], { key, header: OLD })
  if (key.threadId !== '') await appendTo(store, [frame(OLD, ['b'])], { key })
}
const append = (store, key) => appendTo(store, NEW_FRAMES, { key, header: 'second' })
const swap = (generation, parts) => async (store, key) => {
  const { state } = await store.head({ key, ids: [] }, TIMEOUT_MS)
  let sequence = 0
  for (const part of parts) {
    await store.stage({ key, stage: 'new', generation, after: sequence, frames: [part] }, TIMEOUT_MS)
    sequence += part.count
  }
  const next = { generation, sequence, revision: state.revision + 1, header: 'new', live: sequence > 0, updatedAt: 9 }
  return store.swap({ key, condition: state, state: next, stage: sequence > 0 ? 'new' : undefined }, TIMEOUT_MS)
}

const LONG = 'l'.repeat(70 * 1024)
const commitEach = (texts) => async (store) => {
  for (const [n, text] of texts.entries()) await appendTo(store, [frame(text, [IDS[n]])])
}
const replaceAndAppend = async (store, key) => {
  await swap(1, [frame('one', ['a']), frame('two', ['b']), frame('three', ['x'])])(store, key)
  await appendTo(store, [frame('four', ['y'])])
}
const purge = async (store, key) => {
  const { state } = await store.head({ key, ids: [] }, TIMEOUT_MS)
  return store.purgeTombstone({ key, condition: state }, TIMEOUT_MS)
}

const SCENARIOS = {
  'a repack in the last segment': { prepare: commitEach(['1', '2', '3', '4']), act: (store) => pack(store, 2, 3) },
  'a repack that splits the last segment': {
    prepare: commitEach([LONG, '2', '3', '4']),
    act: (store) => pack(store, 2, 3),
    isLarge: true,
  },
  'a repack across earlier segments': { prepare: replaceAndAppend, act: (store) => pack(store, 1, 2) },
  'a repack across segments up to the last': {
    prepare: replaceAndAppend,
    act: (store) => pack(store, 2, 4),
    isLarge: true,
  },
  'a purge of a thread with hashed names': {
    key: { namespace: '.', sessionId: 'con', threadId: '..' },
    prepare: swap(2, []),
    act: purge,
    isLarge: true,
  },
  "a purge of a session's record": { key: { ...KEY, threadId: '' }, prepare: swap(2, []), act: purge },
  'the first append to a thread with hashed names': {
    key: { namespace: '.', sessionId: 'con', threadId: '..' },
    act: append,
  },
  'an append of several frames': { prepare: twoCommits, act: append },
  'an append that starts a segment': {
    prepare: async (store) => {
      await appendTo(store, [frame('f'.repeat(4 * 1024 * 1024), ['a'])])
      // This stores the index's random seed, on which the number of reads depends.
      await findIds(store, ['a'])
    },
    act: append,
    isLarge: true,
  },
  'an append that merges runs of the index': {
    prepare: async (store) => {
      for (const part of [0, 1])
        await appendTo(store, [
          frame(
            'many',
            range(2100).map((n) => `id-${part * 2100 + n}`),
          ),
        ])
    },
    act: append,
    isLarge: true,
  },
  'a replace': { prepare: twoCommits, act: swap(2, NEW_FRAMES.slice(0, 2)), removesOld: true },
  'a delete': { prepare: twoCommits, act: swap(2, []), removesOld: true },
  'a restore onto an unused key': { act: swap(1, NEW_FRAMES.slice(0, 1)) },
  "an update of a session's metadata": {
    key: { ...KEY, threadId: '' },
    prepare: (store, key) => appendTo(store, [], { key }),
    act: (store, key) => appendTo(store, [], { key, header: 'second' }),
  },
}

const COINS = fc.sample(fc.integer({ min: 0, max: 2 ** 30 }), { numRuns: 9973, seed: 1, unbiased: true })
let tosses = 0
const NOTHING = () => false
const EVERYTHING = () => true
const SOME = () => COINS[tosses++ % COINS.length] % 2 === 0
const MOST = () => SOME() || SOME() || SOME()

async function contentOf(store, key) {
  const { state, frames } = await readAll(store, key)
  const found = await findIds(store, IDS, key)
  return { state, found, frames: frames.map(({ first, count, text }) => [first, count, crc32(text)]) }
}

async function seenOn(medium, key, options = {}) {
  const { store } = await Process.start(medium, options)
  return contentOf(store, key).finally(() => store.close())
}

function expectOneOf(allowed, seen, context) {
  if (!allowed.some((content) => isDeepStrictEqual(content, seen))) expect(seen, context).toEqual(allowed[0])
}

beforeEach(() => void captureWarnings())

describe.each(Object.entries(SCENARIOS))('%s', (_name, { key = KEY, prepare, act, isLarge, removesOld }) => {
  /** Yields, for each step of the action in turn, a way to run it with a fault there, and what may be seen after. */
  async function* eachStep(fault, isWanted = EVERYTHING) {
    const start = new Medium()
    await prepare?.((await Process.start(start)).store, key)
    const before = await seenOn(start.afterPowerCut(EVERYTHING), key)
    const clean = await Process.start(start.afterPowerCut(EVERYTHING))
    const opening = clean.steps.length
    await act(clean.store, key)
    const steps = clean.steps.slice(opening)
    const after = await seenOn(clean.medium.afterPowerCut(NOTHING), key)
    expect(after).toEqual(await contentOf(clean.store, key))
    expect(after).not.toEqual(before)

    for (const [index, step] of steps.entries()) {
      if (!isWanted(step)) continue
      yield async function run() {
        const writer = await Process.start(start.afterPowerCut(EVERYTHING))
        const wasReached = writer.atStep(index + 1, () => fault(writer))
        const allowed = await act(writer.store, key).then(
          () => [after],
          (error) => (error instanceof JournalError && !writer.isDead ? [before] : [before, after]),
        )
        expect(wasReached()).toBe(true)
        return { writer, allowed, after, context: `step ${index + 1}: ${step.call} ${step.path}` }
      }
    }
  }
  const kill = (process) => process.kill()
  const fail = () => {
    throw errno('ENOSPC')
  }
  const changesDisk = ({ call }) => !['stat', 'read', 'open', 'lock', 'list'].includes(call)

  /** Whatever a process has seen must outlast a power cut, and the thread must take the next write. */
  async function expectSettled({ store, medium }, allowed, context) {
    const seen = await contentOf(store, key)
    expectOneOf(allowed, seen, context)
    expectOneOf([seen], await seenOn(medium.afterPowerCut(NOTHING), key), context)
    await appendTo(store, key.threadId === '' ? [] : [frame('next')], { key, header: 'next' })
    const next = await contentOf(store, key)
    expect(next.state.revision, context).toBe(seen.state.revision + 1)
    expectOneOf([next], await seenOn(medium.afterPowerCut(SOME), key), context)
    return seen
  }

  test('is whole or absent after a power cut at any step', async () => {
    for await (const run of eachStep(kill, changesDisk)) {
      const { writer, allowed, after, context } = await run()
      for (const survives of isLarge ? [MOST] : [NOTHING, SOME, SOME, MOST, MOST, MOST]) {
        const medium = writer.medium.afterPowerCut(survives)
        const readOnly = await seenOn(medium, key, { readOnly: true })
        expectOneOf(allowed, readOnly, context)
        await expectSettled(await Process.start(medium), [readOnly], context)
        if (!removesOld || !isDeepStrictEqual(readOnly, after)) continue
        expect(
          [...medium.files()].filter(([, bytes]) => bytes.includes(OLD)),
          context,
        ).toEqual([])
      }
    }
  })

  test('shows a read-only process nothing that is not durable after a kill at any step', async () => {
    for await (const run of eachStep(kill, changesDisk)) {
      const { writer, allowed, context } = await run()
      const reader = await Process.start(writer.medium, { readOnly: true })
      const seen = await contentOf(reader.store, key)
      expectOneOf(allowed, seen, context)
      expectOneOf([seen], await seenOn(writer.medium.afterPowerCut(NOTHING), key), context)
      expect(reader.changes).toEqual([])
    }
  })

  test('reports the truth when any one step fails, and the next write succeeds', async () => {
    for await (const run of eachStep(fail, isLarge ? changesDisk : undefined)) {
      const { writer, allowed, context } = await run()
      expectOneOf(allowed, await seenOn(writer.medium.afterPowerCut(MOST), key), context)
      await expectSettled(writer, allowed, context)
      await writer.store.close()
      expect(
        [...writer.open.values()].map(({ path }) => path),
        context,
      ).toEqual([])
    }
  })

  test('reports the truth when the disk fails from any step on, and works once the disk is back', async () => {
    const failFromNowOn = (writer) => (writer.onStep = fail)()
    for await (const run of eachStep(failFromNowOn, changesDisk)) {
      const { writer, allowed, context } = await run()
      writer.onStep = () => {}
      await expectSettled(writer, allowed, context)
    }
  })

  if (isLarge) return

  test.each([
    ['fails', fail],
    ['is killed', kill],
  ])('is whole or absent when its recovery %s at any step', async (_how, fault) => {
    const isTurningPoint = ({ call, path }) => changesDisk({ call }) && !path.includes('/staging/') && call !== 'create'
    for await (const run of eachStep(kill, isTurningPoint)) {
      for (let count = 1, wasReached = true; wasReached; count++) {
        const { writer, allowed, context } = await run()
        const rescuer = await Process.start(writer.medium)
        let changes = 0
        rescuer.onStep = (step) => changesDisk(step) && ++changes === count && fault(rescuer)
        const seen = await contentOf(rescuer.store, key).catch(() => undefined)
        wasReached = changes >= count
        rescuer.kill()
        if (seen) expectOneOf(allowed, seen, context)
        const medium = count % 2 === 0 ? writer.medium : writer.medium.afterPowerCut(MOST)
        await expectSettled(await Process.start(medium), seen ? [seen] : allowed, `${context}, then ${count}`)
      }
    }
  })
})

test('with relaxed durability a power cut loses only the newest commits, each whole', async () => {
  const writer = await Process.start(new Medium(), { durability: 'relaxed' })
  const histories = [await contentOf(writer.store, KEY)]
  for (const id of IDS) {
    await appendTo(writer.store, [frame(`${id} `.repeat(60), [id]), frame('second frame', [])])
    histories.push(await contentOf(writer.store, KEY))
  }
  const lengths = new Set()
  for (let cut = 0; cut < 300; cut++) {
    const survivor = await Process.start(writer.medium.afterPowerCut(() => MOST() || MOST()))
    const seen = await contentOf(survivor.store, KEY)
    const { lost, ...state } = seen.state
    if (lost) expect(lost.sequence).toBeGreaterThan(state.sequence)
    expectOneOf(histories, { ...seen, state }, `cut ${cut}`)
    lengths.add(seen.state.sequence)
    expect(await appendTo(survivor.store, [frame('next')])).toBe(seen.state.sequence + 1)
  }
  expect(lengths.size).toBeGreaterThan(4)
})

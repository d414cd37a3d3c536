import { durableStore } from '@journal/core/store'
import { Journal, localPublisher, memoryStore } from '@journal/memory'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { at, failureOf, KEY, note, setup } from './setup.js'

const keep = (state) => state
const codeOf = async (call) => (await failureOf(Promise.resolve().then(call))).code

const TAKING_OPTIONS = {
  Journal: (_, options) => new Journal(memoryStore(), options),
  limits: (_, limits) => new Journal(memoryStore(), { limits }),
  durableStore: (_, options) => durableStore(options, memoryStore),
  localPublisher: (_, options) => localPublisher(options),
  append: ({ thread }, options) => thread.append([note('a')], options),
  delete: ({ thread }, options) => thread.delete(options),
  read: ({ thread }, options) => thread.read(options).toArray(),
  observe: ({ thread }, options) => thread.observe(options).next(),
  project: ({ thread }, options) => thread.project(keep, 0, options),
  projectLive: ({ thread }, options) => thread.projectLive(keep, () => 0, options).ready,
  publisher: ({ thread }, options) => thread.publisher(options),
  threads: ({ journal }, options) => journal.threads(options).toArray(),
  sessions: ({ journal }, options) => journal.sessions(options).toArray(),
  page: ({ journal }, options) => journal.sessions().page(options),
  list: ({ journal }, options) => journal.maintenance().list(options).toArray(),
  scan: ({ journal }, options) => journal.maintenance().scan(KEY, options).next(),
}

test.each(Object.keys(TAKING_OPTIONS))(
  '%s takes null for no options, and refuses what is not options',
  async (name) => {
    const made = setup()
    await made.thread.append([note('first')])
    const controller = new AbortController()
    for (const options of ['s', 1, [], at(1, 0), controller.signal, { signal: controller }]) {
      expect(await codeOf(() => TAKING_OPTIONS[name](made, options))).toBe('INVALID_ARGUMENT')
    }
    expect(await made.thread.head()).toEqual(at(1, 1))
    await TAKING_OPTIONS[name](made, null)
  },
)

test('an argument of the wrong type is refused with a typed error', async () => {
  const { journal, thread }: any = setup()
  const record = { ...KEY, head: at(1, 0), live: true, updatedAt: 0 }
  const token = Buffer.from('["newest",{"valueOf":0,"toString":0}]').toString('base64url')
  for (const call of [
    () => thread.project(undefined, 0),
    () => thread.projectLive(undefined, () => 0),
    () => thread.observe({ onCaughtUp: true }).next(),
    () => thread.publisher().subscribe(),
    () => thread.replace([], null),
    () => thread.replace({ [Symbol.iterator]: 1 }, { expected: at(1, 0) }),
    () => journal.threads({ sessionId: 's', order: 'newest' }).page({ token }),
    () => journal.maintenance().inspect(),
    () => journal.maintenance().restore(null, []),
    () => journal.maintenance().restore({ ...record, derived: 'x' }, []),
    () => journal.withEvents({ NOTE: { schema: z.object({}), version: '2', upcast: {} } }),
    () => journal.withEvents({ NOTE: { schema: z.object({}), version: 'v2', upcast: keep } }),
  ]) {
    expect(await codeOf(call), String(call)).toBe('INVALID_ARGUMENT')
  }
})

test.each(Object.keys(TAKING_OPTIONS).filter((name) => name !== 'durableStore'))(
  '%s refuses an option that it does not know',
  async (name) => {
    expect(await codeOf(() => TAKING_OPTIONS[name](setup(), { expect: at(1, 0) }))).toBe('INVALID_ARGUMENT')
  },
)

test('a condition that a call does not check is refused, and nothing is written', async () => {
  const { thread } = setup()
  await thread.append([note('a')])
  expect(await codeOf(() => thread.delete({ notReplacedSince: at(1, 0) } as any))).toBe('INVALID_ARGUMENT')
  expect(await codeOf(() => thread.publisher().publish(note('b'), { requireMarks: {} } as any))).toBe(
    'INVALID_ARGUMENT',
  )
  expect(await thread.head()).toEqual(at(1, 1))
})

import { copy } from '@journal/cli'
import { Journal, memoryStore } from '@journal/memory'
import { expect, test } from 'vitest'
import { altered, contentsOf, eventsOf, fillWithEverything, MAIN_THREAD, notes, workspace } from './fixtures.js'

async function filled(store = memoryStore()) {
  const journal = new Journal(store)
  await fillWithEverything(journal)
  return journal
}

const rewriting = (from, to) => (store) => ({
  async read(...args) {
    const { state, frames } = await store.read(...args)
    return { state, frames: frames.map((frame) => ({ ...frame, text: frame.text.replace(from, to) })) }
  },
})

test('every namespace, tombstone, derived thread and session record arrives exactly, and only once', async () => {
  const [from, to] = [await filled(), new Journal(memoryStore())]
  expect(await copy(from, to)).toMatchObject({ copied: 12, unchanged: 0, problems: [] })
  expect(await contentsOf(to)).toEqual(await contentsOf(from))
  expect(await copy(from, to)).toMatchObject({ copied: 0, unchanged: 12, problems: [] })
})

test("clients' cursors and event ids mean the same in the copy", async () => {
  const [from, to] = [await filled(), new Journal(memoryStore())]
  await copy(from, to)
  const after = { generation: 1, sequenceNumber: 1 }
  const read = (threadId) => to.thread({ sessionId: 's', threadId }).read({ after }).toArray()
  await expect(read('reborn')).rejects.toMatchObject({ code: 'THREAD_DELETED' })
  await expect(read('replaced')).rejects.toMatchObject({ code: 'JOURNAL_REPLACED' })
  expect((await to.thread(MAIN_THREAD).append(await eventsOf(from.thread(MAIN_THREAD)))).duplicates).toBe(2)
})

test('a namespace is copied with those inside it, and no other', async () => {
  const to = new Journal(memoryStore())
  expect(await copy(await filled(), to, { namespace: ['acme'] })).toMatchObject({ copied: 2 })
  expect(await to.namespace('acme').namespace('eu').sessions().toArray()).toHaveLength(1)
})

test('a thread that differs only in an event is reported and left alone', async () => {
  const [from, to] = [await filled(), new Journal(memoryStore())]
  const record = await from.maintenance().inspect({ namespace: '', ...MAIN_THREAD })
  const events = (await eventsOf(from.thread(MAIN_THREAD))).map((event) => ({ ...event, text: 'other' }))
  await to.maintenance().restore(record, events)
  const problem = { namespace: '', ...MAIN_THREAD, kind: 'differs', message: 'the target has other events' }
  expect(await copy(from, to)).toMatchObject({ copied: 11, problems: [problem] })
  expect((await eventsOf(to.thread(MAIN_THREAD))).map(({ text }) => text)).toEqual(['other', 'other'])
})

test('a damaged thread is reported, and none of it is written', async () => {
  const spoiling = (store) => ({
    async read(...args) {
      const { state, frames } = await store.read(...args)
      return { state, frames: frames.map((frame) => (frame.first === 1001 ? { ...frame, text: '###' } : frame)) }
    },
  })
  const [from, to] = [await filled(altered(spoiling)), new Journal(memoryStore())]
  const problem = { threadId: 'replaced', kind: 'damaged', message: expect.stringMatching(/^events 2:1001 /) }
  expect(await copy(from, to)).toMatchObject({ copied: 11, problems: [problem] })
  expect(await to.maintenance().inspect({ namespace: '', sessionId: 's', threadId: 'replaced' })).toBeUndefined()
})

test('a target that gives back something else is noticed', async () => {
  const { problems } = await copy(await filled(), new Journal(altered(rewriting('neighbour', 'stranger'))))
  expect(problems).toMatchObject([{ namespace: 'acme2', kind: 'unverified' }])
})

test('an aborted copy is finished by the next', async () => {
  const [from, to] = [await filled(), new Journal(memoryStore())]
  const stop = new AbortController()
  const onProgress = ({ copied }) => copied > 1 && stop.abort(new Error('enough'))
  await expect(copy(from, to, { signal: stop.signal, onProgress })).rejects.toThrow('enough')
  const { copied, unchanged, problems } = await copy(from, to)
  expect([copied > 0, unchanged > 0, problems]).toEqual([true, true, []])
  expect(await contentsOf(to)).toEqual(await contentsOf(from))
})

test('a thread that is replaced under the copy arrives as its new generation', async () => {
  const from = new Journal(memoryStore())
  const { cursor } = await from.thread(MAIN_THREAD).append(notes('old'))
  let replaced
  const to = new Journal(
    altered((store) => ({
      async head(...args) {
        await (replaced ??= from.thread(MAIN_THREAD).replace(notes('new'), { expected: cursor }))
        return store.head(...args)
      },
    })),
  )
  expect(await copy(from, to)).toMatchObject({ copied: 1, problems: [] })
  expect(await contentsOf(to)).toEqual(await contentsOf(from))
})

test('the command names a differing thread, copies the rest and exits with 1', async () => {
  const { open, thread, journal } = workspace()
  await fillWithEverything(open())
  await thread('file:b').append(notes('mine'))
  const { code, stdout } = await journal('copy sqlite:a.db file:b')
  expect(code).toBe(1)
  expect(stdout).toMatch(/^s\/t differs, and was left alone: the target is at 1:1, and the source at 1:2.\n11 records/)
})

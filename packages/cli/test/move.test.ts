import { copyFileSync } from 'node:fs'
import { copy } from '@journal/cli'
import { consume } from '@journal/core'
import { formatPinnedCursor, parsePinnedCursor } from '@journal/core/layer'
import { Journal, memoryStore, StoreUnavailableError } from '@journal/memory'
import { expect, test, vi } from 'vitest'
import {
  altered,
  changeEverything,
  eventsOf,
  fillWithEverything,
  liveContentsOf,
  MAIN_THREAD,
  notes,
  workspace,
} from './fixtures.js'

const KEY = { namespace: '', ...MAIN_THREAD }
const textsOf = async (thread) => (await eventsOf(thread)).map(({ text }) => text)
const WITHOUT_OPTIONAL_CALLS = { listChanges: undefined, listByTime: undefined, repack: undefined }
const MIRROR = { mirror: true }
const plainStore = () => ({ ...memoryStore(), ...WITHOUT_OPTIONAL_CALLS })

async function copied(source = memoryStore(), target = memoryStore()) {
  const [from, to] = [new Journal(source), new Journal(target)]
  await from.thread(MAIN_THREAD).append(notes('a', 'b'), { setMarks: { step: 1 } })
  await copy(from, to)
  return { from, to, ours: from.thread(MAIN_THREAD), theirs: to.thread(MAIN_THREAD) }
}

test.each([memoryStore, plainStore])('a mirror catches up on every kind of change', async (store) => {
  const [from, to] = [new Journal(store()), new Journal(store())]
  await fillWithEverything(from)
  await copy(from, to)
  await changeEverything(from)
  expect(await copy(from, to, MIRROR)).toMatchObject({ updated: 8, problems: [] })
  expect(await liveContentsOf(to)).toEqual(await liveContentsOf(from))
  expect(await copy(from, to)).toMatchObject({ copied: 0, updated: 0, problems: [] })
})

test.for<[string, (thread, journal) => Promise<unknown>]>([
  ['a delete', (thread) => thread.delete()],
  ['a purged delete', (thread, from) => thread.delete().then(() => from.maintenance().purge({ olderThanMs: 0 }))],
  ['a new thread of the same name', (thread) => thread.delete().then(() => thread.append(notes('x', 'y', 'z')))],
  ['a compaction', async (thread) => thread.replace(notes('summary'), { expected: await thread.head() })],
  [
    'an edit that keeps the ids',
    async (thread) => {
      const [first, ...rest] = await eventsOf(thread)
      await thread.replace([{ ...first, text: 'edited' }, ...rest], { expected: await thread.head() })
    },
  ],
])('%s in the source is named, and takes nothing from a backup', async ([, change]) => {
  const { from, to, ours } = await copied()
  await (await ours.derived('side'))!.append(notes('kept'))
  await copy(from, to)
  const before = await liveContentsOf(to)
  await change(ours, from)
  for (const sessions of [undefined, ['s']]) {
    const { problems } = await copy(from, to, { sessions })
    expect(problems).toMatchObject([{ ...KEY, kind: 'differs', message: expect.stringContaining('--mirror') }])
  }
  expect(await liveContentsOf(to)).toEqual(before)
})

test('the command takes a delete to its target only with --mirror', async () => {
  const { thread, journal, open } = workspace()
  await thread().append(notes('a'))
  await copy(open(), open('sqlite:b.db'))
  await thread().delete()
  const backup = open('sqlite:b.db').thread(MAIN_THREAD)
  expect([(await journal('copy sqlite:a.db sqlite:b.db')).code, await textsOf(backup)]).toEqual([1, ['a']])
  expect([(await journal('copy sqlite:a.db sqlite:b.db --mirror')).code, await textsOf(backup)]).toEqual([0, []])
})

test('a pinned cursor from the source holds in the target', async () => {
  const { from, to, ours, theirs } = await copied()
  const after = parsePinnedCursor(formatPinnedCursor((await ours.append(notes('c'))).cursor))
  const expected = parsePinnedCursor(formatPinnedCursor((await ours.append(notes('d'))).cursor))
  await copy(from, to)
  expect((await theirs.read({ after }).toArray()).events).toMatchObject([{ text: 'd' }])
  expect((await theirs.append(notes('e'), { expected })).cursor.sequenceNumber).toBe(5)
})

test.for([
  ['an append', (thread) => thread.append(notes('mine'))],
  ['a mark', (thread) => thread.append([], { setMarks: { step: 9 } })],
  ['a replace', async (thread) => thread.replace(notes('mine'), { expected: await thread.head() })],
  ['a delete', (thread) => thread.delete()],
] as const)('%s in the target is named, and outlives appends and replaces in the source', async ([, write]) => {
  const { from, to, ours, theirs } = await copied()
  await write(theirs)
  const before = await liveContentsOf(to)
  const replace = async () => ours.replace(notes('x'), { expected: await ours.head() })
  for (const change of [() => ours.append(notes('c', 'd')), replace, replace]) {
    await change()
    expect((await copy(from, to, MIRROR)).problems).toMatchObject([{ ...KEY, kind: 'differs' }])
  }
  expect(await liveContentsOf(to)).toEqual(before)
})

test('a delete in the source spares a thread that the target wrote to, with its derived threads', async () => {
  const { from, to, ours, theirs } = await copied()
  await (await ours.derived('side'))!.append(notes('kept'))
  await copy(from, to)
  await theirs.append(notes('mine'))
  await ours.delete()
  expect((await copy(from, to, MIRROR)).problems).toMatchObject([{ ...KEY, kind: 'differs' }])
  expect(await textsOf(await theirs.derived('side'))).toEqual(['kept'])
})

test.for(['append', 'swap'])("a write that gets in just before the copy's %s is kept", async (call) => {
  const inner = memoryStore()
  let intrude
  const target = altered((store) => ({ [call]: async (...args) => (await intrude?.(), store[call](...args)) }), inner)
  const { from, to, ours, theirs } = await copied(memoryStore(), target)
  await (call === 'swap' ? ours.delete() : ours.append(notes('c')))
  intrude = () => new Journal(inner).thread(MAIN_THREAD).append([{ type: 'NOTE', text: 'mine', eventId: 'once' }])
  expect((await copy(from, to, MIRROR)).problems).toMatchObject([{ kind: 'differs' }])
  expect(await textsOf(theirs)).toEqual(['a', 'b', 'mine'])
})

test.for([
  ['is shorter', async () => {}],
  ['has grown again', (thread) => thread.append(notes('x', 'y', 'z'))],
] as const)('a source that went back in time and %s is noticed', async ([, grow]) => {
  const { cwd, open } = workspace()
  const first = open()
  await first.thread(MAIN_THREAD).append(notes('a'))
  await first.thread({ sessionId: 's', threadId: 'marks' }).append(notes('a'))
  await first.close()
  copyFileSync(`${cwd}/a.db`, `${cwd}/backup.db`)
  const [from, restored, to] = [open(), open('sqlite:backup.db'), new Journal(memoryStore())]
  await from.thread(MAIN_THREAD).append(notes('b'))
  await from.thread({ sessionId: 's', threadId: 'marks' }).append([], { setMarks: { step: 1 } })
  await from.thread({ sessionId: 's', threadId: 'young' }).append(notes('a'))
  await copy(from, to)
  await grow(restored.thread(MAIN_THREAD))
  const { problems } = await copy(restored, to, MIRROR)
  expect(problems.map(({ threadId, kind }) => `${threadId} ${kind}`).sort()).toEqual([
    'marks rewound',
    't rewound',
    'young rewound',
  ])
  expect(await liveContentsOf(to)).toEqual(await liveContentsOf(from))
})

test("another store's thread of the same name does not overwrite a copy, and its others are merged in", async () => {
  const { to, theirs } = await copied()
  const other = new Journal(memoryStore())
  await other.thread({ sessionId: 'other', threadId: 't' }).append(notes('x'))
  expect(await copy(other, to)).toMatchObject({ copied: 1, problems: [] })
  await other.thread(MAIN_THREAD).append(notes('x'))
  await other.thread(MAIN_THREAD).delete()
  expect((await copy(other, to, MIRROR)).problems).toMatchObject([KEY])
  expect(await textsOf(theirs)).toEqual(['a', 'b'])
})

test.for<string[]>([[], ['again']])('a delete that was purged before the next copy still arrives', async (texts) => {
  const { from, to, ours, theirs } = await copied()
  await ours.delete()
  await from.maintenance().purge({ olderThanMs: 0 })
  await ours.append(notes(...texts))
  expect((await copy(from, to, MIRROR)).problems).toEqual([])
  expect([await textsOf(theirs), (await theirs.head()).generation]).toEqual([texts, 2])
})

test('a copy that dies after any write is finished by the next', async () => {
  for (let writes = 0, hasDied = true; hasDied; writes++) {
    const [from, inner] = [new Journal(memoryStore()), memoryStore()]
    const to = new Journal(inner)
    await fillWithEverything(from)
    await copy(from, to)
    await changeEverything(from)
    let left = writes
    const dying =
      (name) =>
      (...args) => {
        if (left-- <= 0) throw new StoreUnavailableError('Gone.')
        return inner[name](...args)
      }
    const mortal = altered(() => ({ append: dying('append'), swap: dying('swap'), repack: dying('repack') }), inner)
    hasDied = await copy(from, new Journal(mortal, { onWarning() {} }), MIRROR).then(
      () => false,
      () => true,
    )
    expect((await copy(from, to, MIRROR)).problems).toEqual([])
    expect(await liveContentsOf(to)).toEqual(await liveContentsOf(from))
  }
})

test.for(['deleted', 'purged'])(
  'a chosen session that was %s comes back only on request, as a later generation',
  async (how) => {
    const [hot, archive] = [new Journal(memoryStore()), new Journal(memoryStore())]
    const thread = hot.thread(MAIN_THREAD)
    const { cursor, events } = await thread.append(notes('a', 'b'))
    await (await thread.derived('side'))!.append(notes('derived'))
    await hot.session('s').update({ owner: 'ann' })
    await hot.thread({ sessionId: 'other', threadId: 't' }).append(notes('stays'))
    const sessions = ['s']
    expect(await copy(hot, archive, { sessions })).toMatchObject({ copied: 3, problems: [] })
    await hot.session('s').delete()
    if (how === 'purged') await hot.maintenance().purge({ olderThanMs: 0 })

    expect((await copy(archive, hot, { sessions })).problems).toMatchObject([{ kind: 'differs' }, { kind: 'differs' }])
    expect(await copy(archive, hot, { sessions, revive: true })).toMatchObject({ copied: 3, problems: [] })
    expect(await copy(archive, hot, { sessions, revive: true })).toMatchObject({ unchanged: 3, problems: [] })
    expect(await eventsOf(thread)).toEqual(events.map((event) => ({ ...event, threadGeneration: 3 })))
    expect(await textsOf(await thread.derived('side'))).toEqual(['derived'])
    await expect(thread.read({ after: cursor }).toArray()).rejects.toMatchObject({ code: 'THREAD_DELETED' })

    await thread.append(notes('c'))
    expect((await copy(hot, archive, { sessions })).problems).toEqual([])
    expect(await textsOf(archive.thread(MAIN_THREAD))).toEqual(['a', 'b', 'c'])
  },
)

test('a deleted chat comes back from an archive with its title', async () => {
  const [hot, archive] = [new Journal(memoryStore()), new Journal(memoryStore())]
  await hot.thread(MAIN_THREAD).append(notes('a'), { setMarks: { 'journal.endsSession': true } })
  await hot.session('s').update({ title: 'Kept' })
  await copy(hot, archive)
  await hot.session('s').delete()
  expect((await copy(archive, hot)).problems).toHaveLength(2)
  expect(await copy(archive, hot, { revive: true })).toMatchObject({ copied: 2, problems: [] })
  await hot.session('s').update({ pinned: true })
  expect((await hot.session('s').describe()).metadata).toEqual({ title: 'Kept', pinned: true })
})

test('consumers go on in the target from where they were in the source', async () => {
  const { from, to, ours, theirs } = await copied()
  const drain = async (source) => {
    const texts: string[] = []
    const handle = (events) => void texts.push(...events.map(({ text }) => text))
    await consume(source, { name: 'hooks', handle, until: 'caught-up' })
    return texts
  }
  for (const text of ['c', 'd']) {
    await Promise.all([drain(from), drain(ours)])
    await ours.append(notes(text))
    expect((await copy(from, to)).problems).toEqual([])
  }
  expect([await drain(to), await drain(theirs)]).toEqual([['d'], ['d']])
})

test('a copied chat is packed as its source is, and none of its generated ids is indexed', async () => {
  const [source, inner] = [memoryStore(), memoryStore()]
  const { from, to, ours } = await copied(source, inner)
  for (let token = 0; token < 500; token++) await ours.append([{ type: 'TEXT_DELTA', text: `word ${token}` }])
  await ours.pack()
  await copy(from, to)
  const sizeIn = async (store) =>
    JSON.stringify((await store.read({ key: KEY, after: 0, through: 999, maxBytes: 2 ** 20 })).frames).length
  expect(await sizeIn(inner)).toBeLessThan(1.05 * (await sizeIn(source)))
  const ids = (await eventsOf(ours)).map(({ eventId }) => eventId)
  expect((await inner.head({ key: KEY, ids }, 1000)).found).toEqual([])
})

test('the ids of one write take one index key in a copy, and are all still known there', async () => {
  const [from, inner] = [new Journal(memoryStore()), memoryStore()]
  const to = new Journal(inner)
  const ids = Array.from({ length: 600 }, (_, index) => `abcdefghijklmnop-7.${index}`)
  const { events } = await from.thread(MAIN_THREAD).append(ids.map((eventId) => ({ type: 'NOTE', eventId })))
  await copy(from, to)
  expect((await inner.head({ key: KEY, ids: ids.slice(0, 500) }, 1000)).found).toEqual([])
  expect((await to.thread(MAIN_THREAD).append(events)).duplicates).toBe(600)
})

test.each([memoryStore, plainStore])(
  'following outlasts an outage, and ends with all that was written',
  async (store) => {
    const [from, inner] = [new Journal(store()), store()]
    let isDown = false
    const head = (...args) => (isDown ? Promise.reject(new Error('down')) : (inner as any).head(...args))
    const to = new Journal({ ...inner, head }, { timeoutMs: 500 })
    await fillWithEverything(from)
    const stop = new AbortController()
    const onCaughtUp = vi.fn()
    const onRetry = vi.fn(() => (isDown = false))
    const copying = copy(from, to, { followUntil: stop.signal, onCaughtUp, onRetry })
    await vi.waitUntil(() => onCaughtUp.mock.calls.length === 1, 20_000)
    isDown = true
    await changeEverything(from)
    await vi.waitUntil(() => onCaughtUp.mock.calls.length === 2, 20_000)
    expect(onRetry).toHaveBeenCalled()
    expect(await liveContentsOf(to)).toEqual(await liveContentsOf(from))
    await from.session('s').update({ owner: 'last' })
    stop.abort()
    expect((await copying).problems).toEqual([])
    expect(await liveContentsOf(to)).toEqual(await liveContentsOf(from))
  },
)

test('the command follows, says when it has caught up, and catches up once more at Ctrl-C', async () => {
  const { open, begin } = workspace()
  const from = open()
  await fillWithEverything(from)
  const running = begin('copy sqlite:a.db file:b --follow')
  await vi.waitUntil(() => running.stdout.includes('Caught up'), 30_000)
  await changeEverything(from)
  running.child.kill('SIGINT')
  expect(await running.done).toMatchObject({ code: 0 })
  expect(await liveContentsOf(open('file:b'))).toEqual(await liveContentsOf(from))
})

test('archiving a session again after its delete leaves the archive, from which it comes back', async () => {
  const { thread, journal } = workspace()
  await thread().append(notes('a'))
  expect((await journal('copy sqlite:a.db file:b --session s')).code).toBe(0)
  await thread().delete()
  expect((await journal('copy sqlite:a.db file:b --session s')).code).toBe(3)
  expect((await journal('copy file:b sqlite:a.db --session s --revive')).code).toBe(0)
  expect(await textsOf(thread())).toEqual(['a'])
})

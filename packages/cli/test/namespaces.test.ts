import { readFileSync } from 'node:fs'
import Database from 'better-sqlite3'
import { expect, test, vi } from 'vitest'
import { eventsOf, fillWithEverything, fromLines, liveContentsOf, MAIN_THREAD, notes, workspace } from './fixtures.js'

async function filled() {
  const space = workspace()
  const store = space.open()
  await fillWithEverything(store)
  return { ...space, store }
}

const namespacesIn = async (store) =>
  Object.values<any>(await liveContentsOf(store))
    .map(({ record }) => String(record.namespaces.join('>')))
    .filter(Boolean)
    .sort()

test('a whole store is exported and imported exactly, and only once', async () => {
  const { store, open, journal } = await filled()
  const { stdout: input } = await journal('export sqlite:a.db')
  const run = async () => fromLines((await journal('import file:b - --json', { input })).stdout)
  expect(await run()).toMatchObject([{ copied: 9, problems: [] }])
  expect(await run()).toMatchObject([{ copied: 0, unchanged: 9, problems: [] }])
  expect(await liveContentsOf(open('file:b'))).toEqual(await liveContentsOf(store))
})

test('a thread too long to hold is imported whole among short ones, and each before its derived thread', async () => {
  const { open, journal } = workspace()
  const store = open()
  for (let n = 10; n < 30; n++) {
    const thread = store.thread({ sessionId: `s${n}`, threadId: 't' })
    await thread.append(n % 10 === 5 ? notes(...Array(600).fill(`${n}`.repeat(1000))) : notes(n))
    await (await thread.derived('cache')).append(notes(`of ${n}`))
  }
  const { stdout: input } = await journal('export sqlite:a.db')
  const { stdout } = await journal('import sqlite:b.db - --json', { input })
  expect(fromLines(stdout)).toMatchObject([{ copied: 40, problems: [] }])
  const target = open('sqlite:b.db')
  expect(await liveContentsOf(target)).toEqual(await liveContentsOf(store))
  // A derived thread's place depends on the generation that its source comes back as.
  const threads = ['s14', 's15'].map((sessionId) => target.thread({ sessionId, threadId: 't' }))
  for (const thread of threads) await thread.delete()
  await journal('import sqlite:b.db -', { input })
  for (const [n, thread] of threads.entries()) {
    expect(await eventsOf(await thread.derived('cache'))).toMatchObject(notes(`of ${14 + n}`))
  }
})

test("a namespace's export has those inside it and no neighbour, and comes back after an erase or under another name", async () => {
  const { store, journal } = await filled()
  const { stdout: input } = await journal('export sqlite:a.db --namespace acme')
  expect((await journal('erase sqlite:a.db --namespace acme --yes')).stdout).toContain('with 2 threads')
  expect(await namespacesIn(store)).toEqual(['acme2'])
  for (const name of ['acme', 'beta'])
    expect((await journal(`import sqlite:a.db - --namespace ${name}`, { input })).code).toBe(0)
  expect(await namespacesIn(store)).toEqual(['acme', 'acme2', 'acme>eu', 'beta', 'beta>eu'])
  expect(await eventsOf(store.namespace('acme').thread(MAIN_THREAD))).toMatchObject([
    { text: 'outer', threadGeneration: 3 },
  ])
})

test('an export that is cut short, lacks a line or has a wrong one imports nothing', async () => {
  const { path, journal } = await filled()
  const lines = (await journal('export sqlite:a.db --namespace acme')).stdout.trimEnd().split('\n')
  for (const [changed, message] of [
    [lines.slice(0, -1), 'cut short'],
    [lines.toSpliced(2, 1), 'Line 2 of the input starts a thread of 1 event, but has 0'],
    [lines.toSpliced(1, 2), 'does not count'],
    [
      lines.with(1, lines[1].replace('"namespaces":[', '"namespaces":["",').replace(',]', ']')),
      'its namespaces is missing or wrong',
    ],
  ] as const) {
    const stderr = expect.stringContaining(message)
    expect(await journal('import sqlite:b.db -', { input: changed.join('\n') })).toMatchObject({ code: 2, stderr })
  }
  expect(() => readFileSync(path('b.db'))).toThrow('ENOENT')
})

test('a damaged thread is named and left out of an export, whose other threads import', async () => {
  const { store, path, open, journal } = await filled()
  await store.close()
  new Database(path('a.db')).exec(`update journal_threads set header = 'garbled' where header like '%lease%'`).close()
  const { code, stdout: input, stderr } = await journal('export sqlite:a.db')
  expect([code, stderr]).toEqual([1, expect.stringContaining('s/marks was left out')])
  expect((await journal('import file:b -', { input })).code).toBe(0)
  expect(await namespacesIn(open('file:b'))).toHaveLength(3)
})

test("a session's export has its derived threads and metadata, and no other session", async () => {
  const { store, open, journal } = await filled()
  await store.thread({ sessionId: 'other', threadId: 't' }).append(notes('stays'))
  const { stdout: input } = await journal('export sqlite:a.db s')
  expect((await journal('import file:b -', { input })).code).toBe(0)
  const own = Object.values<any>(await liveContentsOf(store)).filter(
    ({ record }) => record.sessionId === 's' && record.namespaces.length === 0,
  )
  expect(own.some(({ record }) => record.derivedName)).toBe(true)
  expect(Object.values(await liveContentsOf(open('file:b')))).toEqual(own)
})

test('a thread that is replaced while it is exported is withdrawn, and imports as its new generation', async () => {
  const { thread, write, journal } = workspace()
  await thread().append(notes('old'))
  const adapter = JSON.stringify(new URL('../../sqlite/dist/index.js', import.meta.url))
  write(
    'racing.mjs',
    `import { Journal, sqliteStore } from ${adapter}
    async function replace() {
      const rival = new Journal(sqliteStore('a.db'))
      const thread = rival.thread(${JSON.stringify(MAIN_THREAD)})
      await thread.replace([{ type: 'NOTE', text: 'new' }], { expected: await thread.head() })
      await rival.close()
    }
    let replaced
    export default (options) => {
      const store = sqliteStore('a.db', options)
      return { ...store, read: (...args) => (replaced ??= replace()).then(() => store.read(...args)) }
    }`,
  )
  const { code, stdout: input } = await journal('export ./racing.mjs s')
  expect([code, fromLines(input)[2]]).toEqual([0, { withdrawn: true }])
  expect((await journal('import file:b -', { input })).code).toBe(0)
  expect(await eventsOf(thread('file:b'))).toMatchObject([{ text: 'new', threadGeneration: 2 }])
})

test.each([
  ['erase sqlite:a.db --namespace acme', 'pass --yes'],
  ['purge sqlite:a.db --older-than 0s', 'pass --yes'],
  ['sweep sqlite:a.db --idle 0s', 'pass --yes'],
  ['erase sqlite:a.db --yes', 'Name the namespace'],
  ['purge sqlite:a.db --older-than 7 --yes', 'a unit'],
  ['purge sqlite:a.db --older-than 0s --namespace acme --yes', 'whole store'],
])('"%s" changes nothing', async (args, message) => {
  const { store, journal } = await filled()
  const before = await store.maintenance().list().toArray()
  expect(await journal(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) })
  expect(await store.maintenance().list().toArray()).toEqual(before)
})

test('a sweep of a namespace reaches those inside it, and spares neighbours and leases', async () => {
  const { store, journal } = await filled()
  const lease = await store.namespace('acme').namespace('busy').thread(MAIN_THREAD).lease('job', { ttlMs: 120_000 })
  const { stdout } = await journal('sweep sqlite:a.db --namespace acme --idle 0s --yes')
  expect(stdout).toContain('[acme > eu] s was deleted.')
  expect(await namespacesIn(store)).toEqual(['acme2', 'acme>busy'])
  await lease.release()
})

test('purge removes names, or says that they remain', async () => {
  const { store, write, journal } = await filled()
  const adapter = JSON.stringify(new URL('../../sqlite/dist/index.js', import.meta.url))
  write(
    'plain.mjs',
    `import { sqliteStore } from ${adapter}
    export default (options) => ({ ...sqliteStore('a.db', options), purgeTombstone: undefined })`,
  )
  const stdout = expect.stringContaining('the names in 3 tombstones remain')
  expect(await journal('purge ./plain.mjs --older-than 0s --yes')).toMatchObject({ code: 1, stdout })
  expect(await journal('purge sqlite:a.db --older-than 0s --yes')).toMatchObject({
    code: 0,
    stdout: 'Purged 3 tombstones.\n',
  })
  expect(await store.maintenance().inspect({ namespace: '', sessionId: 's', threadId: 'gone' })).toBeUndefined()
})

test('ls --recent puts the session with the latest event first', async () => {
  const { open, journal } = workspace()
  const store = open()
  const now = vi.spyOn(Date, 'now')
  for (const [second, sessionId] of ['a', 'b', 'c', 'b'].entries()) {
    now.mockReturnValue(1_800_000_000_000 + second * 2000)
    await store.thread({ sessionId, threadId: 't' }).append(notes('hi'))
  }
  now.mockRestore()
  const { stdout } = await journal('ls sqlite:a.db --recent --json')
  expect(fromLines(stdout).map(({ sessionId }) => sessionId)).toEqual(['b', 'c', 'a'])
})

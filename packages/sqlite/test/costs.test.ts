import { expect, test, vi } from 'vitest'
import { NOTE, numbered, openDatabase, openJournal, spyOnConnection, temporaryPath } from './fixtures.js'

const key = { namespace: '', sessionId: 's', threadId: 'main' }

async function openTraced() {
  const statements: string[] = []
  const database = openDatabase(temporaryPath(), { verbose: (sql) => statements.push(sql) })
  const opened = openJournal(database)
  await opened.journal.ready()
  const append = (frames) =>
    opened.store.append({ key, condition: { generation: 1 }, frames, header: '', time: 1 }, 9e4)
  const read = async (after, through, maxBytes) =>
    (await opened.store.read({ key, after, through, maxBytes }, 9e4)).frames
  return { ...opened, database, statements, append, read }
}

const framesOf = (texts) => texts.map((text) => ({ count: 1, text, ids: [] }))

test('a warm append is one transaction', async () => {
  const { thread, statements } = await openTraced()
  await thread.append([NOTE])
  statements.length = 0
  await thread.append([NOTE])
  expect(statements.filter((sql) => /^(BEGIN|COMMIT)/.test(sql))).toEqual(['BEGIN IMMEDIATE', 'COMMIT'])
})

test('a token of a lone stream writes two rows on two pages, and nothing for its wake-up', async () => {
  const { store, database, append, statements } = await openTraced()
  await append(framesOf(['a']))
  database.pragma('wal_checkpoint(TRUNCATE)')
  statements.length = 0
  const condition = { generation: 1, sequence: 1, revision: 1, headerStart: '', fingerprint: 5 }
  await store.append({ key, condition, frames: framesOf(['b']), time: 2, last: { fingerprint: 6, time: 2 } }, 9e4)
  const verbs = statements.map((sql) => sql.split(' ')[0]).filter((verb) => verb !== 'PRAGMA')
  expect(verbs).toEqual(['BEGIN', 'SELECT', 'SELECT', 'INSERT', 'UPDATE', 'COMMIT'])
  expect(database.pragma('wal_checkpoint')).toMatchObject([{ log: 2 }])
})

test('checkpoints come less often once there has been a large append', async () => {
  const connection = spyOnConnection()
  const { thread } = openJournal(temporaryPath())
  const pages = () => connection().pragma('wal_autocheckpoint', { simple: true })
  await thread.append([NOTE])
  expect(pages()).toBe(1500)
  await thread.append(numbered(100))
  expect(pages()).toBe(4000)
})

test('a thousand small frames are read in a few queries, whatever large ones lie among them', async () => {
  const { append, read, statements } = await openTraced()
  const texts = Array.from({ length: 1000 }, (_, index) => `é${index}\n`.repeat(index % 250 === 1 ? 2000 : 1))
  await append(framesOf(texts))
  statements.length = 0
  expect(await read(0, 1000, 1e9)).toEqual(texts.map((text, index) => ({ first: index + 1, count: 1, text })))
  expect(statements.filter((sql) => sql.includes('journal_frames')).length).toBeLessThan(16)
})

test('a large frame is not fetched by a read that starts after it, or is full before it', async () => {
  const { store, append, read, database } = await openTraced()
  const large = 'x'.repeat(1_000_000)
  await append(framesOf([large, 'b', 'c', large]))
  const lastFrame = { first: 3, count: 1, text: 'c' }
  await store.repack({ key, generation: 1, first: 2, lastFrame, frames: [{ count: 2, text: 'bc' }] }, 9e4)
  const get = vi.spyOn(Object.getPrototypeOf(database.prepare('SELECT 1')), 'get')
  const pages = [await read(1, 3, 1e9), await read(1, 4, 1)]
  const fetched = JSON.stringify(get.mock.results)
  get.mockRestore()
  expect(pages).toMatchObject([[{ text: 'bc' }], [{ text: 'bc' }]])
  expect(fetched.length).toBeLessThan(10_000)
  expect((await read(0, 4, 1e9)).map(({ text }) => text.length)).toEqual([1e6, 2, 1e6])
})

test('a read of small frames keeps to its range and its size', async () => {
  const { append, read } = await openTraced()
  await append(framesOf(['a', 'b', 'c', 'd', 'e']))
  expect(await read(1, 4, 1e9)).toMatchObject([{ text: 'b' }, { text: 'c' }, { text: 'd' }])
  expect(await read(1, 4, 2)).toMatchObject([{ text: 'b' }, { text: 'c' }])
})

test('a frame that has gained a CR does not shift its neighbours', async () => {
  const { append, read, database } = await openTraced()
  await append(framesOf(['a', 'b', 'c']))
  database.exec("UPDATE journal_frames SET text = 'b' || char(13) WHERE text = 'b'")
  expect((await read(0, 3, 1e9)).map(({ text }) => text)).toEqual(['a', 'b\r', 'c'])
})

test('a UUID is indexed as 16 bytes, and is not confused with its other spellings', async () => {
  const { append, store, database } = await openTraced()
  const uuid = '61626364-6566-6768-696a-6b6c6d6e6f70'
  const ids = [uuid, uuid.toUpperCase(), uuid.replaceAll('-', ''), 'abcdefghijklmnop']
  for (const id of [...ids, uuid]) await append([{ count: 1, text: 'x', ids: [id] }])
  expect((await store.head({ key, ids }, 9e4)).found).toEqual(ids.map((id, index) => [id, index + 1]))
  expect(database.prepare('SELECT length(id) FROM journal_ids ORDER BY first').pluck().all()).toEqual([16, 36, 32, 16])
})

test("a namespace's changes come without the others', however many of those lie between", async () => {
  const { journal, store } = openJournal(openDatabase(temporaryPath()))
  await journal.ready()
  let { token: after } = await store.listChanges({ limit: 9 }, 9e4)
  const write = (name, sessionId) => journal.namespace(name).thread({ sessionId, threadId: 't' }).append([NOTE])
  await write('ann', 'first')
  await Promise.all(Array.from({ length: 10_050 }, (_, index) => write('bob', String(index))))
  await write('ann', 'last')
  const [{ key }] = (await store.listChanges({ after, limit: 1 }, 9e4)).entries
  const pages = []
  for (let more = true; more; ) {
    const page = await store.listChanges({ after, namespacePrefix: key.namespace, limit: 9 }, 9e4)
    pages.push(page.entries.map((entry) => entry.key.sessionId))
    ;({ token: after, more } = page)
  }
  expect(pages).toEqual([['first'], ['last']])
})

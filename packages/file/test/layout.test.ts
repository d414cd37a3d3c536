import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { fileStore } from '@journal/file'
import { expect, test } from 'vitest'
import { encodeRecord } from '../dist/log/record.js'
import {
  contentsOf,
  DESCRIPTOR,
  FIRST_SEGMENT,
  filesIn,
  MAIN,
  note,
  openJournal,
  range,
  THREAD,
  temporaryDirectory,
} from './fixtures.js'

test('a session and its thread have the documented files', async () => {
  const directory = temporaryDirectory()
  const journal = openJournal(directory)
  await journal.session('s1').update({ title: 'Trip' })
  await journal.thread(MAIN).append([{ ...note('hello'), eventId: 'first' }, note('hello')])
  expect(filesIn(directory)).toEqual([
    'format.json',
    'namespaces',
    'sessions',
    'sessions.d/s1/session.lock',
    'sessions.d/s1/session.meta.json',
    FIRST_SEGMENT,
    DESCRIPTOR,
    `${THREAD}/thread.lock`,
    'store.lock',
    'wake-ups',
  ])
  const text = (path) => readFileSync(join(directory, path), 'utf8')
  expect(text(FIRST_SEGMENT)).toContain('\n{"type":"NOTE","text":"hello"}]\n')
  expect(JSON.parse(text(DESCRIPTOR)).state).toMatchObject({ generation: 1, sequence: 2 })
  expect(JSON.parse(text('sessions.d/s1/session.meta.json')).state.header).toContain('Trip')
})

test('a full segment is followed by one named after its first event, and reads cross them', async () => {
  const directory = temporaryDirectory()
  const thread = openJournal(directory).thread(MAIN)
  for (const n of range(9)) await thread.append([note(String(n).repeat(1024 * 1024))])
  expect(readdirSync(join(directory, THREAD, 'journal'))).toEqual([
    'segment-00000000000000000001.events',
    'segment-00000000000000000005.events',
    'segment-00000000000000000009.events',
  ])
  const reader = openJournal(directory).thread(MAIN)
  for (const after of range(9)) {
    const { events } = await reader.read({ after: { generation: 1, sequenceNumber: after } }).toArray()
    expect(events.map(({ text }) => Number(text[0]))).toEqual(range(9).slice(after))
  }
})

test('a thread whose marks change without end does not grow without end', async () => {
  const directory = temporaryDirectory()
  const [writer, reader] = range(2).map(() => openJournal(directory, { durability: 'relaxed' }).thread(MAIN))
  await writer.append([note('kept')])
  for (const n of range(4000)) {
    await writer.append([], { setMarks: { at: n, filler: 'x'.repeat(2500) } })
    if (n % 500 === 0) expect(await reader.head()).toEqual({ generation: 1, sequenceNumber: 1 })
  }
  await reader.append([note('next')], { requireMarks: { at: 3999 } })
  expect((await writer.read().toArray()).events).toMatchObject([note('kept'), note('next')])
  expect(readdirSync(join(directory, THREAD, 'journal'))).toHaveLength(2)
})

test('plain ids are directory names, and all others get safe names that list as the ids again', async () => {
  const directory = temporaryDirectory()
  const journal = openJournal(directory)
  const ids = [
    'user_1.a-b',
    'A',
    'a',
    'a/b',
    '..',
    '.',
    'a.',
    'con',
    'nul.txt',
    '%41',
    '~',
    'é',
    'e\u0301',
    'X'.repeat(256),
  ]
  for (const id of ids) await journal.thread({ sessionId: id, threadId: id }).append([note(id)])
  const names = readdirSync(join(directory, 'sessions.d'))
  expect(names).toHaveLength(ids.length)
  expect(names).toEqual(expect.arrayContaining(['user_1.a-b', 'a', '%41', 'a%2fb', '%2541']))
  for (const name of names) expect(name).toMatch(/^(?!\.|con$|nul\.)[a-z0-9._%~-]{1,128}(?<!\.)$/)
  const listed = await openJournal(directory).threads({}).toArray()
  expect(listed.map(({ threadId }) => threadId).sort()).toEqual(ids.toSorted())
  const startingWithDot = await journal.sessions({ prefix: '.' }).toArray()
  expect(startingWithDot.map(({ sessionId }) => sessionId).sort()).toEqual(['.', '..'])
})

test('another namespace has a subtree of its own', async () => {
  const directory = temporaryDirectory()
  await openJournal(directory)
    .namespace('acme')
    .thread(MAIN)
    .append([note('hello')])
  expect(filesIn(directory)).toContain(`namespaces.d/acme/${FIRST_SEGMENT.replace('.d', '')}`)
  expect(readdirSync(directory)).not.toContain('sessions.d')
})

test('listing passes over files that the store did not make', async () => {
  const directory = temporaryDirectory()
  const journal = openJournal(directory)
  await journal.thread(MAIN).append([note('hello')])
  for (const name of ['.DS_Store', 'readme.txt', 'notes~', '%zz', '%00']) {
    for (const parent of ['sessions.d', 'sessions.d/s1/threads']) writeFileSync(join(directory, parent, name), 'x')
  }
  mkdirSync(join(directory, 'sessions.d/s1/threads/main copy'))
  expect(await journal.threads({}).toArray()).toMatchObject([MAIN])
})

test.each([
  ['format.json', '{"format":3}'],
  [
    FIRST_SEGMENT,
    encodeRecord({ generation: 1, first: 1, count: 0, revision: 1, time: 0, unsynced: 0 }, ['format 3'], ''),
  ],
  ['sessions.d/s1/session.meta.json', '{"format":3}'],
])('a newer format in %s is refused, untouched', async (path, content) => {
  const directory = temporaryDirectory()
  const write = async (journal) => {
    await journal.session('s1').update({})
    await journal.thread(MAIN).append([note('hello')])
  }
  await write(openJournal(directory))
  writeFileSync(join(directory, path), content)
  const journal = openJournal(directory)
  const before = contentsOf(directory)
  const call = path === FIRST_SEGMENT ? journal.thread(MAIN).append([note('more')]) : write(journal)
  await expect(call).rejects.toMatchObject({ code: 'SCHEMA_MISMATCH' })
  expect(contentsOf(directory)).toEqual(before)
})

test('a read-only store does not create its directory', async () => {
  const parent = temporaryDirectory()
  const journal = openJournal(join(parent, 'missing'), { readOnly: true })
  expect(await journal.thread(MAIN).head()).toEqual({ generation: 1, sequenceNumber: 0 })
  expect(await journal.sessions().toArray()).toEqual([])
  await expect(journal.thread(MAIN).append([note('no')])).rejects.toMatchObject({ code: 'READ_ONLY' })
  expect(readdirSync(parent)).toEqual([])
})

test('a read-only store reads bare segments with a torn tail, and changes nothing', async () => {
  const directory = temporaryDirectory()
  await openJournal(directory)
    .thread(MAIN)
    .append([note('hello')])
  for (const path of filesIn(directory)) if (path !== FIRST_SEGMENT) rmSync(join(directory, path))
  writeFileSync(join(directory, FIRST_SEGMENT), '\n#0123', { flag: 'a' })
  const before = contentsOf(directory)
  const { events } = await openJournal(directory, { readOnly: true }).thread(MAIN).read().toArray()
  expect(events).toMatchObject([note('hello')])
  expect(contentsOf(directory)).toEqual(before)
})

test('a directory may be given as a file URL, and is made with its parents', async () => {
  const directory = join(temporaryDirectory(), 'a b', 'c')
  await openJournal(pathToFileURL(directory))
    .thread(MAIN)
    .append([note('hello')])
  expect(filesIn(directory)).toContain(FIRST_SEGMENT)
})

test('a file in the place of the directory is refused for good, and left alone', async () => {
  const path = join(temporaryDirectory(), 'file')
  writeFileSync(path, 'mine')
  await expect(openJournal(path).ready()).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE', temporary: false })
  await expect(openJournal(path, { readOnly: true }).ready()).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' })
  expect(readFileSync(path, 'utf8')).toBe('mine')
})

test.each([[''], ['a\0b'], [new URL('https://example.com')], ['x', { maxOpenThreads: 0 }], ['x', { readonly: true }]])(
  'fileStore(%j, %j) is refused',
  (...args) => {
    expect(() => fileStore(...args)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }))
  },
)

test('a missing path fails at first use', async () => {
  await expect(openJournal(undefined).ready()).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: expect.stringContaining('undefined'),
  })
})

test('null stands for no options', () => {
  expect(fileStore('unopened', null)).toHaveProperty('append')
})

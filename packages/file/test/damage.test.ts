import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test } from 'vitest'
import {
  captureWarnings,
  DESCRIPTOR,
  FIRST_SEGMENT,
  filesIn,
  INDEX,
  KEY,
  MAIN,
  note,
  openJournal,
  openStore,
  pack,
  range,
  readAll,
  THREAD,
  temporaryDirectory,
} from './fixtures.js'

const WORDS = ['alpha', 'bravo', 'charlie']
let directory
let warnings

const read = (path) => readFileSync(join(directory, path))
const write = (path, content) => writeFileSync(join(directory, path), content)
const remove = (path) => rmSync(join(directory, path), { recursive: true })
const edit = (from, to) => write(FIRST_SEGMENT, read(FIRST_SEGMENT).toString().replace(from, to))
const reopen = () => openJournal(directory).thread(MAIN)
const withId = (word) => ({ ...note(word), eventId: `id-${word.toUpperCase()}` })

async function replay(thread, sequenceNumber = 0) {
  const seen = []
  try {
    for await (const { events } of thread.read({ after: { generation: 1, sequenceNumber } })) {
      seen.push(...events.map(({ text }) => text))
    }
  } catch (error) {
    seen.push(`${error.code} at ${error.cursor.sequenceNumber}`)
  }
  return seen
}

beforeEach(async () => {
  directory = temporaryDirectory()
  warnings = captureWarnings()
  const journal = openJournal(directory)
  for (const word of WORDS) await journal.thread(MAIN).append([withId(word)])
  await journal.close()
})

test.each([
  ['garbage', Buffer.from('\n#1234 garbage')],
  ['zeros', Buffer.alloc(5000)],
])('a tail of %s is saved aside with a warning, and the journal goes on', async (_name, tail) => {
  const whole = read(FIRST_SEGMENT)
  write(FIRST_SEGMENT, Buffer.concat([whole, tail]))
  const thread = reopen()
  expect(await replay(thread)).toEqual(WORDS)
  expect(read(FIRST_SEGMENT)).toEqual(whole)
  expect(
    filesIn(directory)
      .filter((path) => path.includes('torn-after-3-'))
      .map(read),
  ).toEqual([tail])
  expect(warnings).toEqual(['JOURNAL_TORN_TAIL'])
  expect((await thread.append([note('delta')])).cursor.sequenceNumber).toBe(4)
})

test('a last frame that was cut short is dropped, with its id', async () => {
  write(FIRST_SEGMENT, read(FIRST_SEGMENT).subarray(0, -5))
  const thread = reopen()
  expect(await replay(thread)).toEqual(['alpha', 'bravo'])
  expect(warnings).toEqual(['JOURNAL_SHORTENED', 'JOURNAL_TORN_TAIL'])
  expect(await thread.append([withId('charlie')])).toMatchObject({ duplicates: 0, cursor: { sequenceNumber: 3 } })
})

const lostOf = async (options = {}) => (await openJournal(directory, options).maintenance().inspect(KEY)).lost
const cutAt = (text) => write(FIRST_SEGMENT, read(FIRST_SEGMENT).subarray(0, read(FIRST_SEGMENT).indexOf(text)))

test.each([
  ['replace', async (thread) => thread.replace([note('summary')], { expected: await thread.head() })],
  ['delete', (thread) => thread.delete()],
])('a lost end stays on record through appends, packing and a lost descriptor, until a %s', async (_name, repair) => {
  const lost = { generation: 1, sequenceNumber: 3 }
  cutAt('bravo')
  expect(await lostOf({ readOnly: true })).toEqual(lost)
  for (const word of [...WORDS, ...WORDS]) await reopen().append([note(word)])
  const store = await openStore(directory)
  const [{ text }] = (await readAll(store)).frames
  expect(await pack(store, 1, 1, text)).toBe(true)
  expect(await lostOf()).toEqual(lost)
  remove(DESCRIPTOR)
  expect([await lostOf({ readOnly: true }), await lostOf()]).toEqual([lost, lost])
  expect(warnings.filter((code) => code === 'JOURNAL_SHORTENED')).toHaveLength(2)
  await repair(reopen())
  expect(await lostOf()).toBeUndefined()
})

test('a thread whose segments are all gone never passes for unused', async () => {
  remove(`${THREAD}/journal`)
  await expect(lostOf({ readOnly: true })).rejects.toMatchObject({ code: 'CORRUPT_EVENT' })
  await reopen().append([note('delta')])
  expect(await lostOf({ readOnly: true })).toEqual({ generation: 1, sequenceNumber: 3 })
})

test('onWarning hears in place of the process', async () => {
  const heard = []
  cutAt('bravo')
  await lostOf({ onWarning: ({ code }) => heard.push(code) })
  expect([heard, warnings]).toEqual([['JOURNAL_SHORTENED', 'JOURNAL_TORN_TAIL'], []])
})

test.each([
  ['zeroed', '\0'.repeat(5), true],
  ['zeroed', '\0'.repeat(5), false],
  ['lengthened', 'bravissimo', true],
  ['shortened', 'b', true],
])(
  'a %s middle frame (%j, descriptor kept: %s) fails at its position and stays',
  async (_how, text, keepsDescriptor) => {
    edit('bravo', text)
    if (!keepsDescriptor) remove(DESCRIPTOR)
    const damaged = read(FIRST_SEGMENT)
    await reopen().append([note('delta')])
    expect(await replay(reopen())).toEqual(['alpha', 'CORRUPT_EVENT at 2'])
    expect(await replay(reopen(), 2)).toEqual(['charlie', 'delta'])
    expect(read(FIRST_SEGMENT).subarray(0, damaged.length)).toEqual(damaged)
    expect(warnings).toEqual([])
  },
)

test('a damaged last frame that the descriptor saw committed is not taken for a tear', async () => {
  edit('charlie', 'CHARLIE')
  writeFileSync(join(directory, FIRST_SEGMENT), 'torn', { flag: 'a' })
  await reopen().append([note('delta')])
  expect(await replay(reopen())).toEqual(['alpha', 'bravo', 'CORRUPT_EVENT at 3'])
})

test('a scan reports a damaged frame and carries on', async () => {
  edit('bravo', 'BRAVO')
  const items = []
  for await (const { events, damage } of openJournal(directory).maintenance().scan(KEY))
    items.push(damage ?? events.length)
  expect(items).toEqual([1, { generation: 1, first: 2, last: 2 }, 1])
})

test('an indexed id whose frame is damaged is not written a second time', async () => {
  await reopen().append([note('x'.repeat(300_000))])
  await reopen().append([note('indexes the frames before it')])
  edit('bravo', 'BRAVO')
  await expect(reopen().append([withId('bravo')])).rejects.toMatchObject({ code: 'CORRUPT_EVENT' })
})

test('an older header never stands in for a damaged one', async () => {
  await reopen().append([], { setMarks: { run: 'first' } })
  await reopen().append([], { setMarks: { run: 'second' } })
  await reopen().append([note('delta')])
  edit('second', 'SECOND')
  remove(DESCRIPTOR)
  const fenced = reopen().append([note('late')], { requireMarks: { run: 'first' } })
  await expect(fenced).rejects.toMatchObject({ code: 'CORRUPT_EVENT' })
  expect(await replay(reopen())).toEqual([...WORDS, 'delta'])
})

test.each([
  ['missing', (path) => remove(path)],
  ['empty', (path) => write(path, '')],
  ['garbled', (path) => write(path, read(path).toString('latin1').replace(/\d/g, '7'))],
  ['from an earlier generation', (path, earlier) => write(path, earlier[0])],
  ['stale', (path, earlier) => write(path, earlier[1])],
])('a descriptor and an index that are %s are rebuilt', async (_how, spoil) => {
  const paths = [DESCRIPTOR, INDEX]
  // So many ids that the next lookup writes them to the index.
  const appendIndexed = async (word, options?) => {
    await reopen().append(range(2048).map((n) => withId(word + n)))
    await reopen().append([withId(word)], options)
    return paths.map(read)
  }
  const earlier = [await appendIndexed('old')]
  await reopen().delete()
  earlier.push(await appendIndexed('delta', { setMarks: { run: 'r1' } }))
  await appendIndexed('echo')
  const descriptor = read(DESCRIPTOR)
  paths.forEach((path, index) =>
    spoil(
      path,
      earlier.map((contents) => contents[index]),
    ),
  )

  const thread = reopen()
  expect(await replay(thread)).toEqual(['THREAD_DELETED at 0'])
  expect(read(DESCRIPTOR)).toEqual(descriptor)
  const result = await thread.append(['delta7', 'echo', 'alpha'].map(withId), { requireMarks: { run: 'r1' } })
  expect(result).toMatchObject({ duplicates: 2, cursor: { generation: 2, sequenceNumber: 4099 } })
  expect(JSON.parse(read(INDEX).toString().split('\n')[0])).toMatchObject({ format: 2 })
})

test('a tombstone is in the journal itself', async () => {
  await reopen().delete()
  for (const path of [DESCRIPTOR, INDEX]) remove(path)
  expect(await reopen().head()).toEqual({ generation: 2, sequenceNumber: 0 })
  expect(await reopen().describe()).toBeUndefined()
})

test('an emptied segment fails at its first event, and the thread can be deleted', async () => {
  write(FIRST_SEGMENT, '')
  expect(await replay(reopen())).toEqual(['CORRUPT_EVENT at 1'])
  await reopen().delete()
  expect(await reopen().head()).toEqual({ generation: 2, sequenceNumber: 0 })
})

test('a thread of which nothing can be read is never taken for unused, and is listed as damaged', async () => {
  write(FIRST_SEGMENT, 'ruined')
  remove(DESCRIPTOR)
  await expect(reopen().append([note('delta')])).rejects.toMatchObject({ code: 'CORRUPT_EVENT' })
  expect(await openJournal(directory).maintenance().list().toArray()).toMatchObject([{ ...MAIN, damaged: true }])
})

test("a session's damaged metadata is reported, and the session can be deleted", async () => {
  const session = openJournal(directory).session('s1')
  await session.update({ title: 'Trip' })
  write('sessions.d/s1/session.meta.json', read('sessions.d/s1/session.meta.json').toString().replace('Trip', 'Trap'))
  expect(await session.describe()).toMatchObject({ damaged: true })
  await session.delete()
  expect(await session.describe()).toBeUndefined()
})

test('a running store does not write to files that were removed under it', async () => {
  const thread = reopen()
  await thread.append([note('delta')])
  remove(THREAD)
  await expect(thread.append([note('lost')])).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' })
  await reopen().append([note('again')])
  expect(await replay(reopen())).toEqual(['again'])
})

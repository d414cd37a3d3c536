import { DAMAGED_THREAD } from '@journal/core/store'
import { expect, test } from 'vitest'
import { bulky, failure, HEAD, isHeadPut, KEY, note, place, texts } from './rig.ts'

const ALL = { liveOnly: false, limit: 10 }

async function flip(here, key, locate) {
  const body = await here.get(key)
  body[locate(body)] ^= 1
  await here.put(key, body)
}

async function scan(here) {
  const items = []
  for await (const { events, damage } of here.open().journal.maintenance().scan(KEY)) {
    items.push(damage ? `lost ${damage.first}-${damage.last}` : events.length)
  }
  return items
}

test.each([
  ['text', (body) => body.indexOf('second')],
  ['length', (body) => body.indexOf('[2,', body.indexOf('first')) - 14],
])("a flipped bit in a frame's %s loses that frame alone, and later appends are readable", async (_, locate) => {
  const here = place()
  const { thread } = here.open()
  for (const text of ['first', 'second', 'third']) await thread.append([note(text)])
  await flip(here, HEAD, locate)
  await expect(texts(here.open().thread)).rejects.toMatchObject({
    code: 'CORRUPT_EVENT',
    cursor: { sequenceNumber: 2 },
  })
  await here.open().thread.append([note('x'.repeat(100_000))])
  expect(await scan(here)).toEqual([1, 'lost 2-2', 2])
})

test('a flipped bit in a pack loses the frames in it, and no others', async () => {
  const here = place()
  const { thread } = here.open()
  for (let count = 0; count < 5; count++) await thread.append([note('x'.repeat(5000))])
  await flip(here, HEAD, (body) => body.lastIndexOf('[2,') - 20)
  expect(await scan(here)).toEqual([2, 'lost 3-4', 1])
})

test('a missing segment is reported at its position, and the thread can still be deleted', async () => {
  const here = place()
  const { thread } = here.open()
  await thread.append(bulky())
  const [segment] = await here.keys('data/')
  await thread.append([note()])
  await here.remove(segment)
  expect(await scan(here)).toEqual(['lost 1-8', 1])
  await here.open().thread.delete()
  expect(await thread.describe()).toBeUndefined()
})

test('a damaged id index fails an append, which might otherwise store an id twice', async () => {
  const here = place()
  await here.open().thread.append([...bulky(), { ...note(), eventId: 'once' }])
  await flip(here, (await here.keys('data/'))[0], (body) => body.length - 1)
  const { thread } = here.open()
  await expect(thread.append([{ ...note(), eventId: 'once' }])).rejects.toMatchObject({ code: 'CORRUPT_EVENT' })
  expect(await texts(thread)).toHaveLength(9)
})

test.each([
  ['changed', (here) => flip(here, HEAD, (body) => body.indexOf('"sequence":1') + 11)],
  ['emptied', (here) => here.put(HEAD, Buffer.alloc(0))],
])('a head that was %s is reported and left alone, never read as an unused thread', async (_, harm) => {
  const here = place()
  await here.open().thread.append([note()])
  await harm(here)
  const before = await here.get(HEAD)
  const { thread, store } = here.open()
  for (const call of [() => thread.head(), () => thread.append([note()])]) {
    await expect(call()).rejects.toMatchObject({ code: 'CORRUPT_EVENT', message: expect.stringContaining(HEAD) })
  }
  expect((await store.list(ALL, 60_000)).entries).toEqual([{ key: KEY, state: DAMAGED_THREAD }])
  expect(await here.get(HEAD)).toEqual(before)
})

test('a listing names a damaged thread by its key, and warns of one whose name was shortened', async () => {
  const here = place()
  const { journal, store, warnings } = here.open()
  const odd = { sessionId: 'Ü_/%', threadId: '_' }
  for (const scope of [odd, { sessionId: 's', threadId: 'x'.repeat(200) }]) await journal.thread(scope).append([note()])
  for (const key of await here.keys('heads/')) await here.put(key, 'damaged')
  expect((await store.list(ALL, 60_000)).entries).toEqual([{ key: { namespace: '', ...odd }, state: DAMAGED_THREAD }])
  expect(warnings).toMatchObject([{ code: 'JOURNAL_THREAD_UNLISTED' }])
})

test('a segment that was missing is read as soon as it is restored', async () => {
  const here = place()
  const { thread } = here.open()
  await thread.append(bulky())
  const [segment] = await here.keys('data/')
  const body = await here.get(segment)
  await here.remove(segment)
  await expect(texts(thread)).rejects.toMatchObject({ code: 'CORRUPT_EVENT' })
  await here.put(segment, body)
  expect(await texts(thread)).toHaveLength(8)
})

test('a store that is emptied while open takes no write', async () => {
  const here = place()
  const { journal, thread, once } = here.open()
  await thread.append([note()])
  for (const key of await here.keys()) await here.remove(key)
  // This is Amazon's answer to If-Match on a missing key. The MinIO of these tests takes the write.
  once(isHeadPut, () => failure(404, 'NoSuchKey'))
  for (const one of [thread, journal.thread({ sessionId: 's', threadId: 'new' })]) {
    await expect(one.append([note()])).rejects.toThrow('removed while it was open')
  }
  expect(await here.keys()).toEqual([])
})

test('on a server that takes a write to a removed head, it is kept, and what was removed is reported', async () => {
  const here = place()
  const { thread } = here.open()
  const { cursor: after } = await thread.append(bulky())
  for (const key of await here.keys()) await here.remove(key)
  await thread.append([note('kept')])
  const { thread: reopened } = here.open()
  expect((await reopened.read({ after: { ...after } }).toArray()).events).toMatchObject([{ text: 'kept' }])
  await expect(texts(reopened)).rejects.toMatchObject({ code: 'CORRUPT_EVENT' })
})

test.each(['format', HEAD])('a newer format in %s is refused, and nothing is changed', async (key) => {
  const here = place()
  await here.open().thread.append([note()])
  await here.put(key, 'journal/3\nanything')
  const before = await here.objects()
  const { thread } = here.open()
  for (const call of [() => texts(thread), () => thread.append([note()]), () => thread.delete()]) {
    await expect(call()).rejects.toMatchObject({ code: 'SCHEMA_MISMATCH' })
  }
  expect(await here.objects()).toEqual(before)
})

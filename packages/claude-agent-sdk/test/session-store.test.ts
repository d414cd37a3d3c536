import { Journal, memoryStore } from '@journal/memory'
import { expect, test } from 'vitest'
import { journalSessionStore } from '../dist/index.js'

const key = { projectKey: 'project', sessionId: 's1' }
const sub = (subpath) => ({ ...key, subpath })
const said = (uuid, more = {}) => ({ type: 'user', uuid, sessionId: 'other', version: '2.1.0', ...more })
const title = (customTitle) => ({ type: 'custom-title', customTitle })
const setup = (options?) => journalSessionStore(new Journal(memoryStore(), options))

test('entries come back in call order, awaited or not, on a typed journal too', async () => {
  const store = setup({ events: {} })
  const entries = Array.from({ length: 50 }, (_, index) => said(`u${index}`, { text: '\0\ud800' }))
  await Promise.all(entries.map((entry) => store.append(key, [entry])))
  expect(await store.load(key)).toEqual(entries)
})

test('an empty append creates nothing', async () => {
  const store = setup()
  await store.append(key, [])
  expect([await store.load(key), await store.listSessions('project')]).toEqual([null, []])
})

test('an exact repeat adds nothing, and a uuid with new content is kept', async () => {
  const store = setup()
  await store.append(key, [said('a'), said('a')])
  await store.append(key, [said('a'), said('b'), said('a', { gitBranch: 'next' })])
  expect(await store.load(key)).toEqual([said('a'), said('b'), said('a', { gitBranch: 'next' })])
})

test('entries with no uuid are all kept', async () => {
  const store = setup()
  const batch = [title('A'), title('A')]
  for (const entries of [batch, [title('B')], batch]) await store.append(key, entries)
  expect((await store.load(key)).map(({ customTitle }) => customTitle).join('')).toBe('AABAA')
})

test('the retry of a call that committed and then failed adds nothing', async () => {
  const journal = new Journal(memoryStore())
  const thread = journal.thread({ sessionId: 's', threadId: 't' })
  let calls = 0
  const flaky = {
    namespace: () => flaky,
    withEvents: () => flaky,
    thread: () => flaky,
    read: () => thread.read(),
    append: (events) => thread.append(events).then(() => ++calls === 1 && Promise.reject(new Error('No reply.'))),
  }
  const store = journalSessionStore(flaky)
  const batch = [said('a'), title('A')]
  await expect(store.append(key, batch)).rejects.toThrow('No reply.')
  await store.append(key, batch)
  expect(await store.load(key)).toEqual(batch)
})

test('projects, sessions and subpaths never run into each other', async () => {
  const store = setup()
  const keys = [
    { projectKey: 'a/b', sessionId: 'c' },
    { projectKey: 'a', sessionId: 'b/c' },
    { projectKey: 'a', sessionId: 'b', subpath: 'c' },
    { projectKey: 'a', sessionId: 'b', subpath: 'main' },
    { projectKey: 'p'.repeat(214), sessionId: crypto.randomUUID(), subpath: '../x' },
  ]
  for (const [index, each] of keys.entries()) await store.append(each, [title(index)])
  for (const [index, each] of keys.entries()) expect(await store.load(each)).toEqual([title(index)])
  expect(await store.listSessions('a')).toEqual([{ sessionId: 'b/c', mtime: expect.any(Number) }])
  await expect(store.load(sub(''))).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' })
})

test('deleting a subpath leaves the rest', async () => {
  const store = setup()
  for (const each of [key, sub('subagents/a'), sub('subagents/b')]) await store.append(each, [said('a')])
  await store.delete(sub('subagents/a'))
  expect([await store.listSubkeys(key), await store.load(key)]).toEqual([['subagents/b'], [said('a')]])
})

test('deleting a session takes its subpaths, even one still being written, and no other session', async () => {
  const store = setup()
  for (const each of [key, { ...key, sessionId: 's10' }]) await store.append(each, [said('a')])
  await Promise.all([store.append(sub('subagents/a'), [said('a')]), store.delete(key)])
  expect([await store.load(key), await store.listSubkeys(key)]).toEqual([null, []])
  expect(await store.listSessions('project')).toMatchObject([{ sessionId: 's10' }])
})

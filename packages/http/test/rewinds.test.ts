import { createClient } from '@journal/http/client'
import { expect, onTestFinished, test } from 'vitest'
import { collect, failureOf, ID, notes, setUp } from './setup.ts'

/** Two servers with different histories, and a client that reaches the second once `failOver` is called. */
async function diverged(options = {}) {
  const [old, promoted] = [setUp(options), setUp({ write: { types: ['NOTE'] } })]
  await old.thread.append(notes('old1', 'old2'))
  await promoted.thread.append(notes('new1', 'new2', 'new3'))
  let server = old
  const remote = createClient({ url: '', fetch: (url, init) => server.fetch(url, init) }).thread(ID)
  return { old, promoted, remote, failOver: () => (server = promoted) }
}

test('a follower is reset, and an observer fails, when they come back to another history', async () => {
  const { remote, failOver } = await diverged({ limits: { maxStreamEvents: 2 } })
  const [updates, batches] = [remote.follow(), remote.observe()]
  onTestFinished(() => void updates.return())
  await Promise.all([updates.next(), batches.next()])
  failOver()
  expect((await updates.next()).value).toMatchObject({ kind: 'reset', reason: 'rewound' })
  expect((await updates.next()).value.events).toMatchObject(notes('new1', 'new2', 'new3'))
  expect(await failureOf(batches.next())).toMatchObject({ code: 'CURSOR_CONFLICT' })
})

test('paged history fails between two pages', async () => {
  const { remote, failOver } = await diverged()
  const pages = remote.read({ batchSize: 1 })[Symbol.asyncIterator]()
  await pages.next()
  failOver()
  expect(await failureOf(pages.next())).toMatchObject({ code: 'CURSOR_CONFLICT' })
})

test('every cursor that the client hands out is refused by another history', async () => {
  const { remote, failOver } = await diverged({ write: { types: ['NOTE'] } })
  const { cursor: appended } = await remote.append(notes('old3'))
  const { value: caughtUp } = await remote.follow({ after: { ...appended }, until: 'caught-up' }).next()
  const cursors = [appended, caughtUp.cursor, await remote.head(), (await remote.describe()).head]
  failOver()
  for (const cursor of cursors) {
    expect(await failureOf(remote.read({ after: cursor }).toArray())).toMatchObject({ code: 'CURSOR_CONFLICT' })
    expect(await failureOf(remote.append(notes('x'), { expected: cursor }))).toMatchObject({ code: 'APPEND_CONFLICT' })
  }
})

test('a projection that was saved as JSON goes on in its own history, and is rebuilt in another', async () => {
  const { remote, failOver } = await diverged()
  async function projected(from?) {
    const live = remote.projectLive(collect, () => [], { from })
    await live.ready
    await live.close()
    return JSON.parse(JSON.stringify({ state: live.state, cursor: live.cursor }))
  }
  const saved = await projected()
  expect((await projected({ ...saved, state: ['kept'] })).state).toEqual(['kept'])
  failOver()
  expect((await projected(saved)).state).toEqual(['new1', 'new2', 'new3'])
})

test.for(['', '?ids=pinned'])('the last id of a stream at "%s" resumes its own history alone', async (query) => {
  const { old, promoted } = await diverged()
  const stream = await old.open(query)
  await stream.take(3)
  const headers = { 'last-event-id': [...stream.text.matchAll(/^id: (.*)$/gm)].at(-1)[1] }
  expect((await (await old.open(query, headers)).next()).event).toBe('thread-caught-up')
  expect((await (await promoted.open(query, headers)).next()).event).toBe('thread-cursor-conflict')
})

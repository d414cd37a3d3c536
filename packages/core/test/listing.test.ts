import { expect, onTestFinished, test, vi } from 'vitest'
import { at, failureOf, KEY, note, setup, textsOf } from './setup.js'

async function allPages(listing, limit) {
  const all = []
  for (let token, more = true; more; more = token !== undefined) {
    const page = await listing.page({ limit, token })
    all.push(...page.items)
    token = page.nextToken
  }
  return all
}

test('sessions come once each, whole, however the pages fall', async () => {
  const { journal } = setup()
  const sizes = { a: 1, é: 1200, éa: 3, z: 2 }
  for (const [sessionId, size] of Object.entries(sizes)) {
    for (let index = 0; index < size; index++)
      await journal.thread({ sessionId, threadId: `t${index}` }).append([note(index)])
  }
  await journal.session('only-metadata').update({ title: 'x' })
  await journal.session('emptied').update({ title: null })
  await journal.session('z').delete()
  const sessions = await journal.sessions().toArray()
  expect(sessions.map(({ sessionId, threadCount }) => [sessionId, threadCount])).toEqual([
    ['a', 1],
    ['only-metadata', 0],
    ['é', 1200],
    ['éa', 3],
  ])
  expect(await allPages(journal.sessions(), 1)).toEqual(sessions)
  expect(await allPages(journal.sessions({ prefix: 'é' }), 1)).toEqual(sessions.slice(2))
  expect(await allPages(journal.threads(), 500)).toHaveLength(1204)
})

test('threads are listed by creation or by activity, latest first', async () => {
  const { journal } = setup()
  let now = 1000
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now++)
  onTestFinished(() => clock.mockRestore())
  for (const threadId of ['b', 'c', 'a', 'b']) await journal.thread({ sessionId: 's', threadId }).append([note('x')])
  const ids = async (order) =>
    (await allPages(journal.threads({ sessionId: 's', order }), 2)).map(({ threadId }) => threadId)
  expect([await ids('newest'), await ids('recent')]).toEqual([
    ['a', 'c', 'b'],
    ['b', 'a', 'c'],
  ])
})

test('a token from elsewhere is refused', async () => {
  const { journal } = setup()
  for (const threadId of ['a', 'b']) await journal.thread({ sessionId: 's', threadId }).append([note('x')])
  const { nextToken } = await journal.threads({ sessionId: 's' }).page({ limit: 1 })
  const pages = [journal.sessions(), journal.threads({ sessionId: 'other' })].map((list) =>
    list.page({ token: nextToken }),
  )
  pages.push(...['', 'x', '%%', 'AAAA'].map((token) => journal.threads().page({ token })))
  for (const page of pages.map(failureOf)) expect((await page).code).toBe('INVALID_ARGUMENT')
})

test('nested namespaces are apart, and none of them can reach the whole store', async () => {
  const { journal } = setup()
  const views = [journal, journal.namespace('a'), journal.namespace('a').namespace('b'), journal.namespace('a/b')]
  for (const [index, view] of views.entries()) await view.thread(KEY).append([note(index)])
  expect(await Promise.all(views.map((view) => textsOf(view.thread(KEY))))).toEqual([[0], [1], [2], [3]])
  expect(() => views[1].maintenance()).toThrow(/whole store/)
})

test('a derived thread is hidden, survives a replace, and goes for good with its source', async () => {
  const { journal, thread, rival } = setup()
  expect(await thread.derived('snapshots')).toBeUndefined()
  const { cursor } = await thread.append([note('a')])
  const [snapshots, unused] = [await thread.derived('snapshots'), await thread.derived('unused')]
  await snapshots.append([note('state')])
  await thread.replace([], { expected: cursor })
  expect(await textsOf(await rival.derived('snapshots'))).toEqual(['state'])
  expect(await journal.threads().toArray()).toHaveLength(1)

  await rival.delete()
  await rival.append([note('again')])
  for (const late of [snapshots, unused])
    expect((await failureOf(late.append([note('late')]))).code).toBe('THREAD_DELETED')
  expect([await textsOf(snapshots), await textsOf(await thread.derived('snapshots'))]).toEqual([[], []])
})

test('a delete that died before it reached a derived thread is finished by a rerun', async () => {
  const { journal, thread, hooks } = setup({ timeoutMs: 30 })
  await thread.append([note('a')])
  const snapshots = await thread.derived('snapshots')
  await snapshots.append([note('state')])
  hooks.swap = (proceed, { key }) => (key.namespace === '' ? proceed() : undefined)
  await failureOf(thread.delete())
  expect(await textsOf(snapshots)).toEqual(['state'])
  delete hooks.swap
  await journal.session('s').delete()
  expect([await textsOf(snapshots), await thread.head()]).toEqual([[], at(2, 0)])
})

test('restoring every record gives the same store, and never overwrites', async () => {
  const { journal, thread } = setup()
  await thread.append([note('gone')])
  await thread.delete()
  await thread.append([{ type: 'THREAD_CREATED', metadata: { title: 't' } }, note('a', { version: '2' })], {
    setMarks: { run: 1 },
  })
  await (await thread.derived('snapshots')).append([note('state')])
  await journal.namespace('tenant').session('s').update({ plan: 'pro' })
  await journal.namespace('tenant').session('s').delete()

  const dump = async (maintenance) => {
    const threads = []
    for await (const record of maintenance.list())
      threads.push([record, (await maintenance.thread(record).read().toArray()).events])
    return threads
  }
  const threads = await dump(journal.maintenance())
  const target = setup().journal.maintenance()
  expect((await failureOf(target.restore(threads[0][0], threads[0][1].slice(0, 1)))).code).toBe('INVALID_ARGUMENT')
  expect((await failureOf(target.restore(threads[0][0], threads[0][1].toReversed()))).code).toBe('INVALID_EVENT')
  for (const [record, events] of threads) await target.restore(record, events)
  expect(threads).toHaveLength(3)
  expect(JSON.stringify(await dump(target))).toBe(JSON.stringify(threads))
  expect((await failureOf(target.restore(...threads[0]))).code).toBe('APPEND_CONFLICT')
})

test('a token of the sessions reveals no thread', async () => {
  const { journal } = setup()
  for (const sessionId of ['a', 'b']) await journal.thread({ sessionId, threadId: 'SECRET' }).append([note('x')])
  const { nextToken } = await journal.sessions().page({ limit: 1 })
  expect(Buffer.from(nextToken, 'base64url').toString()).toBe('["sessions","a"]')
})

import { getEventListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { at, failureOf, never, note, setup, textsOf } from './setup.js'

test.each([
  ['is stuck', never],
  ['never ends', () => sleep(1)],
])('close gives up on a replace whose source %s, and keeps the old journal', async (_, pause) => {
  const { journal, thread, rival } = setup({ timeoutMs: 100 })
  const { cursor } = await thread.append([note('old')])
  async function* source() {
    for (;;) yield note(await pause())
  }
  const replacing = failureOf(thread.replace(source(), { expected: cursor }))
  await journal.close()
  expect((await replacing).code).toBe('CLOSED')
  expect(await textsOf(rival)).toEqual(['old'])
})

test('calls that have ended leave no listener on their signal', async () => {
  const { journal, thread } = setup()
  const { signal } = new AbortController()
  const { cursor } = await thread.append([note('a')], { signal })
  await thread.replace([note('b')], { expected: cursor, signal })
  await journal.threads({ signal }).toArray()
  const observer = thread.observe({ signal })
  await observer.next()
  await observer.return()
  await thread.projectLive(String, String, { signal }).close()
  expect(getEventListeners(signal, 'abort')).toEqual([])
})

test('a signal that was used before still aborts', async () => {
  const { thread } = setup()
  const controller = new AbortController()
  const { cursor } = await thread.append([note('a')], { signal: controller.signal })
  const waiting = failureOf(thread.observe({ after: cursor, signal: controller.signal }).next())
  controller.abort('stop')
  expect(await waiting).toBe('stop')
})

test('deleting a session takes a thread whose first write is still pending', async () => {
  const { journal, thread, once } = setup()
  once('append', (proceed) => sleep(20).then(proceed))
  await Promise.all([thread.append([note('a')]), journal.session('s').delete()])
  expect(await journal.session('s').describe()).toBeUndefined()
})

test('a paused observer learns of a delete that followed a replace which another observer saw', async () => {
  const { thread } = setup()
  await thread.append([note('a')])
  const [paused, eager] = [thread.observe(), thread.observe()]
  await Promise.all([paused.next(), eager.next()])
  const live = Promise.all([paused.next(), eager.next()])
  const { cursor } = await sleep(10).then(() => thread.append([note('b')]))
  await live
  const replaced = failureOf(eager.next())
  await thread.replace([], { expected: cursor })
  expect((await replaced).code).toBe('JOURNAL_REPLACED')
  await thread.delete()
  expect(await failureOf(paused.next())).toMatchObject({ code: 'THREAD_DELETED', cursor: at(3, 0) })
})

test('a live projection that never reaches its store fails instead of hanging', async () => {
  const { thread, hooks } = setup()
  hooks.open = () => Promise.reject(new Error('refused'))
  const live = thread.projectLive(String, String)
  expect((await failureOf(live.ready)).code).toBe('STORE_UNAVAILABLE')
  expect(live.getSnapshot().status).toBe('failed')
})

import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { eventually, NOTE, openDatabase, openJournal, rowsIn, startWorker, temporaryPath } from './fixtures.js'

async function watch({ journal, store }, threadId) {
  await journal.ready()
  const wake = vi.fn()
  return { wake, stop: await store.watch({ namespace: '', sessionId: 's', threadId }, wake) }
}

test("another process's write wakes the thread that changed, and no other", async () => {
  const path = temporaryPath()
  const reader = openJournal(path)
  await reader.threadNamed('idle').append([NOTE])
  const [idle, main] = [await watch(reader, 'idle'), await watch(reader, 'main')]
  await startWorker('appendWithoutClosing', path).exited
  await eventually(() => expect(main.wake).toHaveBeenCalledOnce())
  expect(idle.wake).not.toHaveBeenCalled()
})

test('a delete through another journal on the same Database wakes the thread', async () => {
  const database = openDatabase(temporaryPath())
  const { thread } = openJournal(database)
  await thread.append([NOTE])
  const { wake } = await watch(openJournal(database), 'main')
  await thread.delete()
  await eventually(() => expect(wake).toHaveBeenCalled())
})

test('the record of changes stays small, and a watcher that falls out of it is woken anyway', async () => {
  const path = temporaryPath()
  const paused = openDatabase(path)
  const { wake } = await watch(openJournal(paused), 'main')
  paused.exec('BEGIN')
  const { thread, threadNamed } = openJournal(path, { durability: 'relaxed' })
  await thread.append([NOTE])
  for (let index = 0; index < 1600; index++) await threadNamed('other').append([NOTE])
  paused.exec('ROLLBACK')
  expect(rowsIn(paused, 'changes')).toBeLessThanOrEqual(1280)
  await eventually(() => expect(wake).toHaveBeenCalled())
})

test('idle watchers cost no look at any thread, and polling ends with the last of them', async () => {
  const statements: string[] = []
  const reader = openJournal(openDatabase(temporaryPath(), { verbose: (sql) => statements.push(sql) }))
  const watches = await Promise.all(Array.from({ length: 1000 }, (_, index) => watch(reader, `t${index}`)))
  statements.length = 0
  await eventually(() => expect(statements.filter((sql) => sql.includes('journal_changes')).length).toBeGreaterThan(3))
  expect(statements.filter((sql) => sql.includes('journal_threads'))).toEqual([])
  for (const { stop } of watches) stop()
  statements.length = 0
  await sleep(50)
  expect(statements).toEqual([])
})

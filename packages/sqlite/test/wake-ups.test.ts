import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { eventually, NOTE, openDatabase, openJournal, openStore, startWorker, temporaryPath } from './fixtures.js'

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

test('every append of a lone stream wakes its watcher, as does a change of the header alone', async () => {
  const path = temporaryPath()
  const { append } = await openStore(path)
  await append(['a'], { header: '' })
  const { wake } = await watch(openJournal(path), 'main')
  for (const write of [() => append(['b']), () => append(['c']), () => append([], { header: 'h' })]) {
    wake.mockClear()
    await write()
    await eventually(() => expect(wake).toHaveBeenCalled())
  }
})

test('a watcher that more threads have passed than one poll names is woken anyway', async () => {
  const path = temporaryPath()
  const paused = openDatabase(path)
  const { wake } = await watch(openJournal(paused), 'main')
  paused.exec('BEGIN')
  const { thread, threadNamed } = openJournal(path, { durability: 'relaxed' })
  await Promise.all(Array.from({ length: 2100 }, (_, index) => threadNamed(`t${index}`).append([NOTE])))
  await thread.append([NOTE])
  paused.exec('ROLLBACK')
  await eventually(() => expect(wake).toHaveBeenCalled())
})

test('a thousand idle watchers share one query a poll, and polling ends with the last of them', async () => {
  const statements: string[] = []
  const reader = openJournal(openDatabase(temporaryPath(), { verbose: (sql) => statements.push(sql) }))
  const watches = await Promise.all(Array.from({ length: 1000 }, (_, index) => watch(reader, `t${index}`)))
  statements.length = 0
  await eventually(() => expect(statements.filter((sql) => sql.includes('journal_meta')).length).toBeGreaterThan(3))
  expect(statements.filter((sql) => sql.includes('name'))).toEqual([])
  for (const { stop } of watches) stop()
  statements.length = 0
  await sleep(50)
  expect(statements).toEqual([])
})

test("a store's own write wakes its watchers before it resolves, and no poll does so again", async () => {
  const opened = openJournal(temporaryPath())
  const { wake } = await watch(opened, 'main')
  for (const write of [() => opened.thread.append([NOTE]), () => opened.thread.delete()]) {
    wake.mockClear()
    await write()
    expect(wake).toHaveBeenCalledOnce()
    await sleep(50)
    expect(wake).toHaveBeenCalledOnce()
  }
})

test("another's write is not passed over with the store's own that follows it before a poll", async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  onTestFinished(() => void vi.useRealTimers())
  const path = temporaryPath()
  const opened = openJournal(path)
  const { wake } = await watch(opened, 'main')
  await openJournal(path).thread.append([NOTE])
  await opened.threadNamed('own').append([NOTE])
  expect(wake).not.toHaveBeenCalled()
  await vi.advanceTimersToNextTimerAsync()
  await eventually(() => expect(wake).toHaveBeenCalled())
})

test('a commit that reports a failure, and stands all the same, wakes the watchers', async () => {
  const database = openDatabase(temporaryPath())
  const prepare = database.prepare.bind(database)
  let isBroken = false
  database.prepare = (sql) => {
    const statement = prepare(sql)
    const run = statement.run.bind(statement)
    const commit = () => {
      run()
      if (isBroken) throw Object.assign(new Error('disk I/O error'), { code: 'SQLITE_IOERR_FSYNC' })
    }
    return sql === 'COMMIT' ? Object.assign(statement, { run: commit }) : statement
  }
  const opened = openJournal(database)
  const { wake } = await watch(opened, 'main')
  isBroken = true
  await opened.thread.append([NOTE])
  isBroken = false
  await eventually(() => expect(wake).toHaveBeenCalled())
})

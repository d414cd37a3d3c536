import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { Journal, sqliteStore } from '@journal/sqlite'
import Database from 'better-sqlite3'

const [job, path, name] = process.argv.slice(2)
const journal = new Journal(sqliteStore(path), { timeoutMs: 60_000 })
const thread = journal.thread({ sessionId: 's', threadId: 'main' })
const print = (value) => console.log(JSON.stringify(value))

const jobs = {
  // Never lets up by itself, so each of the others has to get in between its commits.
  async hammer() {
    print('loaded')
    await once(process.stdin, 'data')
    let count = 0
    while (!process.stdin.readableEnded) {
      await thread.append([{ type: 'NOTE', name, index: count++ }])
      if (count === 50) print('progressed')
    }
    print(count)
    await journal.close()
  },

  async appendWithoutClosing() {
    await thread.append([{ type: 'NOTE' }])
  },

  async openOnSignal() {
    print('loaded')
    await once(process.stdin, 'data')
    await thread.append([{ type: 'NOTE', name }])
    await journal.close()
    process.stdin.destroy()
  },

  // Dies at the given statement of the upgrade.
  async killInUpgrade() {
    let left = Number(name)
    const verbose = (sql) => {
      if (/^(DROP|CREATE|INSERT|COMMIT)/.test(sql) && left-- === 0) process.kill(process.pid, 'SIGKILL')
    }
    const database = new Database(path, { verbose })
    // With no cache, the pages of the unfinished upgrade reach the log.
    database.pragma('cache_size = 0')
    await new Journal(sqliteStore(database)).ready()
  },

  async terminateWaiters() {
    await journal.ready()
    const holder = new Database(path).exec('BEGIN IMMEDIATE')
    const errors = new Int32Array(new SharedArrayBuffer(4))
    const terminated = 4
    for (let round = 0; round < terminated; round++) {
      const worker = new Worker(new URL('waiter.mjs', import.meta.url), { workerData: { path, errors } })
      await once(worker, 'message')
      await sleep(30)
      await worker.terminate()
    }
    holder.close()
    print({ terminated, errorsEach: errors[0] / terminated })
  },

  async read() {
    const reader = new Journal(sqliteStore(path, { readOnly: true }))
    const count = async () => (await reader.thread({ sessionId: 's', threadId: 'main' }).read().toArray()).events.length
    print(await count())
    process.stdin.on('data', () => void count().then(print))
  },

  async overflow() {
    await thread.append([{ type: 'BEFORE' }])
    const { code, temporary } = await thread.append([{ type: 'BIG', text: 'x'.repeat(4e6) }]).catch((error) => error)
    await thread.append([{ type: 'AFTER' }])
    print({ code, temporary })
  },

  async count() {
    print((await thread.read().toArray()).events.length)
  },

  async stageForever() {
    async function* events() {
      for (let index = 0; index < 6000; index++) yield { type: 'NOTE' }
      print('staged')
      await once(process.stdin, 'data')
    }
    await thread.replace(events(), { expected: await thread.head() })
  },
}

await jobs[job]()

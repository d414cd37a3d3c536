import { once } from 'node:events'
import { Journal, sqliteStore } from '../dist/index.js'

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

  async overflow() {
    await thread.append([{ type: 'BEFORE' }])
    const { code, temporary } = await thread.append([{ type: 'BIG', text: 'x'.repeat(4e6) }]).catch((error) => error)
    await thread.append([{ type: 'AFTER' }])
    print({ code, temporary })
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

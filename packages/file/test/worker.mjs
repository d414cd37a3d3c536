// Another process on the same store: `node worker.mjs <job> <directory> [name]`.
import { fileStore, Journal } from '@journal/file'

const [job, directory, name] = process.argv.slice(2)
const journal = new Journal(fileStore(directory), { timeoutMs: 60_000 })
const thread = journal.thread({ sessionId: 's1', threadId: 'main' })

const jobs = {
  async hammer() {
    for (;;) await thread.append([{ type: 'NOTE', text: name }])
  },

  async overfill() {
    process.on('SIGXFSZ', () => {})
    const outcomes = []
    for (const text of ['before', 'x'.repeat(1_000_000), 'after']) {
      outcomes.push(
        await thread.append([{ type: 'NOTE', text }]).then(
          ({ cursor }) => cursor.sequenceNumber,
          ({ code }) => code,
        ),
      )
    }
    console.log(JSON.stringify(outcomes))
  },
}

await jobs[job]()
await journal.close()

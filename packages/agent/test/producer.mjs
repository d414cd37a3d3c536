// Another process: it starts a run when told to, streams until something stops it, and says what happened.
import { once } from 'node:events'
import { startRun } from '@journal/agent'
import { openJournal } from '@journal/stores'

const { location, key } = JSON.parse(process.argv[2])
const journal = await openJournal(location)
await journal.ready()
process.send('ready')
await once(process, 'message')
try {
  const run = await startRun(journal.thread(key), { leaseMs: 600_000 })
  for (let index = 0; ; index++) {
    await run.publish({ type: 'TEXT_DELTA', messageId: run.id, text: `${index} ` })
    if (index % 20 !== 19) continue
    await run.flush()
    if (index === 19) process.send('streaming')
    await new Promise((resolve) => setTimeout(resolve, 20))
  }
} catch (error) {
  process.send(error.code)
}
await journal.close()
process.disconnect()

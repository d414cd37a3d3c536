// A process that streams events into the thread and reports each one that the journal acknowledges.
import { setTimeout as sleep } from 'node:timers/promises'
import { receiveJob } from './child.mjs'
import { openThread } from './thread.mjs'

const BURSTS = 200

const { path, events } = await receiveJob()
const { journal, thread } = openThread(path)
await journal.ready()
process.send({ ready: true })

const publisher = thread.publisher()
publisher.subscribe((event) => process.send({ events: [event] }))
const burst = Math.ceil(events.length / BURSTS)
for (const [index, event] of events.entries()) {
  await publisher.publish(event)
  // A model's output arrives over time.
  if (index % burst === 0) await sleep(1)
}
await publisher.flush()
process.send({ finished: true })

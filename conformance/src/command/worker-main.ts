// The entry point of a child process. It opens the store, says so, waits for the word, and runs one workload.
import { once } from 'node:events'
import { Journal } from '@journal/core'
import { explain } from '../failure.js'
import { runWorkload } from '../history/workload.js'
import type { Assignment, WorkerMessage } from './worker.js'

function send(message: WorkerMessage): Promise<unknown> {
  return new Promise((resolve) => process.send!(message, resolve))
}

process.on('disconnect', () => process.exit(1))

try {
  const [{ moduleUrl, location, timeoutMs, workload, diesAtEnd }] = (await once(process, 'message')) as [Assignment]
  const { open } = await import(moduleUrl)
  const journal = new Journal(await open(location), { timeoutMs })
  await journal.ready()
  await Promise.all([once(process, 'message'), send({ isReady: true })])
  const stopping = new AbortController()
  process.once('message', () => stopping.abort())
  await runWorkload(journal, workload, (operation) => send({ operation }), stopping.signal)
  if (diesAtEnd) process.kill(process.pid, 'SIGKILL')
  await journal.close()
} catch (error) {
  await send({ failure: explain(error) })
}
process.exit(0)

import { parentPort, workerData } from 'node:worker_threads'
import { Journal, sqliteStore } from '@journal/sqlite'
import Database from 'better-sqlite3'

// The driver aborts the process if the worker is terminated while it raises an error, so those are counted.
const statements = Object.getPrototypeOf(new Database(':memory:').prepare('SELECT 1'))
const { run } = statements
statements.run = function (...values) {
  try {
    return run.apply(this, values)
  } catch (error) {
    Atomics.add(workerData.errors, 0, 1)
    parentPort.postMessage('waiting')
    throw error
  }
}

const journal = new Journal(sqliteStore(workerData.path))
await journal.thread({ sessionId: 's', threadId: 'main' }).append([{ type: 'NOTE' }])

import { spawn } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import Database from 'better-sqlite3'
import { onTestFinished, vi } from 'vitest'
import { Journal, sqliteStore } from '../dist/index.js'

export const NOTE = { type: 'NOTE', text: 'hello' }

export const eventually = (assertion) => vi.waitFor(assertion, { timeout: 60_000, interval: 5 })

export function temporaryPath() {
  const directory = mkdtempSync(join(tmpdir(), 'journal-sqlite-'))
  onTestFinished(() => rmSync(directory, { recursive: true }))
  return join(directory, 'journal.db')
}

export function openJournal(source, { timeoutMs = 60_000, ...options } = {}) {
  const store = sqliteStore(source, options)
  const journal = new Journal(store, { timeoutMs })
  onTestFinished(() => journal.close())
  const threadNamed = (threadId) => journal.thread({ sessionId: 's', threadId })
  return { store, journal, threadNamed, thread: threadNamed('main') }
}

export function openDatabase(path, options?) {
  const database = new Database(path, options)
  onTestFinished(() => void database.close())
  return database
}

/** Gives the connection that a store opens for itself next. */
export function spyOnConnection() {
  const spy = vi.spyOn(Database.prototype, 'prepare')
  onTestFinished(() => spy.mockRestore())
  return (): any => spy.mock.contexts[0]
}

export function rowsIn(database, table) {
  return Number(database.prepare(`SELECT count(*) FROM journal_${table}`).pluck().get())
}

export function numbered(length) {
  return Array.from({ length }, (_, index) => ({ ...NOTE, eventId: `id-${index}` }))
}

/** Runs a job of `worker.mjs` in another process. `next` gives the next value that it prints. */
export function startWorker(job, path, { name = '', shell = '' } = {}) {
  const worker = fileURLToPath(new URL('worker.mjs', import.meta.url))
  const child = spawn('sh', ['-c', `${shell} exec "$@"`, 'sh', process.execPath, worker, job, path, name], {
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  const exited = new Promise((resolve) => child.on('close', resolve))
  onTestFinished(async () => {
    child.kill('SIGKILL')
    await exited
  })
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  return { child, exited, next: async () => JSON.parse((await lines.next()).value) }
}

import { spawn } from 'node:child_process'
import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { Journal, sqliteStore } from '@journal/sqlite'
import Database from 'better-sqlite3'
import { onTestFinished, vi } from 'vitest'

export const NOTE = { type: 'NOTE', text: 'hello' }

export const KEY = { namespace: '', sessionId: 's', threadId: 'main' }

export const eventually = (assertion) => vi.waitFor(assertion, { timeout: 20_000, interval: 10 })

export function temporaryPath() {
  const directory = mkdtempSync(join(tmpdir(), 'journal-sqlite-'))
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }))
  return join(directory, 'journal.db')
}

export function openJournal(source, { timeoutMs = 60_000, ...options } = {}) {
  const store = sqliteStore(source, options)
  const journal = new Journal(store, { timeoutMs })
  onTestFinished(() => journal.close())
  const threadNamed = (threadId) => journal.thread({ sessionId: 's', threadId })
  return { store, journal, threadNamed, thread: threadNamed('main') }
}

/** A store for direct calls, which no journal packs behind the test's back. */
export async function openStore(source, options?) {
  const store: any = sqliteStore(source, options)
  await store.open(60_000)
  onTestFinished(() => store.close())
  const append = (texts, { key = KEY, ...request }: any = {}) => {
    const frames = texts.map((text) => ({ count: 1, text, ids: [] }))
    return store.append({ key, condition: { generation: 1 }, frames, time: 1, ...request }, 60_000)
  }
  const read = async (key = KEY) =>
    (await store.read({ key, after: 0, through: 2 ** 40, maxBytes: 2 ** 30 }, 60_000)).frames
  return { store, append, read }
}

export async function writtenFile() {
  const path = temporaryPath()
  const { journal, thread } = openJournal(path)
  await thread.append([NOTE])
  await journal.close()
  return path
}

/** Zeroes the second leaf page of a table in a closed file, and returns how many rows lie before it. */
export function zeroSecondPage(path, table) {
  const database = new Database(path)
  const leaves = "SELECT pgoffset, ncell FROM dbstat WHERE name = ? AND pagetype = 'leaf' ORDER BY path"
  const [first, second] = database.prepare<[string], any>(leaves).all(`journal_${table}`)
  database.close()
  const file = openSync(path, 'r+')
  writeSync(file, Buffer.alloc(4096), 0, 4096, second.pgoffset)
  closeSync(file)
  return first.ncell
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
  return (): any => spy.mock.contexts.at(-1)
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

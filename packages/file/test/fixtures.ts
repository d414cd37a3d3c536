import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { fileStore, Journal } from '@journal/file'
import { onTestFinished } from 'vitest'

export const KEY = { namespace: '', sessionId: 's1', threadId: 'main' }
export const MAIN = { sessionId: 's1', threadId: 'main' }
export const THREAD = 'sessions.d/s1/threads/main'
export const FIRST_SEGMENT = `${THREAD}/journal/segment-00000000000000000001.events`
export const DESCRIPTOR = `${THREAD}/thread.descriptor.json`
export const INDEX = `${THREAD}/journal.index`
export const TIMEOUT_MS = 60_000

export function temporaryDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'journal-file-'))
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }))
  return directory
}

export function openJournal(directory, options = {}) {
  const journal = new Journal(fileStore(directory, options), { timeoutMs: TIMEOUT_MS })
  onTestFinished(() => journal.close())
  return journal
}

export function filesIn(directory) {
  const paths = readdirSync(directory, { recursive: true, encoding: 'utf8' })
  return paths.filter((path) => statSync(join(directory, path)).isFile()).sort()
}

export function contentsOf(directory) {
  return filesIn(directory).map((path) => [path, crc32(readFileSync(join(directory, path)))])
}

export async function openStore(directory, options = {}) {
  const store = fileStore(directory, options)
  onTestFinished(() => store.close())
  await store.open(TIMEOUT_MS)
  return store
}

export function note(text) {
  return { type: 'NOTE', text }
}

export function range(length) {
  return Array.from({ length }, (_, index) => index)
}

/** Collects the codes of process warnings, and keeps them off the console. */
export function captureWarnings() {
  const codes = []
  const original = process.emitWarning.bind(process)
  process.emitWarning = (_message, { code }) => void codes.push(code)
  onTestFinished(() => void (process.emitWarning = original))
  return codes
}

export function frame(text, ids = [text], count = 1) {
  return { count, text, ids }
}

/** Appends to a store directly, with a header if the thread needs one. */
export async function appendTo(store, frames, { key = KEY, header } = {}) {
  const { state } = await store.head({ key, ids: [] }, TIMEOUT_MS)
  const condition = { generation: state.generation }
  return store.append(
    { key, condition, frames, header: header ?? (state.live ? undefined : 'first'), time: 7 },
    TIMEOUT_MS,
  )
}

/** Packs the frames that hold the events `first` to `last` into one, as core would. */
export async function pack(store, first, last, text = 'packed', key = KEY) {
  const { state, frames } = await store.read({ key, after: last - 1, through: last, maxBytes: 1 }, TIMEOUT_MS)
  const request = { key, generation: state.generation, first, lastFrame: frames[0] }
  return store.repack({ ...request, frames: [{ count: last - first + 1, text }] }, TIMEOUT_MS)
}

export function readAll(store, key = KEY) {
  return store.read({ key, after: 0, through: 1e9, maxBytes: 1e9 }, TIMEOUT_MS)
}

export async function findIds(store, ids, key = KEY) {
  return Object.fromEntries((await store.head({ key, ids }, TIMEOUT_MS)).found)
}

import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { fileStore, Journal } from '@journal/file'
import { expect, onTestFinished, test, vi } from 'vitest'
import {
  appendTo,
  captureWarnings,
  FIRST_SEGMENT,
  filesIn,
  frame,
  KEY,
  MAIN,
  note,
  openJournal,
  range,
  readAll,
  THREAD,
  TIMEOUT_MS,
  temporaryDirectory,
} from './fixtures.js'
import { Medium } from './simulation/medium.js'
import { Process, ROOT } from './simulation/process.js'

const WORKER = fileURLToPath(new URL('worker.mjs', import.meta.url))

function hammer(directory, name) {
  const child = spawn(process.execPath, [WORKER, 'hammer', directory, name], { stdio: 'ignore' })
  const exit = once(child, 'exit')
  const kill = async () => {
    child.kill('SIGKILL')
    await exit
  }
  onTestFinished(kill)
  return kill
}

/** A writer that stays in the sync of its second commit until `resume`. */
async function stuckWriter() {
  const writer = await Process.start(new Medium())
  await appendTo(writer.store, [frame('durable')])
  let resume
  const isSyncing = new Promise((entered) => {
    writer.beforeSync = () => new Promise((resolve) => entered((resume = resolve)))
  })
  const appending = appendTo(writer.store, [frame('in flight')])
  await isSyncing
  return { writer, medium: writer.medium, resume, appending }
}

const appendWithin = (store, timeoutMs) =>
  store.append({ key: KEY, condition: { generation: 1 }, frames: [frame('other')], time: 1 }, timeoutMs)

test('eight hammering processes all progress, and killing them frees the thread', async () => {
  captureWarnings()
  const directory = temporaryDirectory()
  const kills = range(8).map((n) => hammer(directory, `p${n}`))
  const thread = openJournal(directory).thread(MAIN)
  // Counting starts again once all have come in, so that it is a count under full contention.
  for (const wanted of [1, 30]) {
    const counts = new Map(range(8).map((n) => [`p${n}`, 0]))
    for await (const { events } of thread.observe({ after: await thread.head() })) {
      for (const { text } of events) counts.set(text, counts.get(text) + 1)
      if (Math.min(...counts.values()) >= wanted) break
    }
  }
  await Promise.all(kills.map((kill) => kill()))
  const { cursor } = await thread.append([note('last')])
  expect((await thread.read().toArray()).events).toHaveLength(cursor.sequenceNumber)
})

test('a writer that comes straight back lets a waiting one go first', async () => {
  const { writer, medium, resume, appending } = await stuckWriter()
  const waiting = appendWithin((await Process.start(medium)).store, TIMEOUT_MS)
  await vi.waitFor(() => expect(medium.find(`${ROOT}/${THREAD}/thread.lock`).bytes).toHaveLength(1), TIMEOUT_MS)
  writer.beforeSync = undefined
  resume()
  await appending
  // Simulated calls never reach a timer, so without giving way these would all come before the waiter's next try.
  for (const n of range(50)) await appendTo(writer.store, [frame(`again ${n}`, [])])
  expect(await waiting).toBeLessThan(50)
})

test('readers neither see nor wait for a commit that is not yet synced', async () => {
  const { writer, medium, resume, appending } = await stuckWriter()
  const readers = [writer, await Process.start(medium), await Process.start(medium, { readOnly: true })]
  const texts = () =>
    Promise.all(readers.map(async ({ store }) => (await readAll(store)).frames.map(({ text }) => text)))
  expect(medium.find(`${ROOT}/${FIRST_SEGMENT}`).bytes.includes('in flight')).toBe(true)
  expect(await texts()).toEqual(readers.map(() => ['durable']))
  resume()
  await appending
  expect(await texts()).toEqual(readers.map(() => ['durable', 'in flight']))
})

test('a stuck writer makes others give up in time, for certain, and only on its own thread', async () => {
  const { store } = await Process.start((await stuckWriter()).medium)
  await expect(appendWithin(store, 30)).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE', temporary: true })
  expect(await appendTo(store, [frame('free')], { key: { ...KEY, threadId: 'other' } })).toBe(1)
})

test('closing does not wait for a stuck writer elsewhere', async () => {
  const { store } = await Process.start((await stuckWriter()).medium)
  const waiting = appendWithin(store, 3_600_000).catch(({ code }) => code)
  await store.close()
  expect(await waiting).toBe('CLOSED')
})

test("another process's commit wakes a read-only observer of a thread that does not exist yet", async () => {
  const directory = temporaryDirectory()
  await openJournal(directory).ready()
  const journal = new Journal(fileStore(directory, { readOnly: true }), { pollIntervalMs: 3_600_000 })
  onTestFinished(() => journal.close())
  for await (const { events } of journal.thread(MAIN).observe({ onCaughtUp: () => void hammer(directory, 'woken') })) {
    expect(events[0]).toMatchObject({ text: 'woken', threadSequenceNumber: 1 })
    break
  }
})

test('a write that the kernel cuts short fails that append and no later one', () => {
  const directory = temporaryDirectory()
  const command = ['-c', 'ulimit -f 128 && exec "$@"', 'sh', process.execPath, WORKER, 'overfill', directory]
  expect(JSON.parse(execFileSync('sh', command, { encoding: 'utf8' }))).toEqual([1, 'STORE_UNAVAILABLE', 2])
  expect(filesIn(directory).filter((path) => path.includes('/journal/'))).toEqual([FIRST_SEGMENT])
})

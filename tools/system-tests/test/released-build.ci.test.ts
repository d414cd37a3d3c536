import { execFileSync, fork } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { DURABLE_KINDS } from '@journal/stores'
import { waitFor } from '@journal/testkit'
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { buildOf, importFrom, RELEASED, WORKSPACE } from '../dist/release/build.js'
import { upgrade } from '../dist/release/upgrade.js'
import { auditAppends } from '../src/audit.mjs'
import { seededRandom } from '../src/random.mjs'
import { describeContent } from '../src/samples/content.mjs'
import { SESSION } from '../src/workload.mjs'
import { journalForTest } from './fixtures.ts'

vi.setConfig({ testTimeout: 300_000 })

let root
let released
beforeAll(async () => {
  root = await buildOf(RELEASED)
  released = await importFrom(root, 'stores')
})

test('the current commit can be built as a release is, for its samples and for later tests', async () => {
  const commit = execFileSync('git', ['rev-parse', '--short', 'HEAD'], { cwd: WORKSPACE, encoding: 'utf8' }).trim()
  const built = await buildOf(commit)
  const [stores, agent] = await Promise.all([importFrom(built, 'stores'), importFrom(built, 'agent')])
  const { location, dispose } = await stores.createStorage('file')
  const journal = await stores.openJournal(location)
  onTestFinished(() => journal.close().finally(dispose))
  const thread = journal.thread({ sessionId: 's', threadId: 't' })
  await thread.append([agent.textMessage('user', 'Hello')])
  expect((await agent.transcript(thread)).messages).toMatchObject([{ role: 'user' }])
})

/** Gives a function that makes empty storage as the release did. */
async function releasedStorage(kind) {
  const { create, stop } = await released.startBackend(kind)
  onTestFinished(stop)
  return create
}

function start(program, job) {
  const child = fork(new URL(`../dist/release/${program}.js`, import.meta.url), [JSON.stringify(job)], { execArgv: [] })
  onTestFinished(() => void child.kill('SIGKILL'))
  return child
}

test.for(DURABLE_KINDS)('%s: an upgrade shuts out a released writer, and keeps all that it was told', async (kind) => {
  const location = await (await releasedStorage(kind))()
  const threadIds = ['main', 'main', 'other']
  const old = start('old-writer', { root, location, threadIds })
  const outcomes = []
  let tried
  old.on('message', (message) => (message.tried ? ({ tried } = message) : outcomes.push(message)))
  const hasWritten = (threadId) => outcomes.filter((told) => told.threadId === threadId && told.cursor).length >= 10
  await waitFor(() => threadIds.every(hasWritten))

  await upgrade(location)
  const journal = await journalForTest(location)
  const threadOf = (threadId) => journal.thread({ sessionId: SESSION, threadId })
  await threadOf('new').append([{ type: 'NEW_NOTE' }])
  const upgraded = await describeContent(journal)
  old.send('try')
  await waitFor(() => tried)

  // On S3 the release reads no object before it creates a thread, so nothing can stop that. Such threads are kept.
  const creations = kind === 's3' ? ['start a thread', 'start a session', 'start a namespace', 'update a session'] : []
  expect(Object.keys(tried).filter((write) => tried[write] === 'done')).toEqual(creations)
  const fresh = await journalForTest(location)
  const content = Object.entries(await describeContent(fresh))
  expect(Object.fromEntries(content.filter(([name]) => name in upgraded))).toEqual(upgraded)
  const created = content.filter(([name]) => !(name in upgraded)).map(([, thread]) => thread)
  expect(created).toHaveLength(creations.length)
  for (const thread of created) {
    expect(thread).toMatchObject(thread.threadId ? { events: [{ type: 'OLD_NOTE' }] } : { metadata: { by: 'old' } })
  }
  for (const threadId of new Set(threadIds)) {
    const { events, cursor } = await fresh.thread({ sessionId: SESSION, threadId }).read().toArray()
    auditAppends(
      events,
      outcomes.filter((told) => told.threadId === threadId),
    )
    const appended = await threadOf(threadId).append([{ type: 'NEW_NOTE' }])
    expect(appended.cursor.sequenceNumber).toBe(cursor.sequenceNumber + 1)
  }
})

// The tests of the file, SQLite and Postgres stores kill their upgrades at chosen steps.
test.for([
  ['redis', 700],
  ['s3', 30],
])('%s: upgrades that get SIGKILL at random moments lose nothing', async ([kind, threads]) => {
  const create = await releasedStorage(kind)
  async function fill() {
    const location = await create()
    const journal = await released.openJournal(location, { timeoutMs: 120_000 })
    const write = (_, n) => journal.thread({ sessionId: `s${n}`, threadId: 't' }).append([{ type: 'NOTE', n }])
    await Promise.all(Array.from({ length: threads }, write))
    await journal.close()
    return location
  }
  async function upgradeFor(location, killAfterMs) {
    const child = start('upgrader', location)
    const exited = once(child, 'exit')
    await once(child, 'message')
    const began = performance.now()
    child.send('go')
    if (killAfterMs !== undefined) await sleep(killAfterMs).then(() => child.kill('SIGKILL'))
    await exited
    return Math.ceil(performance.now() - began)
  }
  const wholeMs = await upgradeFor(await fill(), undefined)
  const random = seededRandom(kind)
  const location = await fill()
  // Each try gets a little longer, and takes up what the last one left.
  for (let kill = 0; kill < 6; kill++) await upgradeFor(location, ((kill + random(100) / 100) * wholeMs) / 8)

  const journal = await journalForTest(location, { timeoutMs: 120_000 })
  async function check(_, n) {
    const thread = journal.thread({ sessionId: `s${n}`, threadId: 't' })
    await thread.append([{ type: 'NEW_NOTE' }])
    expect((await thread.read().toArray()).events).toMatchObject([{ type: 'NOTE', n }, { type: 'NEW_NOTE' }])
  }
  await Promise.all(Array.from({ length: threads }, check))
  expect(Object.keys(await describeContent(journal))).toHaveLength(threads)
})

import { createHash } from 'node:crypto'
import { formatCursor } from '@journal/sqlite'
import { check, checkSame } from './checks.mjs'
import { Child } from './child.mjs'
import { openThread } from './thread.mjs'

const START = { generation: 1, sequenceNumber: 0 }

const say = (step, text) => console.log(`${step.padEnd(10)}${text}`)
const count = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`
const payloads = (events) => events.map((event) => event.payload)

/** Tells what happens, step by step, and throws as soon as anything is not as promised. */
export async function crashAndResume(events, path) {
  say('Input', `${count(events.length, 'record')}, to be streamed into SQLite in a temporary folder`)
  const { journal, thread } = openThread(path)
  try {
    const crashed = await crash(events, path, thread)
    const resumed = await resume(events, path, crashed)
    const cursor = await replay(events, thread, crashed, resumed)
    await replace(thread, cursor, resumed.observer)
  } finally {
    await journal.close()
  }
}

async function crash(events, path, thread) {
  const observer = new Child('observer', { path, after: START })
  await observer.until(({ said }) => said.ready)
  // Without the last record the stream cannot be over before the kill, however short it is.
  const writer = new Child('writer', { path, events: events.slice(0, -1) })
  const half = Math.floor(events.length / 2)
  await writer.until(({ said }) => said.ready && writer.events.length >= half)
  check((await writer.kill()) === 'SIGKILL', 'the writer died of SIGKILL')
  await observer.until(() => observer.events.length >= half)
  await observer.kill()

  const { events: survivors } = await thread.read().toArray()
  const acknowledged = writer.events
  checkSame(survivors.slice(0, acknowledged.length), acknowledged, 'the surviving and the acknowledged events')
  const cursor = observer.said.cursor ?? START
  say('Streamed', `${count(acknowledged.length, 'event')} acknowledged, while an observer followed in another process`)
  say(
    'Killed',
    `writer and observer with SIGKILL; ${count(survivors.length, 'event')} on disk, no acknowledged one lost`,
  )
  return { survivors, seen: observer.events, cursor }
}

async function resume(events, path, { survivors, seen, cursor }) {
  const observer = new Child('observer', { path, after: cursor })
  const writer = new Child('writer', { path, events })
  await writer.until(({ said }) => said.finished)
  await writer.kill()
  const added = writer.events
  check(survivors.length + added.length === events.length, 'the new writer added just the missing events')
  say('Resent', `everything from a new writer: ${survivors.length} already there, ${added.length} added`)

  await observer.until(() => seen.length + observer.events.length >= events.length)
  say('Resumed', `a new observer at cursor ${formatCursor(cursor)}; it got ${count(observer.events.length, 'event')}`)
  return { added, observer }
}

async function replay(events, thread, { survivors, seen }, { added, observer }) {
  const { events: replayed, cursor } = await thread.read().toArray()
  checkSame(payloads(replayed), payloads(events), 'the replay and the input')
  checkSame(replayed, [...survivors, ...added], 'the replay and what the writers committed')
  checkSame(replayed, [...seen, ...observer.events], 'the replay and what the observers saw')
  const hash = createHash('sha256')
  for (const payload of payloads(replayed)) hash.update(`${JSON.stringify(payload)}\n`)
  const digest = hash.digest('hex').slice(0, 12)
  say('Replay', `identical to the input and to what was observed: ${count(replayed.length, 'event')}, sha256 ${digest}`)
  return cursor
}

async function replace(thread, stale, observer) {
  const summary = [{ type: 'SUMMARY', payload: { replaces: stale.sequenceNumber } }]
  const { cursor } = await thread.replace(summary, { expected: stale })
  checkSame(payloads((await thread.read().toArray()).events), payloads(summary), 'the new journal and the summary')
  await observer.until(({ said }) => said.restartAt)
  await observer.kill()
  say('Replaced', `the journal with a summary, now at ${formatCursor(cursor)}`)

  const refusal = await thread
    .read({ after: stale })
    .toArray()
    .catch((error) => error)
  check(refusal.code === 'JOURNAL_REPLACED', 'the stale cursor was refused')
  const { restartAt } = observer.said
  check(restartAt === formatCursor(refusal.cursor), 'the reader and the observer got the same cursor to restart at')
  say('Refused', `the stale cursor ${formatCursor(stale)} with ${refusal.code}, which says to restart at ${restartAt}`)
}

import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const WORDS = 'the of a stream to and in model is token that for it with as result on was at by this file'.split(' ')
const DEEP_CHECK_EVERY = 97

/** Token deltas of about 185 bytes as JSON, and a 4 KB tool result every 200th. The same in every process. */
function synthetic() {
  let seed = 1
  const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below
  const words = (count) => Array.from({ length: count }, () => ` ${WORDS[random(WORDS.length)]}`).join('')
  const id = (kind) => `${kind}_${Array.from({ length: 28 }, () => random(36).toString(36)).join('')}`
  const events = []
  while (events.length < 10_000) {
    const ids = { runId: id('run'), messageId: id('msg') }
    for (let delta = 0; delta < 199; delta++) {
      const n = events.length
      events.push({ type: 'TEXT_DELTA', n, ...ids, partIndex: 0, timestamp: 1_790_000_000_000 + n, text: words(2) })
    }
    events.push({ type: 'TOOL_RESULT', n: events.length, ...ids, toolName: 'read', output: words(1200).slice(0, 4096) })
  }
  // Parsed, as events off the network are: flat strings, and not ropes that the first user pays to flatten.
  return JSON.parse(JSON.stringify(events))
}

/** Recorded provider chunks and transcript entries, dealt out so that any stretch holds each file's share. */
function real(directory) {
  const folders = { 'provider-streams': 'PROVIDER_CHUNK', sessions: 'TRANSCRIPT_ENTRY' }
  const records = Object.entries(folders).flatMap(([folder, type]) =>
    readdirSync(join(directory, folder)).flatMap((file) => {
      const lines = readFileSync(join(directory, folder, file), 'utf8')
        .split('\n')
        .filter(Boolean)
      return lines.map((line, index) => ({ type, line, place: index / lines.length }))
    }),
  )
  return records.sort((a, b) => a.place - b.place).map(({ type, line }, n) => ({ type, n, payload: JSON.parse(line) }))
}

/** The events of every thread, by position. They are made beforehand, and `n` is an event's place among them. */
export class Events {
  #pool
  #withIds

  constructor(variant) {
    this.#pool = variant === 'real' ? real(process.env.JOURNAL_DATA_DIR) : synthetic()
    this.#withIds = variant === 'ids'
  }

  take(position, count) {
    const events = []
    for (let index = position; index < position + count; index++) {
      const event = this.#pool[index % this.#pool.length]
      events.push(this.#withIds ? { eventId: randomUUID(), ...event } : event)
    }
    return events
  }

  /** `each` checks the order of all events and the content of some; `end` checks that none is missing. */
  checker(position = 0, { deep = false } = {}) {
    const pool = this.#pool
    const checker = {
      position,
      each: (events) => {
        for (const event of events) {
          const expected = pool[checker.position++ % pool.length]
          if (event.n !== expected.n) assert.fail(`Event ${checker.position} is out of order.`)
          if (deep && checker.position % DEEP_CHECK_EVERY === 1) assertHolds(event, expected)
        }
      },
      end: (length) => assert.equal(checker.position, length, `Read to event ${checker.position} of ${length}.`),
    }
    return checker
  }

  /** Reads a thread back, untimed. */
  async verify(log, length) {
    const checker = this.checker(0, { deep: true })
    await log.read(checker.each)
    checker.end(length)
  }
}

function assertHolds(event, expected) {
  for (const key of Object.keys(expected)) assert.deepEqual(event[key], expected[key])
}

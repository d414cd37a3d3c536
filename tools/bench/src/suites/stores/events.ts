import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { prose } from '../../harness/prose.js'
import type { Event, Log } from './log.js'

const POOL = 10_000
const WORDS = 'the of a stream to and in model is token that for it with as result on was at by this file'.split(' ')
const DEEP_CHECK_EVERY = 97

let seed = 1
const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below
const words = (count: number) => Array.from({ length: count }, () => ` ${WORDS[random(WORDS.length)]}`).join('')
const id = (kind: string) => `${kind}_${Array.from({ length: 28 }, () => random(36).toString(36)).join('')}`

/** Token deltas of about 185 bytes as JSON, and a 4 KB tool result every 200th. */
function regular(): object[] {
  let ids = {}
  return Array.from({ length: POOL }, (_, n) => {
    if (n % 200 === 0) ids = { runId: id('run'), messageId: id('msg') }
    if (n % 200 === 199) return { type: 'TOOL_RESULT', n, ...ids, toolName: 'read', output: words(1200).slice(0, 4096) }
    return { type: 'TEXT_DELTA', n, ...ids, partIndex: 0, timestamp: 1_790_000_000_000 + n, text: words(2) }
  })
}

/** Nested payloads of prose, ids and numbers, of which neighbours seldom have the same shape. */
function irregular(): object[] {
  const take = prose()
  const leaves = [() => take(1 + random(random(20) ? 12 : 400)).join(''), () => id('id'), () => random(1e6), () => null]
  const fields = (depth: number) =>
    Object.fromEntries(Array.from({ length: 2 + random(4) }, (_, at) => [WORDS[at * 3 + random(3)], value(depth)]))
  const value = (depth: number): unknown => (depth > 0 && !random(3) ? [fields(depth - 1)] : leaves[random(4)]!())
  return Array.from({ length: POOL }, (_, n) => ({ type: `KIND_${random(8)}`, n, payload: fields(2) }))
}

/** The events of every thread, by position. They are the same in every process, and `n` is an event's place among them. */
export class Events {
  readonly #pool: Event[]
  readonly #withIds: boolean

  constructor(variant: string) {
    seed = 1
    // Parsed, as events off the network are: flat strings, and not ropes that the first user pays to flatten.
    this.#pool = JSON.parse(JSON.stringify(variant === 'irregular' ? irregular() : regular()))
    this.#withIds = variant === 'ids'
  }

  take(position: number, count: number): Event[] {
    const events: Event[] = []
    for (let index = position; index < position + count; index++) {
      const event = this.#pool[index % POOL]!
      events.push(this.#withIds ? { eventId: randomUUID(), ...event } : event)
    }
    return events
  }

  /** `each` checks the order of all events and, if `isDeep`, the content of some. `end` checks that none is missing. */
  checker(position = 0, isDeep = false) {
    return {
      each: (events: readonly Event[]) => {
        for (const event of events) {
          const expected = this.#pool[position++ % POOL]!
          if (event.n !== expected.n) assert.fail(`Event ${position} is out of order.`)
          if (isDeep && position % DEEP_CHECK_EVERY === 1) assert.deepEqual({ ...event }, { ...event, ...expected })
        }
      },
      end: (length: number) => assert.equal(position, length, `Read to event ${position} of ${length}.`),
    }
  }

  /** Reads a thread back, untimed. */
  async verify(log: Pick<Log, 'read'>, length: number): Promise<void> {
    const checker = this.checker(0, true)
    await log.read(checker.each)
    checker.end(length)
  }
}

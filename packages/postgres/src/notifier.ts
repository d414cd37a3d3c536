import { setTimeout as sleep } from 'node:timers/promises'
import { crc32 } from 'node:zlib'
import { joinKey, type ThreadKey } from '@journal/core/store'
import type { Database } from './database.js'
import type { Schema } from './schema.js'
import { ignore, waitAtMost } from './waiting.js'

// A topic takes at most 8 bytes of a payload, which must stay under 8,000.
const TOPICS_A_PAYLOAD = 900
const PAUSE_MS = 2
const TIMEOUT_MS = 2000
const CLOSING_MS = 500

const digest = (text: string) => crc32(text).toString(36)

export const channelOf = (schema: Schema): string => `journal_${digest(schema.name)}`

/** Short, and does not spell out ids to other roles, which may all listen. A collision costs a needless reread. */
export const topicOf = (key: ThreadKey): string => digest(joinKey(key))

export function notify(database: Database, channel: string, payload: string): Promise<unknown> {
  return database.query('select pg_notify($1, $2)', [channel, payload], TIMEOUT_MS)
}

/**
 * Tells other processes which threads were written. A transaction that notifies holds a server-wide lock until it
 * has committed, so this happens apart from the write, one statement at a time. Polling covers whatever is lost.
 */
export class Notifier {
  readonly #database: Database
  readonly #topics = new Set<string>()
  #sending: Promise<void> | undefined

  constructor(database: Database) {
    this.#database = database
  }

  written(key: ThreadKey): void {
    this.#topics.add(topicOf(key))
    this.#sending ??= this.#send()
  }

  close(): Promise<void> {
    return waitAtMost(this.#sending, CLOSING_MS)
  }

  async #send(): Promise<void> {
    const channel = channelOf(this.#database.schema)
    // Lets the rest of a group join.
    await new Promise(process.nextTick)
    while (this.#topics.size > 0) {
      const topics = [...this.#topics]
      this.#topics.clear()
      while (topics.length > 0) {
        await notify(this.#database, channel, topics.splice(0, TOPICS_A_PAYLOAD).join()).catch(ignore)
      }
      // Without a pause, a lone busy writer would pay for two statements an append.
      await sleep(PAUSE_MS)
    }
    this.#sending = undefined
  }
}

import { setTimeout as sleep } from 'node:timers/promises'
import { crc32 } from 'node:zlib'
import { joinKey, type ThreadKey, waitAtMost } from '@journal/core/store'
import type { Database } from './database.js'
import type { Schema } from './schema.js'
import { afterPromises, ignore } from './waiting.js'

// A topic takes at most 8 bytes of a payload, which must stay under 8,000.
const TOPICS_A_PAYLOAD = 900
// Without a pause, a lone busy writer would pay for two statements an append.
const PAUSE_MS = 1
const UNHEARD_PAUSE_MS = 50
const TIMEOUT_MS = 2000
const CLOSING_MS = 500
const LOCK_CLASS = 1_785_884_268

const digest = (text: string) => crc32(text).toString(36)

export const channelOf = (schema: Schema): string => `journal_${digest(schema.name)}`

/** Short, and does not spell out ids to other roles, which may all listen. A collision costs a needless reread. */
export const topicOf = (key: ThreadKey): string => digest(joinKey(key))

/** The key of an advisory lock that listeners share, by which a writer can tell whether there are any. */
export const audienceLockOf = (schema: Schema): string => `${LOCK_CLASS}, ${crc32(schema.name) >>> 1}`

/** Resolves with whether any process seems to listen to the schema. */
export async function notify(database: Database, channel: string, payload: string): Promise<boolean> {
  const sql = `select (not pg_try_advisory_xact_lock(${audienceLockOf(database.schema)}))::text from pg_notify($1, $2)`
  return (await database.value(sql, [channel, payload], TIMEOUT_MS, 'notify')) === 'true'
}

/**
 * Tells other processes which threads were written. A transaction that notifies holds a server-wide lock until it
 * has committed, so this happens apart from the write, one statement at a time. Polling covers whatever is lost.
 */
export class Notifier {
  readonly #database: Database
  readonly #written = new Set<ThreadKey>()
  readonly #closing = new AbortController()
  #sending: Promise<void> | undefined

  constructor(database: Database) {
    this.#database = database
  }

  written(key: ThreadKey): void {
    this.#written.add(key)
    this.#sending ??= this.#send()
  }

  close(): Promise<void> {
    this.#closing.abort()
    return waitAtMost(this.#sending, CLOSING_MS)
  }

  async #send(): Promise<void> {
    const channel = channelOf(this.#database.schema)
    await new Promise<void>(afterPromises)
    while (this.#written.size > 0) {
      const topics = [...new Set(Array.from(this.#written, topicOf))]
      this.#written.clear()
      let isHeard = false
      while (topics.length > 0) {
        isHeard = await notify(this.#database, channel, topics.splice(0, TOPICS_A_PAYLOAD).join()).catch(() => false)
      }
      await sleep(isHeard ? PAUSE_MS : UNHEARD_PAUSE_MS, undefined, { signal: this.#closing.signal }).catch(ignore)
    }
    this.#sending = undefined
  }
}

import { randomBytes } from 'node:crypto'
import type { Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { reasonOf, type Warn, Watchers, waitAtMost } from '@journal/core/store'
import pg from 'pg'
import type { Database } from '../connection/database.js'
import { CONNECT_TIMEOUT_MS } from '../connection/pool.js'
import { ignore } from '../connection/waiting.js'
import { lostRace, sqlState } from '../failures.js'
import { channelOf, listenerLocksOf, topicOf } from './channel.js'

const PROBE_MS = 2000
const QUIET_WRITES_MS = 500
const PING_INTERVAL_MS = 10_000
const PING_TIMEOUT_MS = 5000
const MAX_RECONNECT_DELAY_MS = 2000
const FAILURES_BEFORE_WARNING = 6
const DEAF_RETEST_MS = 5 * 60_000
// A standby, or a proxy that refuses LISTEN.
const CANNOT_LISTEN = /^(25006|0A000)/

/** One connection, outside the pool, that listens for as long as anything is watched. */
export class Listener {
  /** Marks the notifications of its own store's writes. */
  readonly name = randomBytes(6).toString('base64url')
  readonly #database: Database
  readonly #warn: Warn
  readonly #config: pg.ClientConfig
  readonly #watchers = new Watchers()
  readonly #closing = new AbortController()
  #client: pg.Client | undefined
  #isFirst = false
  /** The latest try at listening: false if notifications do not arrive. */
  #hears: Promise<boolean> | undefined

  constructor(database: Database, config: pg.ClientConfig, warn: Warn) {
    this.#database = database
    this.#config = config
    this.#warn = warn
  }

  /** Whether it holds the lock of the first listener. */
  get isFirst(): boolean {
    return this.#isFirst
  }

  async watch(thread: string, wake: () => void): Promise<(() => void) | undefined> {
    if (this.#closing.signal.aborted) return undefined
    if (!this.#hears) void this.#run().catch(ignore)
    return (await this.#hears) ? this.#watchers.add(topicOf(thread), wake) : undefined
  }

  wake(thread: string, appendedThrough: number | undefined): void {
    if (this.#watchers.size > 0) this.#watchers.wake(topicOf(thread), appendedThrough)
  }

  close(): void {
    this.#closing.abort()
    this.#disconnect()
  }

  async #run(): Promise<void> {
    let failures = 0
    do {
      // Watchers from an earlier connection are not polling fast, and prove that listening can work here.
      let delayMs = this.#watchers.size > 0 ? MAX_RECONNECT_DELAY_MS : DEAF_RETEST_MS
      const lost = new AbortController()
      try {
        this.#hears = this.#listen(() => lost.abort())
        if (await this.#hears) {
          failures = 0
          delayMs = 0
          this.#watchers.wakeAll()
          await this.#keepAlive(lost.signal)
        }
      } catch (cause) {
        if (failures === FAILURES_BEFORE_WARNING && !this.#closing.signal.aborted) {
          const message = `Postgres cannot be listened to (${reasonOf(cause)}). Observers poll until it can.`
          this.#warn({ code: 'JOURNAL_WAKE_UPS_FAILED', message, cause })
        }
        delayMs = Math.min(50 * 2 ** failures++, MAX_RECONNECT_DELAY_MS)
      }
      this.#disconnect()
      if (delayMs > 0) await sleep(delayMs, undefined, { ref: false, signal: this.#closing.signal })
    } while (this.#watchers.size > 0 && !this.#closing.signal.aborted)
    this.#hears = undefined
  }

  async #listen(onLost: () => void): Promise<boolean> {
    const client = (this.#client = new pg.Client(this.#config))
    const channel = channelOf(this.#database.schema)
    client.on('error', onLost).on('end', onLost)
    client.on('notification', ({ channel: from, payload = '' }) => {
      if (from !== channel || payload.startsWith(this.name)) return
      for (const topic of payload.split(',').slice(1)) this.#watchers.wake(topic)
    })
    await this.#within(client.connect(), CONNECT_TIMEOUT_MS)
    try {
      if (!(await this.#probe(client))) return false
    } catch (error) {
      if (CANNOT_LISTEN.test(sqlState(error))) return false
      throw error
    }
    await this.#ask(`listen ${channel}`)
    await this.#tellWriters()
    const socket = client.connection.stream as Partial<Socket>
    socket.unref?.()
    return true
  }

  /**
   * Behind a transaction pooler LISTEN succeeds and then hears only itself, so another connection has to speak. The
   * channel is used just once, since the pooler may pass the listening session on to someone else.
   */
  async #probe(client: pg.Client): Promise<boolean> {
    const channel = `journal_probe_${randomBytes(8).toString('hex')}`
    let wasHeard = false
    const heard = new Promise((resolve) => {
      client.on('notification', (message) => message.channel === channel && resolve((wasHeard = true)))
      client.on('end', () => resolve(false))
    })
    await this.#ask(`listen ${channel}`)
    await this.#database.query({ text: `notify ${channel}` }, PROBE_MS)
    await waitAtMost(heard, PROBE_MS)
    // Reads what arrived during a pause of the process.
    await new Promise(setImmediate)
    const hears = wasHeard
    await this.#ask(`unlisten ${channel}`)
    return hears
  }

  /** Makes writers notify, and waits a moment for writes that have already decided not to. */
  async #tellWriters(): Promise<void> {
    const { first, others, quiet } = listenerLocksOf(this.#database.schema)
    const joining = `select pg_advisory_lock_shared(${others}) where not pg_try_advisory_lock(${first})`
    this.#isFirst = (await this.#ask(joining)).rowCount === 0
    await this.#ask(`set local lock_timeout = ${QUIET_WRITES_MS}; select pg_advisory_xact_lock(${quiet})`).catch(
      (error) => {
        if (!lostRace(error)) throw error
      },
    )
  }

  /** Returns when nothing is watched any more, and throws when the connection is lost. */
  async #keepAlive(lost: AbortSignal): Promise<void> {
    do {
      await sleep(PING_INTERVAL_MS, undefined, { ref: false, signal: lost })
      await this.#ask('select')
    } while (this.#watchers.size > 0)
  }

  #ask(sql: string): Promise<pg.QueryResult> {
    return this.#within(this.#client!.query(sql), PING_TIMEOUT_MS)
  }

  /** Destroying the socket makes pg fail whatever waits on it. */
  async #within<Result>(work: Promise<Result>, timeoutMs: number): Promise<Result> {
    const timer = setTimeout(() => this.#disconnect(), timeoutMs).unref()
    return await work.finally(() => clearTimeout(timer))
  }

  #disconnect(): void {
    this.#isFirst = false
    this.#client?.connection.stream.destroy()
  }
}

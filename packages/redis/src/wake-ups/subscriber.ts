import { randomBytes } from 'node:crypto'
import { StoreUnavailableError } from '@journal/core'
import { grouped, Watchers } from '@journal/core/store'
import type { Redis } from 'ioredis'
import { Connection } from '../connection/connection.js'

const RECONNECT_MS = 250

const newOrigin = () => randomBytes(6).toString('base64url')

/** Wakes watchers over one connection of its own. In a Cluster any node hears what is published on the others. */
export class Subscriber {
  /** What this store's writes publish. Their echo is ignored, since it would come late and cost a needless read. */
  origin = newOrigin()
  readonly #watchers = new Watchers()
  readonly #update = grouped((channels: string[]) => this.#updateAll(channels))
  readonly #template: () => Redis
  readonly #patienceMs: number
  #connection: Connection | undefined
  #connecting: Promise<Connection> | undefined
  #timer: NodeJS.Timeout | undefined
  #isClosed = false

  constructor(template: () => Redis, patienceMs: number) {
    this.#template = template
    this.#patienceMs = patienceMs
  }

  async watch(channel: string, wake: () => void): Promise<(() => void) | undefined> {
    const remove = this.#watchers.add(channel, wake)
    const stop = () => {
      remove()
      if (!this.#watchers.has(channel)) this.#update(channel, Number.POSITIVE_INFINITY).catch(() => {})
    }
    try {
      await this.#update(channel, Number.POSITIVE_INFINITY)
      return stop
    } catch (error) {
      remove()
      // The user has no right to the channel, or the server has no pub/sub.
      if (error instanceof StoreUnavailableError && !error.temporary) return undefined
      throw error
    }
  }

  /** Comes before the write's call resolves. Another journal may be watching through this very store. */
  wrote(channel: string, appendedThrough?: number): void {
    this.#watchers.wake(channel, appendedThrough)
  }

  /** A write without a reply may have committed, or may commit yet: from here on its echo counts. */
  mayHaveWritten(channels: readonly string[]): void {
    this.origin = newOrigin()
    for (const channel of channels) this.#watchers.wake(channel)
  }

  /** Leaves a server that may no longer be the primary. */
  reconnect(): void {
    this.#connection?.end()
  }

  close(): void {
    this.#isClosed = true
    this.#connection?.end()
    clearTimeout(this.#timer)
  }

  /** Brings the server in line with who watches these channels now. */
  async #updateAll(requested: string[]): Promise<void[]> {
    if (this.#isClosed) throw new StoreUnavailableError('The store is closed.')
    const channels = [...new Set(requested)]
    const wanted = channels.filter((channel) => this.#watchers.has(channel))
    const unwanted = channels.filter((channel) => !this.#watchers.has(channel))
    if (wanted.length > 0) this.#connecting ??= this.#connect(this.#template())
    const connection = await this.#connecting
    if (unwanted.length > 0) await connection?.send('unsubscribe', unwanted)
    if (wanted.length > 0) await connection?.send('subscribe', wanted)
    return []
  }

  async #connect(template: Redis): Promise<Connection> {
    const connection = new Connection(template, this.#patienceMs, () => {
      this.#connection = this.#connecting = undefined
      this.#resumeSoon()
    })
    this.#connection = connection
    connection.redis.on('message', (channel: string, origin: string) => {
      if (origin !== this.origin) this.#watchers.wake(channel)
    })
    try {
      await connection.connect()
      connection.keepChecking()
      return connection
    } catch (error) {
      connection.end()
      throw error
    }
  }

  #resumeSoon(): void {
    clearTimeout(this.#timer)
    if (!this.#isClosed) this.#timer = setTimeout(() => void this.#resume(), RECONNECT_MS).unref()
  }

  /** Wakes each thread only once it is subscribed again, so that its reread covers the whole gap. */
  async #resume(): Promise<void> {
    const resumed = [...this.#watchers.names()].map(async (channel) => {
      await this.#update(channel, Number.POSITIVE_INFINITY)
      this.#watchers.wake(channel)
    })
    await Promise.allSettled(resumed)
    if (!this.#connection && this.#watchers.size > 0) this.#resumeSoon()
  }
}

import type { Maintenance } from '@journal/core'
import { keyOf, namedKey } from '../keys.js'
import { formatName } from './address.js'
import { heapInUse } from './generation.js'
import { OpenThread } from './open-thread.js'
import type { ThreadName } from './protocol.js'

const KEPT_MS = 120_000
/** For a thread that is still being read, and for any while memory is short. */
const BRIEFLY_KEPT_MS = 5000

/** The threads that pages have asked for lately. Tabs on one thread share it. */
export class OpenThreads {
  readonly #maintenance: Maintenance
  readonly #showsServerOnly: boolean
  readonly #open = new Map<string, { thread: OpenThread; usedAt: number }>()
  readonly #sweeper = setInterval(() => this.#sweep(), 1000).unref()

  constructor(maintenance: Maintenance, showsServerOnly: boolean) {
    this.#maintenance = maintenance
    this.#showsServerOnly = showsServerOnly
  }

  get(name: ThreadName): OpenThread {
    const id = formatName(name)
    const key = keyOf(namedKey(name.namespaces, name.sessionId, name.threadId))
    const thread =
      this.#open.get(id)?.thread ??
      new OpenThread({ maintenance: this.#maintenance, key, showsServerOnly: this.#showsServerOnly })
    this.#open.set(id, { thread, usedAt: performance.now() })
    return thread
  }

  /** Lets a thread that has stopped with an error be tried again. */
  forgetIfFailed(name: ThreadName): void {
    if (this.#open.get(formatName(name))?.thread.status === 'failed') this.#open.delete(formatName(name))
  }

  close(): void {
    clearInterval(this.#sweeper)
    for (const { thread } of this.#open.values()) thread.close()
  }

  #sweep(): void {
    const isShort = heapInUse() > 0.3
    for (const [id, { thread, usedAt }] of this.#open) {
      const isWorthKeeping = !isShort && thread.status === 'live' && thread.generation?.whole
      if (performance.now() - usedAt < (isWorthKeeping ? KEPT_MS : BRIEFLY_KEPT_MS)) continue
      thread.close()
      this.#open.delete(id)
    }
  }
}

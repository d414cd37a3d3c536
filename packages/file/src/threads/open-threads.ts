import { joinKey, type ThreadKey } from '@journal/core/store'
import type { Context } from '../context.js'
import { busy } from '../failures.js'
import { hasStopped, Room } from './room.js'
import { SessionRecord } from './session-record.js'
import type { StoredThread } from './stored-thread.js'
import { ThreadFiles } from './thread-files.js'

/** Opening a thread is synchronous work, so a crowd is let in a few at a time. */
const OPENS_A_TURN = 32

interface OpenThread {
  readonly thread: StoredThread
  users: number
  usedAt: number
}

/** Bounds descriptors and memory: keeps the most recently used threads open, and makes the others wait their turn. */
export class OpenThreads {
  readonly #context: Context
  readonly #room: Room
  /** In order of last use. */
  readonly #entries = new Map<string, OpenThread>()
  /** Each returns false if it must go on waiting. */
  #waiting: (() => boolean)[] = []
  /** How many at the front of `#waiting` have gone in. */
  #admitted = 0
  #opensThisTurn = 0
  #whenIdle: (() => void) | undefined

  constructor(context: Context, maxOpenThreads: number | undefined) {
    this.#context = context
    this.#room = new Room(maxOpenThreads, () => context.disk.descriptorLimit())
  }

  async use<T>(key: ThreadKey, deadline: number, work: (thread: StoredThread) => Promise<T>): Promise<T> {
    this.#context.closing.throwIfAborted()
    const { moves } = this.#context.layout
    const name = moves === 0 ? joinKey(key) : `${joinKey(key)}\t${moves}`
    // While others wait, even an open thread queues, or the busy ones would never make room.
    const entry = (this.#waiting.length === 0 && this.#take(name, key)) || (await this.#wait(name, key, deadline))
    try {
      return await work(entry.thread)
    } finally {
      entry.users--
      this.#admit()
    }
  }

  /** Waits for calls that are running, since their descriptors must not be closed under them. */
  async close(): Promise<void> {
    await new Promise<void>((resolve) => {
      this.#whenIdle = resolve
      this.#admit()
    })
    for (const { thread } of this.#entries.values()) thread.close()
    this.#entries.clear()
  }

  #wait(name: string, key: ThreadKey, deadline: number): Promise<OpenThread> {
    return new Promise((resolve, reject) => {
      this.#waiting.push(() => {
        const { closing } = this.#context
        if (closing.aborted || performance.now() > deadline) {
          reject(closing.reason ?? busy('More threads are busy than maxOpenThreads allows.'))
          return true
        }
        const entry = this.#take(name, key)
        if (entry) resolve(entry)
        return entry !== undefined
      })
    })
  }

  #admit(): void {
    while (this.#waiting[this.#admitted]?.()) this.#admitted++
    if (this.#admitted * 2 > this.#waiting.length) {
      this.#waiting = this.#waiting.slice(this.#admitted)
      this.#admitted = 0
    }
    if (this.#whenIdle && [...this.#entries.values()].every(({ users }) => users === 0)) this.#whenIdle()
  }

  #take(name: string, key: ThreadKey): OpenThread | undefined {
    const entry = this.#entries.get(name) ?? this.#open(name, key)
    if (!entry) return undefined
    this.#entries.delete(name)
    this.#entries.set(name, entry)
    entry.users++
    entry.usedAt = performance.now()
    if (this.#room.isGrown(this.#entries.size)) this.#evict(hasStopped)
    return entry
  }

  #open(name: string, key: ThreadKey): OpenThread | undefined {
    if (this.#opensThisTurn === OPENS_A_TURN) return undefined
    if (!this.#room.admits(name, this.#entries.size) && !this.#evict()) return undefined
    if (this.#opensThisTurn++ === 0) {
      setImmediate(() => {
        this.#opensThisTurn = 0
        this.#admit()
      })
    }
    const context = this.#context
    const thread = key.threadId === '' ? new SessionRecord(context, key) : new ThreadFiles(context, key)
    return { thread, users: 0, usedAt: 0 }
  }

  /** Closes the thread that has been unused for longest, if its last use passes the test. */
  #evict(mayGo: (usedAt: number) => boolean = () => true): boolean {
    for (const [name, { thread, users, usedAt }] of this.#entries) {
      if (users > 0) continue
      if (!mayGo(usedAt)) break
      thread.close()
      this.#room.noteClosed(name)
      return this.#entries.delete(name)
    }
    return false
  }
}

import type { JournalScope } from '../api/journal.js'
import { Thread } from '../api/thread.js'
import { readAhead } from '../async/read-ahead.js'
import { CorruptEventError, type JournalError, SchemaMismatchError, UnknownEventError } from '../errors.js'
import { resetOf } from '../follow/follower.js'
import type { Reset } from '../follow/updates.js'
import { startOf } from '../format/header.js'
import type { ThreadKey, ThreadState } from '../store/session-store.js'
import { NESTED } from '../store/thread-state.js'
import { addressOf } from '../values/address.js'
import type { Batch, Cursor } from '../values/event-types.js'
import { fingerprintIn } from '../values/pin.js'
import type { Change } from './changes.js'
import type { CursorLog } from './cursor-log.js'
import { calling } from './drive.js'
import type { EventOrigin, Settings } from './options.js'

/** The most handled work that a crash repeats, beyond one batch. */
const SAVE_EVERY_MS = 250

/** Whether a thread in this state has something for a consumer that stands at the cursor, or has never read it. */
export function hasNews(state: ThreadState, cursor: Cursor | undefined): boolean {
  // A damaged thread is listed as empty, and is read so that its damage is reported.
  if (!cursor) return state.sequence > 0 || (state.live && state.header === '')
  if (cursor.generation !== state.generation || cursor.sequenceNumber !== state.sequence) return true
  const fingerprint = fingerprintIn(cursor)
  return Boolean(fingerprint && state.last?.fingerprint && fingerprint !== state.last.fingerprint)
}

/** Hands changed threads' events to the handler, under one lease, and moves their cursors. */
export class Delivery {
  /** The threads that could not be read to their end, by digest. */
  readonly unreadable = new Map<string, JournalError>()
  readonly #scope: JournalScope
  readonly #settings: Settings
  readonly #log: CursorLog
  readonly #signal: AbortSignal
  #savedAt = performance.now()

  constructor(scope: JournalScope, settings: Settings, log: CursorLog, signal: AbortSignal) {
    this.#scope = scope
    this.#settings = settings
    this.#log = log
    this.#signal = signal
  }

  /** Resolves with whether any had news. The caller saves the last cursors. */
  async deliver(changes: readonly Change[]): Promise<boolean> {
    if (changes.length === 0) return false
    const log = this.#log
    await log.load()
    // A thread that came twice would be read ahead twice from one cursor.
    const distinct = new Map(changes.map((change) => [change.digest, change]))
    const news = [...distinct.values()].filter(({ state, digest }) => hasNews(state, log.get(digest)))
    // A thread is on record before any of it is handled, so that its delete is reported even after a crash.
    for (const { state, digest } of news) if (!log.get(digest)) log.set(digest, startOf(state))
    await this.#save()
    for await (const [change, batches] of readAhead(news, (each) => this.#read(each))) {
      await this.#deliverThread(change, batches)
    }
    return news.length > 0
  }

  async #deliverThread(change: Change, first: AsyncIterable<Batch>): Promise<void> {
    const { key, digest } = change
    const { namespace } = this.#scope
    const { handle, onReset } = this.#settings
    const [log, signal] = [this.#log, this.#signal]
    for (let batches = first; ; batches = this.#read(change)) {
      let reset: Reset | undefined
      try {
        for await (const { events, cursor } of batches) {
          await calling(() => handle(events, { ...originOf(key, namespace), signal }), signal)
          log.set(digest, cursor)
          if (performance.now() - this.#savedAt > SAVE_EVERY_MS) await this.#save()
        }
      } catch (error) {
        signal.throwIfAborted()
        if (isUnreadable(error)) return this.#setAside(key, digest, error)
        reset = resetOf(error)
        if (!reset) throw error
      }
      this.unreadable.delete(digest)
      if (!reset) return
      const { reason } = reset
      await calling(() => onReset?.(reason, originOf(key, namespace)), signal)
      if ((await this.#threadAt(key).head()).sequenceNumber === 0) return log.set(digest, undefined)
      log.set(digest, reset.cursor)
      await this.#save()
    }
  }

  #read({ key, digest }: Change): AsyncIterable<Batch> {
    const { batchSize } = this.#settings
    return this.#threadAt(key).read({ after: this.#log.get(digest), batchSize, signal: this.#signal })
  }

  #threadAt(key: ThreadKey): Thread {
    return new Thread(this.#scope.engine.context(addressOf(key), this.#scope.registry))
  }

  #setAside(key: ThreadKey, digest: string, cause: JournalError): void {
    const origin = JSON.stringify(originOf(key, this.#scope.namespace))
    const message = `The consumer ${JSON.stringify(this.#settings.name)} goes on without the rest of ${origin}. ${cause.message}`
    if (!this.unreadable.has(digest)) this.#settings.warn({ code: 'JOURNAL_THREAD_UNREADABLE', message, cause })
    this.unreadable.set(digest, cause)
  }

  async #save(): Promise<void> {
    await this.#log.save()
    this.#savedAt = performance.now()
  }
}

function isUnreadable(error: unknown): error is JournalError {
  return [CorruptEventError, UnknownEventError, SchemaMismatchError].some((kind) => error instanceof kind)
}

function originOf({ namespace, sessionId, threadId }: ThreadKey, outer: string): EventOrigin {
  return { namespaces: namespace.slice(outer.length).split(NESTED).filter(Boolean), sessionId, threadId }
}

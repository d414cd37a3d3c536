import { JournalError, type ResetReason, type ThreadRecord } from '@journal/core'
import { pause } from '@journal/core/layer'
import { hasEnded } from '../damage.js'
import { explain } from '../failure.js'
import { Generation } from './generation.js'
import type { Status } from './protocol.js'
import type { Source } from './replay.js'

const RETRY_MS = 1000
const HEADER_EVERY_MS = 1000

/** A thread that a page is looking at, kept current across replaces, deletes and outages. */
export class OpenThread {
  /** Settles after the first look at the store. */
  readonly opened: Promise<void>
  generation: Generation | undefined
  record: ThreadRecord | undefined
  session: ThreadRecord | undefined
  /** The names of its leases that have run out. The inspector only reads, so it cannot end them. */
  lapsed: string[] = []
  reset: ResetReason | undefined
  failure: { message: string; isTemporary: boolean } | undefined
  readonly #source: Source
  readonly #closer = new AbortController()
  #headerDueAt = 0

  constructor(source: Source) {
    this.#source = source
    this.opened = new Promise((resolve) => void this.#follow(resolve))
  }

  get status(): Status {
    const { failure, generation, record } = this
    if (failure) return failure.isTemporary ? 'offline' : 'failed'
    if (generation?.isOffline) return 'offline'
    if (!generation || generation.isReading) return 'reading'
    return record?.live || generation.head.sequenceNumber > 0 ? 'live' : 'missing'
  }

  /** No event tells of a new title or a lapsed lease. A failure is let be, since following reports the same one. */
  refreshHeader(): void {
    if (performance.now() < this.#headerDueAt) return
    this.#headerDueAt = Infinity
    void this.#readHeader()
      .catch(() => {})
      .then(() => (this.#headerDueAt = performance.now() + HEADER_EVERY_MS))
  }

  close(): void {
    this.#closer.abort()
    this.generation?.stop()
  }

  async #readHeader(): Promise<void> {
    const { maintenance, key } = this.#source
    const [record, session] = await Promise.all([
      maintenance.inspect(key),
      // It gives only a title, so damage to it must not keep the thread shut.
      maintenance.inspect({ ...key, threadId: '' }).catch(() => this.session),
    ])
    const { leases } = record?.marks ? await maintenance.thread(key).leases() : { leases: [] }
    Object.assign(this, { record, session, lapsed: leases.filter(({ lapsed }) => lapsed).map(({ name }) => name) })
  }

  async #follow(onOpened: () => void): Promise<void> {
    const { signal } = this.#closer
    for (let reset: ResetReason | undefined; !signal.aborted; ) {
      try {
        await this.#readHeader()
        const head = this.record?.head ?? (await this.#source.maintenance.thread(this.#source.key).head())
        if (signal.aborted) break
        this.generation = new Generation(this.#source, head)
        Object.assign(this, { reset, failure: undefined })
        onOpened()
        reset = await this.generation.follow()
        if (!reset) break
      } catch (error) {
        if (hasEnded(error)) continue
        this.failure = {
          message: explain(error).message,
          isTemporary: error instanceof JournalError && error.temporary,
        }
        if (!this.failure.isTemporary) break
        onOpened()
        await pause(RETRY_MS, signal)
      } finally {
        this.generation?.stop()
      }
    }
    onOpened()
  }
}

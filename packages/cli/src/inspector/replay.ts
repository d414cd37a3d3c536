import { setImmediate } from 'node:timers/promises'
import type { Committed, Cursor, Damage, Maintenance, ResetReason } from '@journal/core'
import { pause, withoutServerOnly } from '@journal/core/layer'
import type { ThreadKey } from '@journal/core/store'
import { scanOf } from '../damage.js'
import { hasCode } from '../failure.js'
import type { Row } from '../transcript/row.js'
import { Transcript } from '../transcript/transcript.js'

const DAMAGED_POLL_MS = 1000

/** A thread, and how much of it the page may see. */
export interface Source {
  readonly maintenance: Maintenance
  readonly key: ThreadKey
  readonly showsServerOnly: boolean
}

/** Every event passes through here before it is shown or searched. */
export function shownEvent({ showsServerOnly }: Source, event: Committed): Committed {
  return showsServerOnly ? event : withoutServerOnly(event)
}

/** One generation of a thread from some cursor on, which can tell its rows at any later one. */
export class Replay {
  readonly transcript: Transcript
  readonly damage: Damage[] = []
  /** The sequence number of the last event that it has read. */
  end: number
  serverOnlyEvents = 0
  isOffline = false
  readonly #source: Source
  readonly #generation: number
  readonly #stopper = new AbortController()
  #past: { through: number; rows: readonly Row[] } | undefined

  constructor(source: Source, { generation, sequenceNumber }: Cursor) {
    this.#source = source
    this.#generation = generation
    this.end = sequenceNumber
    this.transcript = new Transcript({ serverOnly: source.showsServerOnly, keepsPast: true })
  }

  rows(through: number): readonly Row[] {
    if (through >= this.end) return this.transcript.rows()
    if (this.#past?.through !== through) this.#past = { through, rows: this.transcript.rows(through) }
    return this.#past.rows
  }

  /** Reads on, past damage and outages. Resolves with why the generation ended, or with nothing once it is stopped. */
  async follow(onRead: () => void): Promise<ResetReason | undefined> {
    const { signal } = this.#stopper
    const thread = this.#source.maintenance.thread(this.#source.key)
    const onRetry = () => (this.isOffline = true)
    while (!signal.aborted) {
      try {
        const after = { generation: this.#generation, sequenceNumber: this.end }
        for await (const update of thread.follow({ after, onRetry, signal })) {
          this.isOffline = false
          if (update.kind === 'reset') return update.reason
          if (update.kind === 'events') await this.#add(update.events, onRead)
        }
        break
      } catch (error) {
        if (signal.aborted) break
        if (!hasCode(error, 'CORRUPT_EVENT')) throw error
        await this.#scanPastDamage(onRead)
      }
    }
    return undefined
  }

  stop(): void {
    this.#stopper.abort()
  }

  async #scanPastDamage(onRead: () => void): Promise<void> {
    const { maintenance, key } = this.#source
    const { signal } = this.#stopper
    const record = await maintenance.inspect(key)
    const from = this.end
    if (record?.head.generation === this.#generation) {
      for await (const { events = [], damage } of scanOf(maintenance, record, undefined, from)) {
        if (signal.aborted) return
        if (damage) {
          this.transcript.addDamage(damage)
          this.damage.push(damage)
          this.end = damage.last
        }
        await this.#add(events, onRead)
      }
    }
    if (this.end === from) await pause(DAMAGED_POLL_MS, signal)
  }

  async #add(events: readonly Committed[], onRead: () => void): Promise<void> {
    for (const stored of events) {
      const event = shownEvent(this.#source, stored)
      if (event !== stored) this.serverOnlyEvents++
      this.transcript.add(event)
      this.end = event.threadSequenceNumber
    }
    onRead()
    // A store that answers at once would otherwise keep the page's requests waiting.
    await setImmediate()
  }
}

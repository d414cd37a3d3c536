import {
  type AnyEvent,
  type Cursor,
  type Journal,
  type Thread,
  ThreadAppendConflictError,
  ThreadDeletedError,
  ThreadJournalReplacedError,
} from '@journal/core'
import { retrying } from '@journal/core/layer'
import { LRUCache } from 'lru-cache'
import { z } from 'zod'
import { ignoring } from '../errors.js'
import { DAY_MS, HOUR_MS } from '../settings.js'

const AUDIT_EVERY_MS = 30 * DAY_MS
const AUDITED = 'workflow.audited'
const ATTEMPTS = 3
const RACES = [ThreadAppendConflictError, ThreadJournalReplacedError, ThreadDeletedError]

const booking = z.object({
  /** An inventory entry, a workflow's pending messages, or the material of a workflow that is being deleted. */
  task: z.enum(['object', 'messages', 'deletion']),
  projectId: z.string(),
  /** The entry's name, or the workflow's id. */
  name: z.string(),
  at: z.number(),
  /** A booking that is made before its write is looked at by every sweep until then. */
  until: z.number().optional(),
})

export type Booking = z.output<typeof booking>

/** What a sweep must look at, and when: a thread for each day. It spares a sweep all that is not due. */
export class Agenda {
  readonly #days: Journal<any>
  readonly #clock: () => number
  readonly #watched = new LRUCache<string, { at: number; booked: Promise<unknown> }>({ max: 10_000 })

  constructor(journal: Journal<any>, clock: () => number) {
    this.#days = journal.namespace('journal.workflow.agenda').withEvents({ BOOKED: z.object({ booking }) })
    this.#clock = clock
  }

  async book(booking: Booking): Promise<void> {
    await this.#day(String(Math.floor(booking.at / DAY_MS))).append([{ type: 'BOOKED', booking }])
  }

  /** Has sweeps look at a workflow's messages, for one write an hour. If that fails, the next call tries again. */
  async watchMessages(projectId: string, name: string): Promise<void> {
    const [key, at] = [`${projectId}\n${name}`, this.#clock()]
    let watched = this.#watched.get(key)
    if (!watched || at >= watched.at + HOUR_MS) {
      const booked = this.book({ task: 'messages', projectId, name, at, until: at + 2 * HOUR_MS })
      this.#watched.set(key, (watched = { at, booked: booked.catch(() => this.#watched.delete(key)) }))
    }
    await watched.booked
  }

  /** Gives each due booking to `visit`, and drops it if that resolves with true. */
  async work(visit: (booking: Booking) => Promise<boolean>, signal: AbortSignal | undefined): Promise<void> {
    const now = this.#clock()
    for (const { threadId } of await this.#days.threads({ sessionId: 'days', signal }).toArray()) {
      if (Number(threadId) * DAY_MS > now) continue
      const day = this.#day(threadId)
      const { events, cursor } = await day.read({ signal }).toArray()
      const left = []
      for (const { booking } of events) {
        const isDone = booking.at <= now && (await visit(booking)) && (booking.until ?? 0) <= now
        if (!isDone) left.push({ type: 'BOOKED', booking })
      }
      // After a lost race the next sweep visits these again, which does no harm.
      if (left.length < events.length) await keepOnly(day, left, cursor).catch(ignoring(...RACES))
    }
  }

  /** Runs `audit` at first and then monthly, for what nobody booked: an older release's writes, or a raw delete. */
  async auditIfDue(audit: () => Promise<void>): Promise<void> {
    const record = this.#days.thread({ sessionId: 'audit', threadId: 'audit' })
    const [now, auditedAt] = [this.#clock(), (await record.marks()).marks[AUDITED]]
    if (typeof auditedAt === 'number' && Math.abs(now - auditedAt) < AUDIT_EVERY_MS) return
    await audit()
    await record.append([], { setMarks: { [AUDITED]: now } })
  }

  #day(threadId: string) {
    return this.#days.thread({ sessionId: 'days', threadId })
  }
}

/** Bookings after the cursor stay too. The sweep itself makes some, for what is due again on the same day. */
function keepOnly(day: Thread<any>, left: AnyEvent[], after: Cursor): Promise<void> {
  return retrying(
    [ThreadAppendConflictError],
    async () => {
      const { events, cursor: expected } = await day.read({ after }).toArray()
      const kept = [...left, ...events.map(({ type, booking }) => ({ type, booking }))]
      await (kept.length > 0 ? day.replace(kept, { expected }) : day.delete({ expected }))
    },
    ATTEMPTS,
  )
}

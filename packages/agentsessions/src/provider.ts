import { InvalidArgumentError, JournalError, type JsonObject } from '@journal/core'
import { z } from 'zod'
import type { ExportDocument } from './document.js'
import { CURSOR_PREFIX, eventsOf, type ReplayedEvent } from './events.js'
import { Failure, type FailureCode } from './failure.js'
import { checkExport, checkFork, checkOptions, type VerifyOptions } from './verify.js'

const selection = z.strictObject({ sessionId: z.string().optional(), after: z.string().optional() })
const paging = selection.extend({ limit: z.int().min(1).max(1000).default(100) })

/** An export's text, alone or with a head that was kept apart. */
export type ExportSource = string | ({ text: string } & VerifyOptions)

/** An export did not verify. */
export class UnverifiedExportError extends JournalError {
  static override readonly code = 'UNVERIFIED_EXPORT'
  declare readonly code: 'UNVERIFIED_EXPORT'
  readonly reason: FailureCode

  constructor(reason: FailureCode, problem: string) {
    super(`${problem} Export the session again.`)
    this.reason = reason
  }
}

/**
 * Replays verified exports from memory. It has no way to write.
 * @example no-run
 * import { readFile } from 'node:fs/promises'
 * import { RecordsProvider } from '@journal/agentsessions'
 *
 * const provider = new RecordsProvider([await readFile('session.json', 'utf8')])
 * const { events, cursor, hasMore } = provider.replay({ limit: 50 })
 * if (hasMore) for await (const event of provider.subscribe({ after: cursor })) events.push(event)
 * const records = events.map((event) => provider.readRecord(event))
 */
export class RecordsProvider {
  readonly providerId = 'agentsessions.records'
  readonly capabilities = ['replay', 'subscribe'] as const
  readonly #events: ReplayedEvent[] = []
  readonly #sessions = new Map<string, { document: ExportDocument; before: number }>()

  /**
   * Verifies each export, and each fork whose parent is among them.
   * @throws `UNVERIFIED_EXPORT`, with the failure's code as its `reason`.
   */
  constructor(sources: readonly ExportSource[]) {
    if (!Array.isArray(sources)) throw new InvalidArgumentError('Pass a list of exports.')
    try {
      for (const source of sources) this.#add(typeof source === 'string' ? { text: source } : { ...source })
      for (const { document } of this.#sessions.values()) {
        const parent = document.session.parent && this.#sessions.get(document.session.parent.uid)
        if (parent) checkFork(parent.document, document)
      }
    } catch (error) {
      throw error instanceof Failure ? new UnverifiedExportError(error.code, error.message) : error
    }
  }

  /** Gives a page of `limit` events: 100 by default, and at most 1,000. */
  replay(options: z.input<typeof paging> = {}): { events: ReplayedEvent[]; cursor: string; hasMore: boolean } {
    const { limit, ...selected } = checkOptions(paging, options)
    const [from, end] = this.#range(selected)
    const until = Math.min(end, from + limit)
    return {
      events: structuredClone(this.#events.slice(from, until)),
      cursor: CURSOR_PREFIX + until,
      hasMore: until < end,
    }
  }

  /** Gives the same events one by one, and ends at the last record. */
  async *subscribe(options: z.input<typeof selection> = {}): AsyncGenerator<ReplayedEvent> {
    const [from, end] = this.#range(checkOptions(selection, options))
    for (let index = from; index < end; index++) yield structuredClone(this.#events[index]!)
  }

  /** The protobuf bytes that an event's reference stands for. */
  readRecord({ sessionId, seq }: Pick<ReplayedEvent, 'sessionId' | 'seq'>): Uint8Array {
    const record = this.#session(sessionId).document.records[seq - 1]
    if (!record) throw new InvalidArgumentError('The session has no such record. Pass an event that replay gave.')
    return new Uint8Array(Buffer.from(record.event, 'base64'))
  }

  #add({ text, ...options }: Exclude<ExportSource, string>): void {
    const decoded: JsonObject[] = []
    const document = checkExport(text, options, (event) => decoded.push(event))
    if (this.#sessions.has(document.session.uid)) throw new InvalidArgumentError('Pass each session once.')
    const before = this.#events.length
    this.#sessions.set(document.session.uid, { document, before })
    for (const event of eventsOf(document, decoded, before)) this.#events.push(event)
  }

  #session(sessionId: string) {
    const session = this.#sessions.get(sessionId)
    if (session) return session
    throw new InvalidArgumentError('There is no such session. Pass the uid of one of the exports.')
  }

  #range({ sessionId, after }: z.output<typeof selection>): [from: number, end: number] {
    const session = sessionId === undefined ? undefined : this.#session(sessionId)
    const start = session?.before ?? 0
    const end = session ? start + session.document.records.length : this.#events.length
    if (after === undefined) return [start, end]
    const position = Number(after.slice(CURSOR_PREFIX.length))
    if (after === CURSOR_PREFIX + position && Number.isInteger(position) && position >= start && position <= end)
      return [position, end]
    throw new InvalidArgumentError('The cursor is not one of this stream. Use one that it gave.')
  }
}

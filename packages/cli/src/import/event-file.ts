import { createHash } from 'node:crypto'
import { type AnyEvent, type Committed, type JsonObject } from '@journal/core'
import { ARCHIVE_FORMAT } from '../archive/format.js'
import { Failure } from '../failure.js'
import { lossIn } from './exactness.js'
import { flawIn, formatIn, hasEnvelope, unbound } from './export-format.js'
import { IdHashes } from './id-hashes.js'
import { LineParser } from './line-parser.js'
import type { Line, LineFile } from './lines.js'

const AS_RECORDS = 'To keep each line whole, as a record, pass --records.'
const SKIP_BROKEN = 'To import the other lines, pass --skip-broken.'

/** The events that a JSON Lines file stands for: those of an export, or else one for each foreign record. */
export class EventFile {
  readonly lines: LineFile
  count = 0
  /** Records that are also kept as text, because parsing changes them. */
  inexact = 0
  /** The numbers of the lines that are left out because they are not JSON. */
  readonly broken = new Set<number>()
  /** Set if the file is an export. */
  exported: { first: Committed; last: Committed; metadata: JsonObject } | undefined
  #idPrefix = ''
  /** The number of the line that holds an export's header, or 0. */
  #headerLine = 0

  /** Reads the whole file, and refuses it if any line could not be stored. */
  static async check(
    lines: LineFile,
    { asRecords = false, skipsBroken = false, onProgress = () => {} } = {},
  ): Promise<EventFile> {
    const file = new EventFile(lines)
    const ids = new IdHashes()
    const parser = new LineParser(lines)
    for await (const batch of lines.batches()) {
      for (const line of batch) {
        const parsed = parser.parse(line)
        if (parsed instanceof SyntaxError) {
          if (!skipsBroken) throw parser.broken(line, parsed, SKIP_BROKEN)
          file.broken.add(line.number)
          continue
        }
        const event = file.#checked(line, parsed.value, asRecords)
        if (!event) continue
        if (file.exported) ids.add(String(event.eventId))
        if (file.exported || !parsed.isSmall) await parser.checkEvent(line, event)
      }
      onProgress()
    }
    await file.#refuseRepeatedIds(ids.suspects())
    if (file.count > 0) return file
    throw new Failure('BAD_INPUT', `There are no records in ${lines.name}. It needs one JSON value a line.`)
  }

  private constructor(lines: LineFile) {
    this.lines = lines
  }

  /** Yields the events, each with an id and without a session or thread, beside the lines that they come from. */
  async *batches(): AsyncGenerator<{ events: AnyEvent[]; lines: Line[] }> {
    let number = 0
    for await (const lines of this.#eventLines()) {
      const events = lines.map((line) => {
        const value = JSON.parse(line.text)
        if (this.exported) return unbound(value)
        return this.#record(line, value, ++number, this.inexact > 0 && lossIn(line.text, value) !== undefined)
      })
      if (events.length > 0) yield { events, lines }
    }
  }

  async *#eventLines(): AsyncGenerator<Line[]> {
    const isEvent = ({ number }: Line) => number !== this.#headerLine && !this.broken.has(number)
    for await (const lines of this.lines.batches()) yield lines.filter(isEvent)
  }

  async #refuseRepeatedIds(isSuspect: ((id: string) => boolean) | undefined): Promise<void> {
    if (!isSuspect) return
    const seen = new Map<string, number>()
    for await (const lines of this.#eventLines()) {
      for (const line of lines) {
        const { eventId } = JSON.parse(line.text)
        const earlier = seen.get(eventId)
        if (earlier) throw this.lines.refusal(line.number, `has the same eventId as line ${earlier}. ${AS_RECORDS}`)
        if (isSuspect(eventId)) seen.set(eventId, line.number)
      }
    }
  }

  #checked(line: Line, value: any, asRecords: boolean): AnyEvent | undefined {
    const format = this.count === 0 && !asRecords && !this.#headerLine ? formatIn(value) : undefined
    if (format === ARCHIVE_FORMAT) {
      throw this.lines.refusal(
        line.number,
        'starts the export of a session or namespace. Leave out SESSION and THREAD.',
      )
    }
    if (format !== undefined) {
      this.#headerLine = line.number
      return undefined
    }
    const loss = lossIn(line.text, value)
    if (++this.count === 1 && !asRecords && (this.#headerLine || hasEnvelope(value))) {
      this.exported = { first: { ...value }, last: { ...value, threadSequenceNumber: 0 }, metadata: {} }
    }
    if (this.exported) return this.#checkedExport(line, value, loss, this.exported)
    const event = this.#record(line, value, this.count, loss !== undefined)
    if (loss) this.inexact++
    return event
  }

  #checkedExport(line: Line, value: Committed, loss: string | undefined, exported: NonNullable<EventFile['exported']>) {
    const refusal = (problem: string) => this.lines.refusal(line.number, `${problem} ${AS_RECORDS}`)
    const flaw = flawIn(value)
    if (flaw) throw refusal(`is not an exported event, though the file starts as an export: ${flaw}.`)
    if (loss) throw refusal(`has ${loss}.`)
    const { first, last } = exported
    const other = LOG_FIELDS.find((field) => value[field] !== first[field])
    if (other) throw refusal(`has another ${other} than the first line. Import one export at a time.`)
    if (value.threadSequenceNumber <= last.threadSequenceNumber) {
      throw refusal('has no higher threadSequenceNumber than the line before. Import one export at a time.')
    }
    exported.last = value
    if (value.type === 'THREAD_CREATED' || value.type === 'THREAD_UPDATED') {
      exported.metadata = { ...exported.metadata, ...value.metadata }
    }
    return unbound(value)
  }

  /**
   * The record goes under a key of its own, clear of the envelope. Its id is its number and a hash of the first record:
   * equal lines stay apart, and the same file, even after it has grown, gives the same ids.
   */
  #record(line: Line, value: unknown, number: number, isInexact: boolean): AnyEvent {
    const payload = isInexact ? nearest(value) : value
    this.#idPrefix ||= `import-${digest(isInexact ? line.text : JSON.stringify(value))}-`
    const event = { type: 'RECORD', eventId: this.#idPrefix + number, payload }
    return isInexact ? { ...event, source: line.text } : event
  }
}

const LOG_FIELDS = ['sessionId', 'threadId', 'threadGeneration'] as const

/** Turns the infinity of a number out of range into null. */
function nearest(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value))
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16)
}

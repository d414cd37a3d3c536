import { Readable } from 'node:stream'
import { type Committed, JournalError } from '@journal/core'
import type { Original } from '@journal/core/layer'
import { isDerived } from '@journal/core/store'
import { Failure } from '../failure.js'
import { flattened } from '../flattened.js'
import { lossIn } from '../import/exactness.js'
import { flawIn, formatIn, hasEnvelope, unbound } from '../import/export-format.js'
import { LineParser } from '../import/line-parser.js'
import type { Line, LineFile } from '../import/lines.js'
import { count } from '../wording.js'
import { ARCHIVE_FORMAT, badFieldIn, recordIn } from './format.js'

const EVENTS_A_BATCH = 500
const SIZE_A_BATCH = 2 ** 20
const MAX_HELD_SIZE = 2 ** 20

interface OpenThread {
  readonly line: number
  readonly record: Original['record']
  readonly ids: Set<string>
  size: number
}

interface Kind {
  readonly isDerived: boolean
  readonly isShort: boolean
}

/** A short thread's events are held in memory. A long one's can be read only until the next thread is asked for. */
export interface ArchivedThread {
  readonly record: Original['record']
  readonly batches: { events: Committed[] }[] | AsyncGenerator<{ events: Committed[] }>
}

/** The export of a session or namespace, which has been read whole and found sound. */
export class Archive {
  readonly #lines: LineFile
  readonly #namespaces: readonly string[]
  /** The threads that were not withdrawn, by the number of the line that starts each. */
  readonly #starts = new Map<number, Kind>()

  /** `namespaces` is where it is to go. */
  static async check(lines: LineFile, namespaces: readonly string[], onProgress: () => void): Promise<Archive> {
    const archive = new Archive(lines, namespaces)
    const parser = new LineParser(lines)
    let stage: 'header' | 'threads' | 'ended' = 'header'
    let open: OpenThread | undefined
    for await (const line of flattened(lines.batches())) {
      const refusal = (problem: string) => lines.refusal(line.number, problem)
      const parsed = parser.parse(line)
      if (parsed instanceof SyntaxError) throw parser.broken(line, parsed)
      const { value } = parsed
      const loss = lossIn(line.text, value)
      if (stage === 'header') {
        if (formatIn(value) !== ARCHIVE_FORMAT) {
          throw refusal(
            'does not start the export of a session or namespace. Any other file needs a SESSION and a THREAD.',
          )
        }
        stage = 'threads'
      } else if (stage === 'ended') throw refusal('comes after the end of the export. Import one export at a time.')
      else if (loss) throw refusal(`has ${loss}.`)
      else if (open && hasEnvelope(value)) {
        const flaw = flawIn(value) ?? misplacementOf(value, open)
        if (flaw) throw refusal(`is not the next event of the thread on line ${open.line}: ${flaw}.`)
        await parser.checkEvent(line, unbound(value))
        open.ids.add(value.eventId)
        open.size += line.text.length
      } else if (open && value?.withdrawn === true) open = undefined
      else if (value?.thread === undefined && value?.end === undefined)
        throw refusal('is not a thread, or an event of one.')
      else {
        if (open) archive.#close(open)
        if (value.thread !== undefined) open = archive.#open(line, value.thread)
        else if (value.end?.threads === archive.#starts.size) stage = 'ended'
        else throw refusal(`does not count the ${count(archive.#starts.size, 'thread')} before it.`)
        onProgress()
      }
    }
    if (stage === 'ended') return archive
    if (stage === 'header') throw new Failure('BAD_INPUT', `There is nothing in ${lines.name}.`)
    throw new Failure('BAD_INPUT', `The export in ${lines.name} is cut short: its last line is missing.`)
  }

  private constructor(lines: LineFile, namespaces: readonly string[]) {
    this.#lines = lines
    this.#namespaces = namespaces
  }

  async *threads(kind: Kind): AsyncGenerator<ArchivedThread> {
    const isWanted = (start?: Kind) => start?.isDerived === kind.isDerived && start.isShort === kind.isShort
    if (![...this.#starts.values()].some(isWanted)) return
    const lines = flattened(this.#lines.batches())[Symbol.asyncIterator]()
    async function* batchesOf(total: number) {
      for (let left = total; left > 0; ) {
        const events: Committed[] = []
        for (let size = 0; left > 0 && events.length < EVENTS_A_BATCH && size < SIZE_A_BATCH; left--) {
          const { text } = (await lines.next()).value as Line
          size += text.length
          events.push(JSON.parse(text))
        }
        yield { events }
      }
    }
    for (let step = await lines.next(); !step.done; step = await lines.next()) {
      if (!isWanted(this.#starts.get(step.value.number))) continue
      const record = recordIn(JSON.parse(step.value.text).thread, this.#namespaces)
      const batches = batchesOf(record.head.sequenceNumber)
      yield { record, batches: kind.isShort ? await Readable.from(batches).toArray() : batches }
    }
  }

  #open({ number }: Line, thread: unknown): OpenThread {
    const field = badFieldIn(thread)
    if (field) throw this.#lines.refusal(number, `is not an exported thread: its ${field} is missing or wrong.`)
    try {
      return { line: number, record: recordIn(thread, this.#namespaces), ids: new Set(), size: 0 }
    } catch (error) {
      throw error instanceof JournalError ? this.#lines.refusal(number, `cannot be stored: ${error.message}`) : error
    }
  }

  #close({ line, record, ids, size }: OpenThread): void {
    const { sequenceNumber } = record.head
    if (ids.size !== sequenceNumber) {
      throw this.#lines.refusal(line, `starts a thread of ${count(sequenceNumber, 'event')}, but has ${ids.size}.`)
    }
    this.#starts.set(line, { isDerived: isDerived(record), isShort: size <= MAX_HELD_SIZE })
  }
}

function misplacementOf(event: Committed, { record, ids }: OpenThread): string | undefined {
  const { sessionId, threadId, head } = record
  const place = { sessionId, threadId, threadGeneration: head.generation, threadSequenceNumber: ids.size + 1 }
  const wrong = Object.entries(place).find(([field, value]) => event[field] !== value)
  if (wrong) return `its ${wrong[0]} is not ${wrong[1]}`
  return ids.has(event.eventId) ? 'an earlier one has its eventId' : undefined
}

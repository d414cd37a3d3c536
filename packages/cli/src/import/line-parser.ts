import { type AnyEvent, JournalError, localPublisher } from '@journal/core'
import { excessIn, isFarBelowLimits } from './line-limits.js'
import type { Line, LineFile } from './lines.js'

const UTF_16 = /\0[^\0]\0|^[^\0]\0$|^\ufffd\ufffd/
/** How indented JSON starts. A later line of it may well be whole, and must not pass for a record. */
const DOCUMENT = /^\[|[[{]$/

/** The first reading of a file, which refuses any line that could not be stored. */
export class LineParser {
  readonly #file: LineFile
  readonly #validator = localPublisher()
  #isFirst = true

  constructor(file: LineFile) {
    this.#file = file
  }

  /** Gives the error of a line that is only broken, as a crash leaves one, and throws for any other fault. */
  parse(line: Line): { value: any; isSmall: boolean } | SyntaxError {
    const { text, isUtf8 } = line
    const refusal = (problem: string) => this.#file.refusal(line.number, problem)
    const isFirst = this.#isFirst
    this.#isFirst = false
    // Parsing takes many times a line's size in memory, so the limits come first.
    const isSmall = isFarBelowLimits(text)
    const excess = !isSmall && excessIn(text)
    if (excess) throw refusal(`cannot be stored: ${excess}`)
    let value: unknown
    try {
      value = JSON.parse(text)
    } catch (error) {
      if (isFirst && UTF_16.test(text)) throw refusal('is not UTF-8 text. If the file is UTF-16, save it as UTF-8.')
      if (!isFirst || !DOCUMENT.test(text)) return error as SyntaxError
      const filter = text.startsWith('[') ? "'.[]'" : '.'
      throw refusal(
        `starts JSON that spans lines, and the file needs one value a line. "jq -c ${filter} FILE" writes that.`,
      )
    }
    if (!isUtf8) throw refusal('is not UTF-8 text. Save the file as UTF-8, then try again.')
    return { value, isSmall }
  }

  broken(line: Line, error: SyntaxError, advice = ''): Error {
    return this.#file.refusal(line.number, `is not one whole JSON value: ${error.message}. ${advice}`.trimEnd())
  }

  /** Refuses an event that a journal would refuse. */
  async checkEvent(line: Line, event: AnyEvent): Promise<void> {
    try {
      await this.#validator.publish(event)
    } catch (error) {
      if (!(error instanceof JournalError)) throw error
      throw this.#file.refusal(line.number, `cannot be stored: ${error.message.replace('events[0]', 'event')}`)
    }
  }
}

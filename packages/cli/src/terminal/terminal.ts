import { createInterface } from 'node:readline/promises'
import { styleText } from 'node:util'
import { explain, Failure } from '../failure.js'
import { clip } from '../wording.js'
import { jsonLines, safeLine } from './text.js'

const PROGRESS_EVERY_MS = 100
const VALUES_A_WRITE = 250
const ERASE_LINE = '\r\u001b[K'

export type Style = Parameters<typeof styleText>[0]
/** A line of output: any text, or pieces of it with a style each. */
export type Line = string | readonly (readonly [Style | undefined, string])[]

/** All output goes through here, so no command can pass stored control characters on. */
export class Terminal {
  readonly isJson: boolean
  readonly #reader = new AbortController()
  readonly #hasColor = process.stdout.isTTY && process.stdout.hasColors()
  #progressAt = performance.now()
  #showsProgress = false

  constructor(isJson: boolean) {
    this.isJson = isJson
    // Failures reach the callback of the write that met them.
    for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})
  }

  /** Aborts when the output's reader has gone. A command that only prints stops then, and one that writes carries on. */
  get readerGone(): AbortSignal {
    return this.#reader.signal
  }

  /** Prints the values under `--json`, and otherwise their lines. */
  async print<Value>(values: readonly Value[], linesOf: (value: Value) => (Line | false)[]): Promise<void> {
    if (this.isJson) return this.json(values)
    for (const some of inPieces(values)) await this.lines(some.flatMap(linesOf).filter((line) => line !== false))
  }

  async json(values: readonly unknown[]): Promise<void> {
    for (const some of inPieces(values)) await this.#write(jsonLines(some))
  }

  lines(lines: readonly Line[]): Promise<void> {
    return this.#write(lines.map((line) => `${this.#render(line)}\n`).join(''))
  }

  /** A remark for the person, kept out of the output. */
  note(text: string): Promise<void> {
    this.#eraseProgress()
    return new Promise((resolve) => process.stderr.write(`${safeLine(text)}\n`, () => resolve()))
  }

  /** An outage is mentioned once. */
  readonly onRetry = (error: unknown, failures: number) =>
    failures === 1 && this.note(`journal: ${explain(error).message} Trying again.`)

  progress(describe: () => string): void {
    if (!process.stderr.isTTY || performance.now() - this.#progressAt < PROGRESS_EVERY_MS) return
    this.#progressAt = performance.now()
    this.#showsProgress = true
    process.stderr.write(ERASE_LINE + clip(safeLine(describe()), (process.stderr.columns || 80) - 1))
  }

  async confirm(question: string): Promise<void> {
    if (!process.stdin.isTTY) throw new Failure('USAGE', `${question} There is no terminal to ask on: pass --yes.`)
    this.#eraseProgress()
    const prompt = createInterface({ input: process.stdin, output: process.stderr, terminal: false })
    process.stderr.write(`${safeLine(question)} [y/N] `)
    const { value: answer = '' } = await prompt[Symbol.asyncIterator]().next()
    prompt.close()
    if (!/^y(es)?$/i.test(answer.trim())) throw new Failure('PROBLEMS', 'Nothing was changed.')
  }

  end(): void {
    this.#eraseProgress()
  }

  #render(line: Line): string {
    if (typeof line === 'string') return safeLine(line)
    return line
      .map(([style, text]) => (style && this.#hasColor ? styleText(style, safeLine(text)) : safeLine(text)))
      .join('')
  }

  /** Resolves once the text is taken, so a slow reader holds the command back. */
  async #write(text: string): Promise<void> {
    if (text === '' || this.readerGone.aborted) return
    if (process.stdout.isTTY) this.#eraseProgress()
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
      process.stdout.write(text, done),
    )
    if (error?.code === 'EPIPE' || error?.code === 'ECONNRESET') this.#reader.abort()
    else if (error) throw new Failure('FAILED', `The output could not be written: ${error.message}`)
  }

  #eraseProgress(): void {
    if (this.#showsProgress) process.stderr.write(ERASE_LINE)
    this.#showsProgress = false
  }
}

/** Short texts are much cheaper to build and to collect. */
function* inPieces<Value>(values: readonly Value[]): Generator<Value[]> {
  for (let at = 0; at < values.length; at += VALUES_A_WRITE) yield values.slice(at, at + VALUES_A_WRITE)
}

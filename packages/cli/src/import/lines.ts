import { isUtf8 } from 'node:buffer'
import { randomUUID } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { type FileHandle, open, stat, unlink, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Failure } from '../failure.js'

const CHUNK_BYTES = 256 * 1024
const LINE_END = /\r\n?|\n/
const [LF, CR] = [10, 13]

export interface Line {
  readonly number: number
  readonly text: string
  readonly isUtf8: boolean
}

/** A text file that can be read more than once, each time up to the size that it had when it was opened. */
export class LineFile {
  readonly name: string
  readonly #handle: FileHandle
  readonly #size: number
  readonly #maxLineMib: number
  #position = 0

  /** `-` is standard input. That, like any pipe, is first saved to a temporary file. */
  static async open(path: string, { maxLineMib = 64 } = {}): Promise<LineFile> {
    const name = path === '-' ? 'the input' : path
    try {
      const isFile = path !== '-' && (await stat(path)).isFile()
      const handle = isFile ? await open(path) : await spool(path === '-' ? process.stdin : createReadStream(path))
      return new LineFile(name, handle, (await handle.stat()).size, maxLineMib)
    } catch (error) {
      throw new Failure('BAD_INPUT', `Cannot read ${name}: ${(error as Error).message}`)
    }
  }

  private constructor(name: string, handle: FileHandle, size: number, maxLineMib: number) {
    this.#maxLineMib = maxLineMib
    this.name = name
    this.#handle = handle
    this.#size = size
  }

  /** How far the current reading has come. */
  get percent(): number {
    return Math.floor((100 * this.#position) / this.#size)
  }

  /** Yields the lines that are not blank, a chunk's worth at a time. */
  async *batches(): AsyncGenerator<Line[]> {
    let number = 0
    let held: Buffer[] = []
    let endedWithCr = false
    for (this.#position = 0; this.#position < this.#size; ) {
      const chunk = await this.#nextChunk()
      const isLast = this.#position === this.#size
      const end = isLast ? chunk.length : Math.max(chunk.lastIndexOf(LF), chunk.lastIndexOf(CR)) + 1
      if (end === 0) {
        if (held.push(chunk) * CHUNK_BYTES <= this.#maxLineMib * 2 ** 20) continue
        throw this.refusal(number + 1, `is longer than ${this.#maxLineMib} MiB. The file needs one JSON value a line.`)
      }
      const whole = Buffer.concat([...held, chunk.subarray(0, end)])
      const bytes: Buffer = endedWithCr && whole[0] === LF ? whole.subarray(1) : whole
      held = [chunk.subarray(end)]
      endedWithCr = bytes.at(-1) === CR
      const texts = bytes.toString().split(LINE_END)
      const undecoded = isUtf8(bytes) ? undefined : bytes.toString('latin1').split(LINE_END)
      if (!isLast) texts.pop()
      const lines: Line[] = []
      for (const [index, text] of texts.entries()) {
        number++
        // This also takes off a byte order mark.
        const trimmed = text.trim()
        if (trimmed === '') continue
        lines.push({ number, text: trimmed, isUtf8: !undecoded || isUtf8(Buffer.from(undecoded[index]!, 'latin1')) })
      }
      yield lines
    }
  }

  refusal(line: number, problem: string): Failure {
    return new Failure('BAD_INPUT', `Line ${line} of ${this.name} ${problem}`)
  }

  close(): Promise<void> {
    return this.#handle.close()
  }

  async #nextChunk(): Promise<Buffer> {
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, this.#size - this.#position))
    const { bytesRead } = await this.#handle.read(buffer, 0, buffer.length, this.#position)
    if (bytesRead === 0) throw new Failure('BAD_INPUT', `${this.name} became shorter while it was being read.`)
    this.#position += bytesRead
    return buffer.subarray(0, bytesRead)
  }
}

async function spool(source: AsyncIterable<Buffer>): Promise<FileHandle> {
  const path = join(tmpdir(), `journal-import-${randomUUID()}`)
  const handle = await open(path, 'wx+', 0o600)
  // Without a name, it is gone however the process ends.
  await unlink(path)
  await writeFile(handle, source)
  return handle
}

import { setImmediate as nextTurn } from 'node:timers/promises'
import { unlessMissing } from '../failures.js'
import type { Disk, OpenMode } from './disk.js'

const BYTES_A_TURN = 1024 * 1024

/** An open file whose reads and writes are never short. */
export class File {
  readonly #disk: Disk
  #fd: number

  static openIfThere(disk: Disk, path: string, mode: OpenMode): File | undefined {
    return unlessMissing(() => new File(disk, path, mode))
  }

  constructor(disk: Disk, path: string, mode: OpenMode) {
    this.#disk = disk
    this.#fd = disk.open(path, mode)
  }

  stat() {
    return this.#disk.fstat(this.#fd)
  }

  /** Returns fewer bytes only at the end of the file. */
  read(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length)
    for (let done = 0; done < length; ) {
      const count = this.#disk.read(this.#fd, done === 0 ? bytes : bytes.subarray(done), position + done)
      if (count === 0) return bytes.subarray(0, done)
      done += count
    }
    return bytes
  }

  /** Reads a range that may be large, piece by piece. */
  *pieces(from: number, to: number): Generator<Buffer> {
    for (let at = from; at < to; at += BYTES_A_TURN) yield this.read(at, Math.min(BYTES_A_TURN, to - at))
  }

  write(position: number, bytes: Uint8Array): void {
    for (let done = 0; done < bytes.length; ) {
      done += this.#disk.write(this.#fd, done === 0 ? bytes : bytes.subarray(done), position + done)
    }
  }

  /** Writes one piece after another, letting the event loop turn, and returns where they end. */
  async writeAll(position: number, pieces: Iterable<Uint8Array>): Promise<number> {
    const pace = new Pace()
    for (const piece of pieces) {
      this.write(position, piece)
      position += piece.length
      if (pace.isDue(piece.length)) await nextTurn()
    }
    return position
  }

  truncate(size: number): void {
    this.#disk.truncate(this.#fd, size)
  }

  sync(): Promise<void> {
    return this.#disk.syncData(this.#fd)
  }

  tryLock(shared = false): boolean {
    return this.#disk.tryLock(this.#fd, shared)
  }

  unlock(): void {
    this.#disk.unlock(this.#fd)
  }

  /** Never fails: whatever had to last was synced before. */
  close(): void {
    try {
      this.#disk.close(this.#fd)
    } catch {}
    // The number may soon be another file's.
    this.#fd = -1
  }

  /** As `close`, off the event loop. */
  async closeReplaced(): Promise<void> {
    const fd = this.#fd
    this.#fd = -1
    await this.#disk.closeReplaced(fd).catch(() => {})
  }

  closeAfter<T>(use: (file: File) => T): T {
    try {
      return use(this)
    } finally {
      this.close()
    }
  }
}

/** Tells a long synchronous job when to let the event loop turn. */
export class Pace {
  #bytes = 0

  isDue(bytesHandled: number): boolean {
    this.#bytes += bytesHandled
    if (this.#bytes < BYTES_A_TURN) return false
    this.#bytes = 0
    return true
  }
}

/** Reads a file that is meant to be small. Of one that is not, it returns the first MiB. */
export function readSmallFile(disk: Disk, path: string): Buffer | undefined {
  return File.openIfThere(disk, path, 'read')?.closeAfter((file) =>
    file.read(0, Math.min(file.stat().size, BYTES_A_TURN)),
  )
}

/** Makes a file appear whole or not at all, and returns its size. The caller syncs the directory. */
export async function writeWhole(
  disk: Disk,
  path: string,
  draft: string,
  pieces: Iterable<Uint8Array>,
  beforeRename?: () => void,
) {
  const file = new File(disk, draft, 'create')
  try {
    if (file.stat().size > 0) file.truncate(0)
    const size = await file.writeAll(0, pieces)
    await file.sync()
    beforeRename?.()
    disk.rename(draft, path)
    return size
  } catch (error) {
    await disk.remove(draft).catch(() => {})
    throw error
  } finally {
    file.close()
  }
}

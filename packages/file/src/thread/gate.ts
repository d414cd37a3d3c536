import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Context } from '../context.js'
import { busy } from '../disk/faults.js'
import { File } from '../disk/file.js'

const EAGER_TRIES = 200
const PATIENT_POLL_MS = 10

/**
 * Admits one caller at a time, across processes, by a lock that the kernel releases when its holder dies.
 *
 * Waiters poll, since a blocking wait cannot be given up. To be fair to them, a waiter makes the lock file one byte
 * long, and a newcomer who sees that polls along with them, however soon it comes back for the lock.
 */
export class Gate {
  readonly #context: Context
  readonly #path: string
  #file: File | undefined
  #queue: Promise<unknown> = Promise.resolve()

  constructor(context: Context, path: string) {
    this.#context = context
    this.#path = path
  }

  /** Runs `work` behind the gate, unless that takes until `deadline` to open. */
  pass<T>(deadline: number, work: () => Promise<T>): Promise<T> {
    const turn = this.#queue.then(async () => {
      for (let tries = 0; !this.#tryLock(tries === 0, deadline); tries++) {
        await sleep(tries < EAGER_TRIES ? 1 : PATIENT_POLL_MS)
      }
      try {
        return await work()
      } finally {
        this.#file?.unlock()
      }
    })
    this.#queue = turn.then(forget, forget)
    return turn
  }

  close(): void {
    this.#file?.close()
    this.#file = undefined
  }

  #tryLock(isNewcomer: boolean, deadline: number): boolean {
    const { disk, readOnly, closing } = this.#context
    closing.throwIfAborted()
    if (performance.now() > deadline) throw busy(`Another writer holds ${this.#path}.`)
    if (readOnly) {
      this.#file ??= File.openIfThere(disk, this.#path, 'read')
      return this.#file?.tryLock(true) ?? true
    }
    if (!this.#file) {
      disk.makeDirectory(dirname(this.#path))
      this.#file = new File(disk, this.#path, 'create')
    }
    const { nlink, size } = this.#file.stat()
    const hasWaiters = size > 0
    // A lock on a file that was removed keeps no one out.
    if (nlink === 0) this.close()
    if (nlink === 0 || (hasWaiters && isNewcomer)) return false
    if (hasWaiters) this.#file.truncate(0)
    if (this.#file.tryLock()) return true
    this.#file.truncate(1)
    return false
  }
}

function forget(): void {}

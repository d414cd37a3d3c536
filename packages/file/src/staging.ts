import { createHash, randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { joinKey, type StageKey, type ThreadKey } from '@journal/core/store'
import type { Disk } from './disk/disk.js'
import { unlessMissing } from './disk/faults.js'

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000

/**
 * `staging/` holds journals on their way in and `trash/` those on their way out. They are shared by all threads, so
 * that what a dead process left behind is found without visiting each thread.
 */
export class Staging {
  readonly #disk: Disk
  readonly #stages: string
  readonly #trash: string
  #emptying: Promise<void> = Promise.resolve()

  constructor(disk: Disk, root: string) {
    this.#disk = disk
    this.#stages = join(root, 'staging')
    this.#trash = join(root, 'trash')
  }

  async open(): Promise<void> {
    try {
      this.#disk.makeDirectory(this.#trash)
    } catch {
      // It is made this early only because it will be wanted most when the disk is full.
    }
    await this.collect()
  }

  directoryOf({ key, generation, stage }: StageKey): string {
    return join(this.#stages, `${ownerOf(key)}_${generation}_${encodeURIComponent(stage)}`)
  }

  /** Takes a directory away in one step, so that no one finds it half removed. */
  throwAway(path: string): void {
    this.#disk.makeDirectory(this.#trash)
    unlessMissing(() => this.#disk.rename(path, join(this.#trash, randomUUID())))
  }

  /** Never fails: what stays is removed another time. */
  emptyTrash(): Promise<void> {
    const empty = async () => {
      const names = this.#disk.list(this.#trash)
      await Promise.allSettled(names.map((name) => this.#disk.remove(join(this.#trash, name))))
    }
    return (this.#emptying = this.#emptying.then(empty).catch(() => {}))
  }

  /** Removes abandoned stages, those that a thread's new generation has overtaken, and the trash. Never fails. */
  collect(swapped?: Omit<StageKey, 'stage'>): Promise<void> {
    const swappedOwner = swapped && ownerOf(swapped.key)
    try {
      for (const name of this.#disk.list(this.#stages)) {
        const path = join(this.#stages, name)
        const [owner, generation] = name.split('_')
        const isOvertaken = owner === swappedOwner && Number(generation) <= swapped!.generation
        const idleMs = Date.now() - (this.#disk.stat(path)?.mtimeMs ?? Infinity)
        if (isOvertaken || idleMs > ABANDONED_AFTER_MS) this.throwAway(path)
      }
    } catch {}
    return this.emptyTrash()
  }
}

function ownerOf(key: ThreadKey): string {
  return createHash('sha256').update(joinKey(key)).digest('hex').slice(0, 32)
}

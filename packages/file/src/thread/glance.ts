import type { ThreadState } from '@journal/core/store'
import type { Disk } from '../disk/disk.js'

/** A thread's state, which holds for as long as one file stays as it was, or stays missing. */
export interface Glance {
  readonly state: ThreadState
  readonly path: string
  readonly ino?: number
  readonly size?: number
  readonly mtimeMs?: number
}

export function stillHolds(disk: Disk, { path, ino, size, mtimeMs }: Glance): boolean {
  try {
    const stats = disk.stat(path)
    return stats?.ino === ino && stats?.size === size && stats?.mtimeMs === mtimeMs
  } catch {
    // Opening the thread meets the same fault, and explains it.
    return false
  }
}

import type { StoreSettings } from '@journal/core/store'

export interface Stats {
  readonly dev: number
  readonly ino: number
  readonly size: number
  readonly mtimeMs: number
}

interface EntryStats extends Stats {
  isDirectory(): boolean
}

export function isSameFile(a: Stats | undefined, b: Stats | undefined): boolean {
  return a !== undefined && a.ino === b?.ino && a.dev === b.dev
}

export function isUnchanged(a: Stats | undefined, b: Stats | undefined): boolean {
  return isSameFile(a, b) && a!.size === b!.size && a!.mtimeMs === b!.mtimeMs
}

/** A small copy, for keeping many. */
export function essentialsOf({ dev, ino, size, mtimeMs }: Stats): Stats {
  return { dev, ino, size, mtimeMs }
}

/** Whether any change after `now` gives a file another time. One within the same tick of its clock would not. */
export function isSettled({ mtimeMs }: Stats, now: number): boolean {
  return now - mtimeMs > (mtimeMs % 1000 === 0 ? 2000 : 50)
}

/** `create` is `write` that makes the file if it is missing. No mode truncates. */
export type OpenMode = 'read' | 'write' | 'create'

/**
 * Every system call that the store makes, so that tests can put a simulated disk in its place. Calls that the page
 * cache answers are synchronous, since a trip through the thread pool costs more than they do.
 */
export interface Disk {
  /** Comes first, and throws if locks cannot be had or relied on there. */
  verify(root: string, settings: StoreSettings): void
  /** How many descriptors the process may have open, at least. */
  descriptorLimit(): number
  open(path: string, mode: OpenMode): number
  close(fd: number): void
  /** The last close of a file that has lost its name frees its blocks, which waits for the disk. */
  closeReplaced(fd: number): Promise<void>
  /** Like `write`, it returns the number of bytes moved, which may be short. */
  read(fd: number, into: Uint8Array, position: number): number
  write(fd: number, bytes: Uint8Array, position: number): number
  truncate(fd: number, size: number): void
  fstat(fd: number): Stats
  /** Returns `undefined` if nothing is there. */
  stat(path: string): EntryStats | undefined
  /** Makes missing parents too, but fails rather than make `root`. */
  makeDirectory(path: string, root?: string): void
  /** Both give no names for a directory that is not there. */
  list(path: string): string[]
  listLarge(path: string): Promise<string[]>
  rename(from: string, to: string): void
  /** Gives each of two entries the other's name in one step. Returns false where the file system cannot. */
  exchange(one: string, other: string): boolean
  /** Returns whether the directory is gone. */
  removeIfEmpty(path: string): boolean
  /** Removes a file or a whole tree, if it is there. */
  remove(path: string): Promise<void>
  syncData(fd: number): Promise<void>
  syncDirectory(path: string): Promise<void>
  /** The lock belongs to the descriptor, and ends with it. */
  tryLock(fd: number, shared: boolean): boolean
  unlock(fd: number): void
  /** Returns the function that stops watching. */
  watch(path: string, changed: () => void): () => void
}

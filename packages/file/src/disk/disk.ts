export interface Stats {
  readonly ino: number
  readonly nlink: number
  readonly size: number
  readonly mtimeMs: number
  isDirectory(): boolean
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
  open(path: string, mode: OpenMode): number
  close(fd: number): void
  /** Like `write`, it returns the number of bytes moved, which may be short. */
  read(fd: number, into: Uint8Array, position: number): number
  write(fd: number, bytes: Uint8Array, position: number): number
  truncate(fd: number, size: number): void
  fstat(fd: number): Stats
  /** Returns `undefined` if nothing is there. */
  stat(path: string): Stats | undefined
  /** Makes missing parents too. */
  makeDirectory(path: string): void
  list(path: string): string[]
  listLarge(path: string): Promise<string[]>
  rename(from: string, to: string): void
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

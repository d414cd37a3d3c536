import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { InvalidArgumentError } from '@journal/core'
import {
  checkOptions,
  DURABLE_STORE_OPTIONS,
  type DurableStoreOptions,
  durableStore,
  type SessionStore,
  storeOpenedBy,
} from '@journal/core/store'
import type { Disk } from './disk/disk.js'
import { nodeDisk } from './disk/node-disk.js'
import { fail } from './failures.js'
import { OPTIONAL_CALLS, openStore } from './open-store.js'

export interface FileStoreOptions extends DurableStoreOptions {
  /**
   * How many threads keep their files open, at two descriptors each and up to two more during a call. Calls for further
   * threads wait their turn. The default is 128, and grows while more threads than that are streaming: up to 1,024, and
   * to no more than a quarter of the process's descriptors.
   */
  maxOpenThreads?: number | undefined
}

const NEEDS_PATH = "fileStore needs the path of a directory, such as fileStore('./journal')."

/**
 * Gives [a store in a directory of text files](../stores/file.md), which any number of processes on one machine may
 * share. It takes a path or a `file:` URL, and makes the directory at first use, with the process's umask. An
 * `undefined` path fails at first use, so that a build can run without one.
 *
 * With `durability: 'relaxed'` a thread is synced after every 256 KiB, so a power cut can lose that much of its newest
 * commits, each whole. A killed process still loses nothing. New threads, replaces, deletes and session metadata are
 * always synced. `'trusted'` skips the check of the mount.
 *
 * With `readOnly` it reads past a torn tail or a lost descriptor without repairing them.
 * @throws `UNSAFE_STORE` at first use on Linux, for a mount whose locks let two writers in: a Docker Desktop bind
 *   mount, or NFS with `nolock` or `local_lock`. Use a named volume, or `durability: 'trusted'` if only one process
 *   ever opens the store.
 * @example
 * import { fileStore, Journal } from '@journal/file'
 *
 * await using journal = new Journal(fileStore('./chats'))
 * await journal.ready()
 */
export function fileStore(directory: string | URL | undefined, options: FileStoreOptions = {}): SessionStore {
  const path = directory instanceof URL && directory.protocol === 'file:' ? fileURLToPath(directory) : directory
  if (path === undefined) return storeOnDisk(nodeDisk, undefined, options)
  if (typeof path !== 'string' || path === '' || path.includes('\0')) throw new InvalidArgumentError(NEEDS_PATH)
  return storeOnDisk(nodeDisk, resolve(path), options)
}

export function storeOnDisk(disk: Disk, root: string | undefined, options: FileStoreOptions = {}): SessionStore {
  const { maxOpenThreads } = checkOptions(options, [...DURABLE_STORE_OPTIONS, 'maxOpenThreads'])
  if (maxOpenThreads !== undefined && (!Number.isSafeInteger(maxOpenThreads) || maxOpenThreads < 1)) {
    throw new InvalidArgumentError('maxOpenThreads must be a whole number of at least 1.')
  }
  return durableStore(options, (settings) =>
    storeOpenedBy((timeoutMs) => {
      if (root === undefined) throw new InvalidArgumentError(`${NEEDS_PATH} It was given undefined.`)
      return openStore(disk, root, { ...settings, maxOpenThreads }, timeoutMs).catch(fail)
    }, OPTIONAL_CALLS),
  )
}

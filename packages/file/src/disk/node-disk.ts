import fs from 'node:fs'
import { dirname } from 'node:path'
import { promisify } from 'node:util'
import { assertLocksHold } from '@journal/core/store'
import { codeOf, movedAway, unlessMissing } from '../failures.js'
import { addon } from './addon.js'
import type { Disk } from './disk.js'

const { O_CREAT, O_RDONLY, O_RDWR } = fs.constants
const FLAGS = { read: O_RDONLY, write: O_RDWR, create: O_RDWR | O_CREAT }
const IS_WINDOWS = process.platform === 'win32'
// Windows bars others from locked bytes, so there the lock lies beyond any content.
const [LOCK_OFFSET, LOCK_LENGTH] = IS_WINDOWS ? [2 ** 40, 1] : [0, 0]

const fsync = promisify(fs.fsync)

const MOUNTS = '/proc/self/mountinfo'
const LIMITS = '/proc/self/limits'
/** The C runtime's on Windows. Node raises the limit of macOS above it. */
const LIMIT_BEYOND_LINUX = 8192

/** Makes one level at a time, since the root may go between a look at it and a recursive `mkdir`. */
function makeBelow(path: string, root: string): void {
  if (fs.existsSync(path)) return
  if (path === root) throw movedAway(root)
  makeBelow(dirname(path), root)
  try {
    fs.mkdirSync(path)
  } catch (error) {
    // A purge may have removed the parent again.
    if (codeOf(error) === 'ENOENT' && !fs.lstatSync(dirname(path), { throwIfNoEntry: false })) makeBelow(path, root)
    else if (codeOf(error) !== 'EEXIST') throw error
  }
}

export const nodeDisk: Disk = {
  verify(root, { readOnly, trusted }) {
    addon()
    if (readOnly || trusted || !fs.existsSync(MOUNTS)) return
    let existing = root
    while (!fs.existsSync(existing)) existing = dirname(existing)
    assertLocksHold(fs.realpathSync.native(existing), fs.readFileSync(MOUNTS, 'utf8'))
  },

  descriptorLimit() {
    if (process.platform !== 'linux') return LIMIT_BEYOND_LINUX
    // It is asked when descriptors may be short. If it cannot be read, none are to be had.
    try {
      return Number(/^Max open files +(\d+)/m.exec(fs.readFileSync(LIMITS, 'utf8'))![1])
    } catch {
      return 0
    }
  },

  open: (path, mode) => fs.openSync(path, FLAGS[mode]),
  close: (fd) => fs.closeSync(fd),
  closeReplaced: promisify(fs.close),
  read: (fd, into, position) => fs.readSync(fd, into, 0, into.length, position),
  write: (fd, bytes, position) => fs.writeSync(fd, bytes, 0, bytes.length, position),
  truncate: (fd, size) => fs.ftruncateSync(fd, size),
  fstat: (fd) => fs.fstatSync(fd),
  stat: (path) => fs.statSync(path, { throwIfNoEntry: false }),
  makeDirectory: (path, root) => (root ? makeBelow(path, root) : void fs.mkdirSync(path, { recursive: true })),
  list: (path) => unlessMissing(() => fs.readdirSync(path)) ?? [],
  listLarge: (path) =>
    fs.promises.readdir(path).catch((error) => (codeOf(error) === 'ENOENT' ? [] : Promise.reject(error))),
  rename: (from, to) => fs.renameSync(from, to),
  remove: (path) => fs.promises.rm(path, { recursive: true, force: true }),
  syncData: (fd) => new Promise((resolve, reject) => fs.fdatasync(fd, (error) => (error ? reject(error) : resolve()))),

  exchange(one, other) {
    // There the library takes three steps, by way of a random name.
    if (IS_WINDOWS) return false
    try {
      addon().swapSync(one, other)
      return true
    } catch (error) {
      if (['EINVAL', 'ENOSYS', 'ENOTSUP'].includes(codeOf(error)!)) return false
      throw error
    }
  },

  removeIfEmpty(path) {
    try {
      fs.rmdirSync(path)
      return true
    } catch (error) {
      // The last two are a mount point and a link, which are the operator's.
      if (['ENOTEMPTY', 'EEXIST', 'EBUSY', 'ENOTDIR'].includes(codeOf(error)!)) return false
      if (codeOf(error) === 'ENOENT') return true
      throw error
    }
  },

  async syncDirectory(path) {
    if (IS_WINDOWS) return
    const fd = fs.openSync(path, O_RDONLY)
    try {
      await fsync(fd)
    } finally {
      fs.closeSync(fd)
    }
  },

  tryLock(fd, shared) {
    try {
      addon().tryLock(fd, LOCK_OFFSET, LOCK_LENGTH, !shared)
      return true
    } catch (error) {
      if (codeOf(error) === 'EAGAIN') return false
      throw error
    }
  },

  unlock: (fd) => addon().unlock(fd, LOCK_OFFSET, LOCK_LENGTH),

  watch(path, changed) {
    // A watcher that fails goes quiet, which core's polling covers.
    const watcher = fs.watch(path, { persistent: false }, changed).on('error', changed)
    return () => watcher.close()
  },
}

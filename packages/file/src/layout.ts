import { createHash, randomUUID } from 'node:crypto'
import { dirname, join } from 'node:path'
import type { ThreadKey } from '@journal/core/store'
import type { Disk } from './disk/disk.js'
import { codeOf } from './disk/faults.js'
import { readSmallFile, writeWhole } from './disk/file.js'
import { FORMAT, parseObject, refuseNewer } from './format.js'

const LONGEST_NAME = 128
const HASH_MARK = '~'
/** In a directory with a hashed name, the file that holds the real id. */
const ID_FILE = 'id'
const UNPORTABLE = /^\.|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/

function escapeId(id: string): string {
  return id.replace(/[^a-z0-9._-]+/g, (run) => Buffer.from(run).toString('hex').replace(/../g, '%$&'))
}

/** A directory name that means the same on file systems that fold case, normalise Unicode or reserve names. */
export function nameOf(id: string): string {
  const escaped = escapeId(id)
  if (escaped.length <= LONGEST_NAME && !UNPORTABLE.test(escaped)) return escaped
  return escaped.slice(0, 40).replaceAll('.', '_') + HASH_MARK + createHash('sha256').update(id).digest('hex')
}

/** Tells from a directory's name whether its id may start with `prefix`. */
export function prefixFilter(prefix: string): (name: string) => boolean {
  const escaped = escapeId(prefix)
  return (name) => name.startsWith(escaped) || name.includes(HASH_MARK)
}

function sessionsIn(root: string, namespace: string): string {
  return namespace === '' ? join(root, 'sessions') : join(root, 'namespaces', nameOf(namespace), 'sessions')
}

/** Where the store at `root` keeps a thread's files, or for the thread id `''` the session's. It does no I/O. */
export function threadDirectory(root: string, { namespace, sessionId, threadId }: ThreadKey): string {
  const session = join(sessionsIn(root, namespace), nameOf(sessionId))
  return threadId === '' ? session : join(session, 'threads', nameOf(threadId))
}

/** Where things are under the store's directory. */
export class Layout {
  readonly disk: Disk
  readonly root: string

  constructor(disk: Disk, root: string) {
    this.disk = disk
    this.root = root
  }

  get namespaces(): string {
    return join(this.root, 'namespaces')
  }

  sessionsOf(namespace: string): string {
    return sessionsIn(this.root, namespace)
  }

  threadsOf(namespace: string, sessionId: string): string {
    return join(this.sessionsOf(namespace), nameOf(sessionId), 'threads')
  }

  directoryOf(key: ThreadKey): string {
    return threadDirectory(this.root, key)
  }

  /** Returns `undefined` for an entry that the store did not make, or that holds nothing yet. */
  idOf(parent: string, name: string): string | undefined {
    if (!this.disk.stat(join(parent, name))?.isDirectory()) return undefined
    const id = name.includes(HASH_MARK)
      ? readSmallFile(this.disk, join(parent, name, ID_FILE))?.toString()
      : decode(name)
    return id && nameOf(id) === name ? id : undefined
  }

  /** Makes a key's directory last, before its first write. Whoever made the parents may not have synced them yet. */
  async establish(key: ThreadKey): Promise<void> {
    const ids = [key.namespace, key.sessionId, key.threadId]
    for (let path = this.directoryOf(key); path !== this.root; path = dirname(path)) {
      const id = path.includes(HASH_MARK) && ids.find((id) => isHashedDirectoryOf(id, path))
      if (id && !this.disk.stat(join(path, ID_FILE))) await this.#writeShared(join(path, ID_FILE), id)
      await this.disk.syncDirectory(path)
    }
    await this.disk.syncDirectory(this.root)
  }

  /** Refuses a directory from a newer release. Unless read-only, sets up one that is new. */
  async open(readOnly: boolean): Promise<void> {
    const marker = join(this.root, 'format.json')
    const { format } = parseObject(readSmallFile(this.disk, marker))
    refuseNewer(format, marker)
    if (format === FORMAT || readOnly) return
    this.disk.makeDirectory(this.root)
    for (let path = this.root; path !== dirname(path); path = dirname(path)) {
      await this.disk.syncDirectory(dirname(path)).catch((error) => {
        // A directory that is closed to us, or cannot be synced, is not one that we have just made.
        if (!['EACCES', 'EPERM', 'EINVAL', 'EROFS'].includes(codeOf(error)!)) throw error
      })
    }
    await this.#writeShared(marker, `{"format":${FORMAT}}\n`)
  }

  /** Writes a file that others may be writing too, with the same content. */
  async #writeShared(path: string, text: string): Promise<void> {
    await writeWhole(this.disk, path, `${path}.${randomUUID()}.draft`, [Buffer.from(text)])
  }
}

function isHashedDirectoryOf(id: string, path: string): boolean {
  const name = nameOf(id)
  return name.includes(HASH_MARK) && path.endsWith(name)
}

function decode(name: string): string | undefined {
  try {
    return decodeURIComponent(name)
  } catch {
    return undefined
  }
}

import { createHash } from 'node:crypto'
import { join } from 'node:path'
import type { ThreadKey } from '@journal/core/store'
import type { Disk } from '../disk/disk.js'
import { readSmallFile } from '../disk/file.js'

/** The directories of the default namespace and of all others, by their names in format 1. */
export const TREES = ['sessions', 'namespaces'] as const
export const TREE_SUFFIX = '.d'

const LONGEST_NAME = 128
const HASH_MARK = '~'
/** In a directory with a hashed name, the file that holds the real id. */
export const ID_FILE = 'id'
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

export function isHashed(name: string): boolean {
  return name.includes(HASH_MARK)
}

/** Tells from a directory's name whether its id may start with `prefix`. */
export function prefixFilter(prefix: string): (name: string) => boolean {
  const escaped = escapeId(prefix)
  return (name) => name.startsWith(escaped) || isHashed(name)
}

type Trees = readonly [sessions: string, namespaces: string]

function treesIn(root: string, suffixOf: (path: string) => string = () => TREE_SUFFIX): Trees {
  const [sessions, namespaces] = TREES.map((tree) => join(root, tree)).map((path) => path + suffixOf(path))
  return [sessions!, namespaces!]
}

function sessionsIn([sessions, namespaces]: Trees, namespace: string): string {
  return namespace === '' ? sessions : join(namespaces, nameOf(namespace), 'sessions')
}

function directoryIn(trees: Trees, { namespace, sessionId, threadId }: ThreadKey): string {
  const session = join(sessionsIn(trees, namespace), nameOf(sessionId))
  return threadId === '' ? session : join(session, 'threads', nameOf(threadId))
}

/**
 * Says where the store at `root` keeps a thread's files, or for the thread id `''` the session's. It does no I/O.
 *
 * An id made of `a-z`, `0-9`, `.`, `_` and `-` is its directory's name. Other bytes are escaped, so `A/b` becomes
 * `%41%2fb`. A name that would be over 128 characters, start or end with a dot, or be reserved on Windows is shortened
 * and ends in `~` and the id's SHA-256. Such a directory holds the real id in a file named `id`, which listing needs.
 * @example
 * import { threadDirectory } from '@journal/file'
 *
 * console.log(threadDirectory('chats', { namespace: '', sessionId: 's1', threadId: 'main' }))
 */
export function threadDirectory(root: string, key: ThreadKey): string {
  return directoryIn(treesIn(root), key)
}

/** Where things are under the store's directory. */
export class Layout {
  readonly disk: Disk
  readonly root: string
  /** Set by a read-only store that finds format 1, whose trees another process may upgrade at any moment. */
  mayMove = false
  /** How often the trees have moved. Paths from before a move are void. */
  moves = 0
  #trees: Trees

  constructor(disk: Disk, root: string) {
    this.disk = disk
    this.root = root
    this.#trees = treesIn(root)
  }

  /** Guards what threads share: the format, the purged generations, and the ids of hashed directories. */
  get lock(): string {
    return join(this.root, 'store.lock')
  }

  get namespaces(): string {
    return this.#trees[1]
  }

  sessionsOf(namespace: string): string {
    return sessionsIn(this.#trees, namespace)
  }

  threadsOf(namespace: string, sessionId: string): string {
    return join(this.sessionsOf(namespace), nameOf(sessionId), 'threads')
  }

  directoryOf(key: ThreadKey): string {
    return directoryIn(this.#trees, key)
  }

  /** Returns `undefined` for an entry that the store did not make, or that holds nothing yet. */
  idOf(parent: string, name: string): string | undefined {
    if (!this.disk.stat(join(parent, name))?.isDirectory()) return undefined
    const id = isHashed(name) ? readSmallFile(this.disk, join(parent, name, ID_FILE))?.toString() : decode(name)
    return id && nameOf(id) === name ? id : undefined
  }

  /** Reads again if the trees moved meanwhile. */
  whileInPlace<T>(read: () => Promise<T>): Promise<T> {
    return this.mayMove ? this.#followMoves(read) : read()
  }

  async #followMoves<T>(read: () => Promise<T>): Promise<T> {
    for (;;) {
      const moves = this.#locate()
      const result = read()
      await Promise.allSettled([result])
      if (this.#locate() === moves) return result
    }
  }

  #locate(): number {
    const trees = treesIn(this.root, (path) => (this.disk.stat(path)?.isDirectory() ? '' : TREE_SUFFIX))
    if (trees.some((path, index) => path !== this.#trees[index])) this.moves++
    this.#trees = trees
    return this.moves
  }
}

function decode(name: string): string | undefined {
  try {
    return decodeURIComponent(name)
  } catch {
    return undefined
  }
}

import { basename, dirname } from 'node:path'
import { storeOnDisk } from '../../dist/file-store.js'

export const ROOT = '/data/store'
const CHANGES = new Set(['create', 'write', 'truncate', 'makeDirectory', 'rename', 'exchange', 'remove'])

export function errno(code) {
  return Object.assign(new Error(`${code}: simulated`), { code })
}

/** One process's access to a medium. `onStep` comes before each system call, and fails it by throwing. */
export class Process {
  steps = []
  isDead = false
  onStep
  /** If set, a sync of data waits for what this returns. */
  beforeSync
  bytesRead = 0
  bytesWritten = 0
  open = new Map()
  closedOffLoop = []
  watchers = 0
  canExchange = true
  descriptorLimit = 2 ** 20
  #descriptors = 0

  constructor(medium, options = {}) {
    this.medium = medium
    this.store = storeOnDisk(this.#disk(), ROOT, options)
  }

  static async start(medium, options = {}) {
    const process = new Process(medium, options)
    await process.store.open(1000)
    return process
  }

  get changes() {
    return this.steps.filter(({ call }) => CHANGES.has(call))
  }

  get syncs() {
    return this.steps.filter(({ call }) => call.startsWith('sync'))
  }

  /** Runs `fault` at the `count`th step from now. Returns a function that tells whether it came to that. */
  atStep(count, fault) {
    const due = this.steps.length + count
    this.onStep = () => this.steps.length === due && fault()
    return () => this.steps.length >= due
  }

  /** As SIGKILL: locks end, and what was written stays in the page cache. */
  kill() {
    this.isDead = true
    for (const { node, lock } of this.open.values()) node.locks.delete(lock)
  }

  #step(call, path) {
    if (!this.isDead) {
      this.steps.push({ call, path })
      this.onStep?.({ call, path })
    }
    if (this.isDead) throw errno('EIO')
  }

  #file(call, fd) {
    const { node, path } = this.open.get(fd)
    this.#step(call, path)
    return node
  }

  #existing(path) {
    const node = this.medium.find(path)
    if (!node) throw errno('ENOENT')
    return node
  }

  #place(path) {
    return [this.#existing(dirname(path)), basename(path)]
  }

  #makeDirectory(path) {
    if (this.medium.find(path)) return
    this.#makeDirectory(dirname(path))
    this.medium.move(this.medium.newNode(true), undefined, this.#place(path))
  }

  #disk() {
    const { medium } = this
    const statsOf = (node) => node && { ...node, size: node.bytes?.length ?? 0, isDirectory: () => !node.bytes }
    const onPath =
      (call, run) =>
      (path, ...rest) => {
        this.#step(call, path)
        return run(path, ...rest)
      }
    const list = onPath('list', (path) => [...(medium.find(path)?.entries.keys() ?? [])])
    const unlock = (fd) => this.open.get(fd)?.node.locks.delete(this.open.get(fd).lock)
    const close = (fd) => {
      unlock(fd)
      this.open.delete(fd)
    }
    return {
      verify() {},
      descriptorLimit: () => this.descriptorLimit,
      open: (path, mode) => {
        const creates = mode === 'create' && !medium.find(path)
        this.#step(creates ? 'create' : 'open', path)
        if (creates) medium.move(medium.newNode(false), undefined, this.#place(path))
        this.open.set(++this.#descriptors, { node: this.#existing(path), path, lock: {} })
        return this.#descriptors
      },
      close,
      closeReplaced: async (fd) => {
        this.closedOffLoop.push(this.open.get(fd).path)
        close(fd)
      },
      read: (fd, into, position) => {
        const count = this.#file('read', fd).bytes.subarray(position).copy(into)
        this.bytesRead += count
        return count
      },
      // Every write is short once, so that a fault can fall in its middle.
      write: (fd, bytes, position) => {
        const node = this.#file('write', fd)
        const isRest = bytes.buffer === this.open.get(fd).cutShort
        const part = isRest ? bytes : bytes.subarray(0, Math.ceil(bytes.length / 2))
        this.open.get(fd).cutShort = isRest ? undefined : bytes.buffer
        medium.write(node, position, part)
        this.bytesWritten += part.length
        return part.length
      },
      truncate: (fd, size) => medium.truncate(this.#file('truncate', fd), size),
      fstat: (fd) => statsOf(this.#file('stat', fd)),
      stat: onPath('stat', (path) => statsOf(medium.find(path))),
      makeDirectory: onPath('makeDirectory', (path) => this.#makeDirectory(path)),
      list,
      listLarge: async (path) => list(path),
      rename: onPath('rename', (from, to) => {
        if (medium.find(to)?.entries) throw errno('ENOTEMPTY')
        medium.move(this.#existing(from), this.#place(from), this.#place(to))
      }),
      exchange: onPath('exchange', (one, other) => {
        if (this.canExchange) medium.exchange(this.#existing(dirname(one)), basename(one), basename(other))
        return this.canExchange
      }),
      removeIfEmpty: onPath('remove', (path) => {
        if (medium.find(path)?.entries.size === 0) medium.move(medium.find(path), this.#place(path), undefined)
        return !medium.find(path)
      }),
      remove: async (path) => {
        this.#step('remove', path)
        if (medium.find(path)) medium.move(medium.find(path), this.#place(path), undefined)
      },
      syncData: async (fd) => {
        await this.beforeSync?.()
        try {
          medium.syncData(this.#file('syncData', fd))
        } catch (error) {
          // As Linux may: pages that could not be written count as clean, and a second sync succeeds without them.
          if (!this.isDead) this.open.get(fd).node.dirty.clear()
          throw error
        }
      },
      syncDirectory: async (path) => {
        this.#step('syncDirectory', path)
        medium.syncDirectory(this.#existing(path))
      },
      tryLock: (fd, shared) => {
        const { locks } = this.#file('lock', fd)
        const { lock } = this.open.get(fd)
        if ([...locks].some(([holder, isShared]) => holder !== lock && !(shared && isShared))) return false
        locks.set(lock, shared)
        return true
      },
      unlock,
      watch: () => {
        this.watchers++
        return () => this.watchers--
      },
    }
  }
}

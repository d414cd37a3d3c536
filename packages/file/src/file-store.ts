import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { InvalidArgumentError, JournalClosedError } from '@journal/core'
import { type DurableStoreOptions, durableStore, joinKey, type SessionStore, type ThreadKey } from '@journal/core/store'
import type { Context } from './context.js'
import type { Disk } from './disk/disk.js'
import { explain } from './disk/faults.js'
import { nodeDisk } from './disk/node-disk.js'
import { Glances } from './glances.js'
import { RunSearch } from './ids/run.js'
import { Layout } from './layout.js'
import { Lister } from './listing.js'
import { OpenThreads } from './open-threads.js'
import { Staging } from './staging.js'
import type { StoredThread } from './thread/stored-thread.js'
import { WakeUps } from './wake-ups.js'

export interface FileStoreOptions extends DurableStoreOptions {
  /** How many threads keep their files open, at two descriptors each and up to two more during a call. Default 128. */
  maxOpenThreads?: number | undefined
}

/** A store in a directory of text files, which any number of processes on one machine may share. */
export function fileStore(directory: string | URL, options: FileStoreOptions = {}): SessionStore {
  const path = directory instanceof URL && directory.protocol === 'file:' ? fileURLToPath(directory) : directory
  if (typeof path !== 'string' || path === '' || path.includes('\0')) {
    throw new InvalidArgumentError("fileStore needs the path of a directory, such as fileStore('./journal').")
  }
  return storeOnDisk(nodeDisk, resolve(path), options)
}

export function storeOnDisk(disk: Disk, root: string, options: FileStoreOptions = {}): SessionStore {
  const { maxOpenThreads = 128 } = options ?? {}
  if (!Number.isSafeInteger(maxOpenThreads) || maxOpenThreads < 1) {
    throw new InvalidArgumentError('maxOpenThreads must be a whole number of at least 1.')
  }
  return durableStore(options, ({ readOnly, relaxed }) => {
    const closer = new AbortController()
    const layout = new Layout(disk, root)
    const staging = new Staging(disk, root)
    const search = new RunSearch()
    const context: Context = { disk, layout, staging, search, readOnly, relaxed, closing: closer.signal }
    const threads = new OpenThreads(context, maxOpenThreads)
    const lister = new Lister(layout)
    const glances = new Glances(disk)
    const wakeUps = new WakeUps(disk, root)

    function call<T>(key: ThreadKey, timeoutMs: number, work: (thread: StoredThread, deadline: number) => Promise<T>) {
      // Giving up before core does lets it know for certain that nothing was written.
      const deadline = performance.now() + timeoutMs * 0.9
      return threads.use(key, deadline, (thread) => work(thread, deadline)).catch(fail)
    }

    /** Leaves a glance behind if the thread is observed. */
    function look<T>(key: ThreadKey, timeoutMs: number, work: (thread: StoredThread, deadline: number) => Promise<T>) {
      return call(key, timeoutMs, async (thread, deadline) => {
        const result = await work(thread, deadline)
        glances.keep(joinKey(key), () => thread.glance?.())
        return result
      })
    }

    const head: SessionStore['head'] = ({ key, ids }, timeoutMs) => {
      const state = ids.length === 0 && glances.stateOf(joinKey(key))
      return state ? { state, found: [] } : look(key, timeoutMs, (thread, deadline) => thread.head(ids, deadline))
    }

    return {
      async open() {
        await layout.open(readOnly).catch(fail)
        wakeUps.open(readOnly)
        if (!readOnly) await staging.open()
      },

      async append(request, timeoutMs) {
        const sequence = await call(request.key, timeoutMs, (thread, deadline) => thread.append(request, deadline))
        if (sequence !== undefined) wakeUps.announce(joinKey(request.key))
        return sequence
      },

      async swap(request, timeoutMs) {
        const swapped = await call(request.key, timeoutMs, (thread, deadline) => thread.swap(request, deadline))
        if (swapped) wakeUps.announce(joinKey(request.key))
        return swapped
      },

      head,

      read(request, timeoutMs) {
        const state = glances.stateOf(joinKey(request.key))
        if (state && request.after >= state.sequence) return { state, frames: [] }
        return look(request.key, timeoutMs, (thread, deadline) => thread.read(request, deadline))
      },

      stage: (request, timeoutMs) => call(request.key, timeoutMs, (thread, by) => thread.stage(request, by)),
      discard: (request, timeoutMs) => call(request.key, timeoutMs, (thread, by) => thread.discard(request, by)),
      list: (request, timeoutMs) =>
        lister.list(request, async (key) => (await head({ key, ids: [] }, timeoutMs)).state).catch(fail),

      watch(key, wake) {
        const name = joinKey(key)
        const stopWaking = wakeUps.watch(name, wake)
        if (!stopWaking) return undefined
        const stopGlancing = glances.follow(name)
        return () => {
          stopWaking()
          stopGlancing()
        }
      },

      async close() {
        closer.abort(new JournalClosedError())
        await threads.close()
        wakeUps.close()
      },
    }
  })
}

function fail(error: unknown): never {
  throw explain(error)
}

import { JournalClosedError } from '@journal/core'
import {
  joinKey,
  type OpenStore,
  type StoreSettings,
  type ThreadKey,
  type ThreadState,
  UNUSED_THREAD,
} from '@journal/core/store'
import { PurgedGenerations } from './cleanup/purged-generations.js'
import { Staging } from './cleanup/staging.js'
import type { Context } from './context.js'
import type { Disk } from './disk/disk.js'
import { FileLock } from './disk/file-lock.js'
import { fail } from './failures.js'
import { Directories } from './format/directories.js'
import { FormatFile } from './format/format-file.js'
import { Layout } from './format/layout.js'
import { RunSearch } from './ids/run.js'
import { Lister } from './listing/by-key.js'
import { OpenThreads } from './threads/open-threads.js'
import type { StoredThread } from './threads/stored-thread.js'
import { ObservedStates } from './wake-ups/observed-states.js'
import { WakeUps } from './wake-ups/wake-ups.js'

export const OPTIONAL_CALLS = ['watch', 'repack', 'purgeTombstone'] as const

type Store = OpenStore<(typeof OPTIONAL_CALLS)[number]>
type Work<T> = (thread: StoredThread, deadline: number) => Promise<T>

/** Giving up before core does lets it know for certain that nothing was written. */
function deadlineIn(timeoutMs: number): number {
  return performance.now() + timeoutMs * 0.9
}

export async function openStore(
  wholeDisk: Disk,
  root: string,
  settings: StoreSettings & { readonly maxOpenThreads: number | undefined },
  timeoutMs: number,
): Promise<Store> {
  wholeDisk.verify(root, settings)
  // Only opening makes the root. A later call that did would start a second store where one was moved away.
  const disk: Disk = { ...wholeDisk, makeDirectory: (path) => wholeDisk.makeDirectory(path, root) }
  const { readOnly } = settings
  const closer = new AbortController()
  const layout = new Layout(disk, root)
  const lockOn = (disk: Disk) => new FileLock({ disk, readOnly, closing: closer.signal }, layout.lock)
  const [openingLock, storeLock] = [lockOn(wholeDisk), lockOn(disk)]
  const wakeUps = new WakeUps(disk, root, readOnly)
  const format = new FormatFile(layout, () => wakeUps.open())
  if (readOnly) format.openToRead()
  else await format.openToWrite(openingLock, deadlineIn(timeoutMs)).finally(() => openingLock.close())

  const context: Context = {
    ...settings,
    disk,
    layout,
    closing: closer.signal,
    directories: new Directories(layout, storeLock),
    staging: new Staging(disk, root, settings.warn),
    purged: new PurgedGenerations(layout, storeLock),
    search: new RunSearch(),
  }
  const threads = new OpenThreads(context, settings.maxOpenThreads)
  const lister = new Lister(layout)
  const observed = new ObservedStates(disk)
  wakeUps.open()
  if (!readOnly) await context.staging.open()

  function use<T>(key: ThreadKey, timeoutMs: number, work: Work<T>): Promise<T> {
    const deadline = deadlineIn(timeoutMs)
    // A call that gets its turn at the last moment would still be writing when core stops waiting.
    return threads.use(key, deadline - timeoutMs * 0.2, (thread) => work(thread, deadline))
  }

  function write<T>(key: ThreadKey, timeoutMs: number, work: Work<T>): Promise<T> {
    return use(key, timeoutMs, (thread, deadline) => {
      format.check('write')
      return work(thread, deadline)
    }).catch(fail)
  }

  function read<T extends { state: ThreadState }>(key: ThreadKey, timeoutMs: number, work: Work<T>): Promise<T> {
    const readAndKeep: Work<T> = async (thread, deadline) => {
      const result = await work(thread, deadline)
      if (result.state.revision === 0) {
        // Every thread of a store that was moved away would seem unused.
        format.check('read')
        // Whoever purged it may have died before the sync.
        if (result.state !== UNUSED_THREAD) await context.directories.syncRemoval(key)
      }
      if (!layout.mayMove) observed.keep(joinKey(key), () => thread.validatedState?.())
      return result
    }
    return layout.whileInPlace(() => use(key, timeoutMs, readAndKeep)).catch(fail)
  }

  const head: Store['head'] = ({ key, ids }, timeoutMs) => {
    const state = ids.length === 0 && observed.stateOf(joinKey(key))
    return state ? { state, found: [] } : read(key, timeoutMs, (thread, deadline) => thread.head(ids, deadline))
  }

  return {
    async append(request, timeoutMs) {
      const sequence = await write(request.key, timeoutMs, (thread, deadline) => thread.append(request, deadline))
      if (sequence !== undefined) wakeUps.announce(joinKey(request.key))
      return sequence
    },

    async swap(request, timeoutMs) {
      const swapped = await write(request.key, timeoutMs, (thread, deadline) => thread.swap(request, deadline))
      if (swapped) wakeUps.announce(joinKey(request.key))
      return swapped
    },

    head,

    read(request, timeoutMs) {
      const state = observed.stateOf(joinKey(request.key))
      if (state && request.after >= state.sequence) return { state, frames: [] }
      return read(request.key, timeoutMs, (thread, deadline) => thread.read(request, deadline))
    },

    stage: (request, timeoutMs) => write(request.key, timeoutMs, (thread, by) => thread.stage(request, by)),
    discard: (request, timeoutMs) => write(request.key, timeoutMs, (thread, by) => thread.discard(request, by)),
    repack: (request, timeoutMs) => write(request.key, timeoutMs, (thread, by) => thread.repack(request, by)),
    purgeTombstone: (request, timeoutMs) => write(request.key, timeoutMs, (thread, by) => thread.purge(request, by)),

    list(request, timeoutMs) {
      const stateOf = async (key: ThreadKey) => (await head({ key, ids: [] }, timeoutMs)).state
      const list = async () => {
        format.check('read')
        return lister.list(request, stateOf)
      }
      return layout.whileInPlace(list).catch(fail)
    },

    watch(key, wake) {
      const name = joinKey(key)
      const stopWaking = wakeUps.watch(name, wake)
      if (!stopWaking) return undefined
      const stopKeeping = observed.follow(name)
      return () => {
        stopWaking()
        stopKeeping()
      }
    },

    async close() {
      closer.abort(new JournalClosedError())
      await threads.close()
      await context.staging.close()
      storeLock.close()
      wakeUps.close()
    },
  }
}

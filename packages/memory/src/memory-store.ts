import { StoreUnavailableError } from '@journal/core'
import {
  joinedPrefix,
  joinKey,
  type SessionStore,
  satisfies,
  selectFrames,
  stateAfter,
  type ThreadKey,
  type ThreadState,
  UNUSED_THREAD,
  Watchers,
} from '@journal/core/store'
import sortedBtree from 'sorted-btree'
import { FrameLog } from './frame-log.js'

interface StoredThread {
  key: ThreadKey
  state: ThreadState
  log: FrameLog
}

const UNUSED = { state: UNUSED_THREAD, log: new FrameLog() }

/** A store that lives as long as the process. Several journals may share one. */
export function memoryStore(): SessionStore {
  const threads = new Map<string, StoredThread>()
  const inKeyOrder = new sortedBtree.default<string, StoredThread>()
  const stages = new Map<string, FrameLog>()
  const watchers = new Watchers()

  function create(name: string, key: ThreadKey): StoredThread {
    const thread = { key, state: UNUSED_THREAD, log: new FrameLog() }
    threads.set(name, thread)
    inKeyOrder.set(name, thread)
    return thread
  }

  return {
    append(request) {
      const name = joinKey(request.key)
      const existing = threads.get(name)
      const { state, log } = existing ?? UNUSED
      if (!satisfies(state, request.condition) || log.holdsAnyId(request.frames)) return undefined
      const thread = existing ?? create(name, request.key)
      thread.log.add(request.frames)
      thread.state = stateAfter(state, request)
      watchers.wake(name)
      return thread.state.sequence
    },

    head({ key, ids }) {
      const { state, log } = threads.get(joinKey(key)) ?? UNUSED
      return { state, found: ids.filter((id) => log.ids.has(id)).map((id) => [id, log.ids.get(id)!]) }
    },

    read(request) {
      const { state, log } = threads.get(joinKey(request.key)) ?? UNUSED
      return { state, frames: selectFrames(log.frames, request) }
    },

    stage({ stage, after, frames }) {
      const log = stages.get(stage) ?? new FrameLog()
      stages.set(stage, log)
      if (log.length === after) log.add(frames)
    },

    swap({ key, condition, state, stage = '' }) {
      const name = joinKey(key)
      const existing = threads.get(name)
      if (!satisfies((existing ?? UNUSED).state, condition)) return false
      const log = stages.get(stage) ?? new FrameLog()
      if (log.length !== state.sequence) throw new StoreUnavailableError('The staged events are gone. Replace again.')
      Object.assign(existing ?? create(name, key), { state, log })
      stages.delete(stage)
      watchers.wake(name)
      return true
    },

    // No writer can die and leave this store behind, so every stage ends here or in a swap.
    discard({ stage }) {
      stages.delete(stage)
    },

    list(request) {
      const prefix = joinedPrefix(request)
      const after = request.after && joinKey(request.after)
      const entries: { key: ThreadKey; state: ThreadState }[] = []
      for (const [name, { key, state }] of inKeyOrder.entries(after ?? prefix)) {
        if (!name.startsWith(prefix)) break
        if (name !== after && entries.push({ key, state }) === request.limit) return { entries, next: key }
      }
      return { entries }
    },

    watch: (key, wake) => watchers.add(joinKey(key), wake),
  }
}

import {
  digestOfKey,
  fullStateAfter,
  hasMovedInTime,
  joinedPrefix,
  joinKey,
  lastOf,
  purgedThread,
  type SessionStore,
  satisfies,
  selectFrames,
  stageGone,
  stageIsOvertaken,
  type ThreadEntry,
  type ThreadKey,
  UNUSED_THREAD,
  Watchers,
} from '@journal/core/store'
import { ChangeLog } from './change-log.js'
import { FrameLog } from './frame-log.js'
import { orderedMap } from './ordered-map.js'
import type { StoredThread } from './stored-thread.js'
import { TimeIndex } from './time-index.js'

/**
 * Gives a store that lives as long as the process, and keeps every rule but durability. Several journals may share one,
 * which lets a test play several processes. Closing a journal leaves the data in place.
 *
 * Events are held as JSON text, packed like any store's, and nothing is evicted. An append costs the size of its batch,
 * and a read finds its start by binary search.
 * @example
 * import { Journal, memoryStore } from '@journal/memory'
 *
 * const store = memoryStore()
 * const key = { sessionId: 's1', threadId: 'main' }
 * await new Journal(store).thread(key).append([{ type: 'NOTE', text: 'hello' }])
 * console.log(await new Journal(store).thread(key).head()) // { generation: 1, sequenceNumber: 1 }
 */
export function memoryStore(): SessionStore {
  const threads = new Map<string, StoredThread>()
  const inKeyOrder = orderedMap<string, StoredThread>()
  const stages = new Map<string, { thread: string; generation: number; log: FrameLog }>()
  const purgedGenerations = new Map<number, number>()
  const byTime = new TimeIndex()
  const changes = new ChangeLog()
  const watchers = new Watchers()

  /** One that is not stored yet is made afresh, and kept only by `keep`. */
  function threadAt(key: ThreadKey, name = joinKey(key)): StoredThread {
    const stored = threads.get(name)
    if (stored) return stored
    const generation = purgedGenerations.size > 0 ? purgedGenerations.get(digestOfKey(key)) : undefined
    const state = generation ? purgedThread(generation) : UNUSED_THREAD
    return { key, state, log: new FrameLog(), times: undefined, change: 0 }
  }

  function keep(name: string, thread: StoredThread): void {
    threads.set(name, thread)
    inKeyOrder.set(name, thread)
  }

  return {
    append(request) {
      const name = joinKey(request.key)
      const thread = threadAt(request.key, name)
      const { state, log, times } = thread
      if (!satisfies(state, request.condition) || log.holdsAnyId(request.frames)) return undefined
      if (state.revision === 0) keep(name, thread)
      log.add(request.frames)
      thread.state = fullStateAfter(state, request)
      const { last, time } = request
      if (!times) byTime.move(thread, { active: last?.time ?? time, created: time })
      else if (last && hasMovedInTime(times.active, last.time)) byTime.move(thread, { ...times, active: last.time })
      if (request.frames.length > 0) changes.add(thread)
      watchers.wake(name, thread.state.sequence)
      return thread.state.sequence
    },

    head({ key, ids }) {
      const { state, log } = threadAt(key)
      return { state, found: ids.filter((id) => log.ids.has(id)).map((id) => [id, log.ids.get(id)!]) }
    },

    read(request) {
      const { state, log } = threadAt(request.key)
      return { state, frames: selectFrames(log.frames, request) }
    },

    stage({ key, stage, generation, after, frames }) {
      if (stageIsOvertaken(threadAt(key).state, generation)) return
      const log = stages.get(stage)?.log ?? new FrameLog()
      stages.set(stage, { thread: joinKey(key), generation, log })
      if (log.length === after) log.add(frames)
    },

    swap({ key, condition, state, stage = '', last, createdAt: created = state.updatedAt }) {
      const name = joinKey(key)
      const thread = threadAt(key, name)
      if (!satisfies(thread.state, condition)) return false
      const log = stages.get(stage)?.log ?? new FrameLog()
      if (log.length !== state.sequence) throw stageGone()
      keep(name, Object.assign(thread, { state: last ? { ...state, last } : state, log }))
      for (const [other, staged] of stages) {
        if (staged.thread === name && staged.generation <= state.generation) stages.delete(other)
      }
      byTime.move(thread, state.live ? { active: last?.time ?? created, created } : undefined)
      changes.add(thread)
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
      const entries: ThreadEntry[] = []
      for (const [name, { key, state }] of inKeyOrder.entries(after ?? prefix)) {
        if (!name.startsWith(prefix)) break
        if (name !== after && entries.push({ key, state }) === request.limit) return { entries, next: key }
      }
      return { entries }
    },

    watch: (key, wake) => watchers.add(joinKey(key), wake),

    repack(request) {
      const thread = threadAt(request.key)
      const { state, log } = thread
      if (state.generation !== request.generation || !log.repack(request)) return false
      thread.state = { ...state, packed: Math.max(state.packed ?? 0, lastOf(request.lastFrame)) }
      return true
    },

    listByTime: (request) => byTime.list(request),

    listChanges: (request) => changes.list(request),

    purgeTombstone({ key, condition }) {
      const name = joinKey(key)
      const thread = threads.get(name)
      if (!thread || thread.state.live || !satisfies(thread.state, condition)) return false
      const digest = digestOfKey(key)
      purgedGenerations.set(digest, Math.max(purgedGenerations.get(digest) ?? 0, thread.state.generation))
      threads.delete(name)
      inKeyOrder.delete(name)
      changes.remove(thread)
      return true
    },
  }
}

import type { Frame, OpenStore } from '@journal/core/store'
import { Cleanup } from './cleanup/cleanup.js'
import { Connection, type Settings, type Source } from './connection/connection.js'
import { setUp, tuneForLargeCommits } from './connection/set-up.js'
import { unlessDamaged } from './failures.js'
import { VERSION } from './format/migrations.js'
import { groupCommit, LARGE_WEIGHT, REMOVAL_WEIGHT, weigh } from './threads/group-commit.js'
import { packsOf } from './threads/packs.js'
import { Threads } from './threads/threads.js'
import { Poller } from './wake-ups/poller.js'

export const OPTIONAL_CALLS = ['watch', 'repack', 'listByTime', 'listChanges', 'purgeTombstone'] as const

type SqliteStore = OpenStore<(typeof OPTIONAL_CALLS)[number]>

export async function openStore(source: Source, settings: Settings, timeoutMs: number): Promise<SqliteStore> {
  const connection = new Connection(source, settings)
  try {
    return serve(connection, settings, await setUp(connection, settings, timeoutMs), timeoutMs / 2)
  } catch (error) {
    await connection.close()
    throw error
  }
}

function serve(connection: Connection, settings: Settings, version: number, closingMs: number): SqliteStore {
  let threads = new Threads(connection, settings.prefix, version)
  const poller = new Poller(connection, threads.changes)
  const cleanup = settings.readOnly ? undefined : new Cleanup(connection, threads, settings.warn)
  const write = groupCommit(connection, {
    around(applyAll) {
      threads.beginWrite()
      return poller.passOver(applyAll)
    },
    onFailure: () => poller.loseTrack(),
  })
  let hasLargeCommits = false

  function read<Result>(work: () => Result, timeoutMs: number): Promise<Result> {
    return connection.read(() => {
      if (threads.isFirstFormat && threads.meta.version() > 1)
        threads = new Threads(connection, settings.prefix, VERSION)
      if (!threads.isFirstFormat) threads.meta.beginRead()
      return work()
    }, timeoutMs)
  }

  function add<Result>(frames: readonly Frame[], apply: () => Result | Error, timeoutMs: number): Promise<Result> {
    const weight = weigh(frames)
    if (weight > LARGE_WEIGHT && !hasLargeCommits) {
      hasLargeCommits = true
      tuneForLargeCommits(connection)
    }
    return write(apply, weight, timeoutMs)
  }

  async function remove<Result>(apply: () => Result | Error, timeoutMs: number): Promise<Result> {
    const result = await write(apply, REMOVAL_WEIGHT, timeoutMs)
    if (result !== false) cleanup?.afterRemoval()
    return result
  }

  return {
    // Each wakes before it resolves, so that the journal which made it can tell the wake-up from news.
    async append(request, timeoutMs) {
      const sequence = await add(request.frames, () => threads.append(request), timeoutMs)
      if (sequence !== undefined) poller.wake(request.key, sequence)
      return sequence
    },
    async swap(request, timeoutMs) {
      const isSwapped = await remove(() => threads.swap(request), timeoutMs)
      if (isSwapped) poller.wake(request.key)
      return isSwapped
    },
    stage: (request, timeoutMs) => add(request.frames, () => threads.stage(request), timeoutMs),
    discard: (request, timeoutMs) => remove(() => threads.stages.discard(request), timeoutMs),
    purgeTombstone: (request, timeoutMs) => remove(() => threads.purgeTombstone(request), timeoutMs),
    repack(request, timeoutMs) {
      const packs = packsOf(request)
      return write(() => threads.repack(request, packs), REMOVAL_WEIGHT, timeoutMs)
    },
    head: (request, timeoutMs) => read(() => threads.head(request), timeoutMs),
    read: (request, timeoutMs) => read(() => threads.read(request), timeoutMs),
    list: (request, timeoutMs) => read(() => threads.byKey.list(request), timeoutMs),
    listByTime: (request, timeoutMs) => read(() => threads.byTime.list(request), timeoutMs),
    listChanges(request, timeoutMs) {
      const list = () => (threads.isFirstFormat ? undefined : threads.changes.list(request))
      return read(() => unlessDamaged(list, () => undefined), timeoutMs)
    },
    watch: (key, wake) => (threads.isFirstFormat ? undefined : poller.watch(key, wake)),
    async close() {
      poller.stop()
      await cleanup?.close(closingMs)
      await connection.close()
    },
  }
}

import { allOver, severalAtOnce } from '../async/several-at-once.js'
import type { Engine } from '../engine/engine.js'
import { entriesOf, MAX_PAGE } from '../listing/listing.js'
import type { ListRequest, ThreadKey } from '../store/session-store.js'
import { joinKey } from '../store/thread-state.js'
import { addressOf, hasSource, SESSION_RECORD } from '../values/address.js'
import { DELETES_AT_ONCE, deleteThread } from './delete.js'

type Filter = Omit<ListRequest, 'liveOnly' | 'after' | 'limit'>

/** Deletes each thread that the filter lists and `includes` takes, atomically. It can be run again after a failure. */
export async function deleteMany(
  engine: Engine,
  filter: Filter,
  includes: (key: ThreadKey) => boolean,
  signal?: AbortSignal,
): Promise<void> {
  const endedSessions: ThreadKey[] = []
  const remove = async (key: ThreadKey, seal = hasSource(key)) => {
    engine.assertOpen()
    signal?.throwIfAborted()
    const onEndsSession = () => endedSessions.push({ ...key, threadId: SESSION_RECORD })
    return deleteThread(engine, addressOf(key), { onEndsSession }, seal)
  }
  // A listing would miss a thread whose first write is still pending. Deleting these now keeps the order of the calls.
  const pending = engine.beingWritten().filter(({ key }) => includes(key))
  await allOver(pending.map(({ key }) => remove(key)))
  const done = new Set(pending.map(({ name }) => name))
  // Tombstones are visited too: one may name derived threads that an interrupted delete left behind.
  for await (const entries of entriesOf(engine.backend, { ...filter, liveOnly: false, limit: MAX_PAGE }, signal)) {
    const keys = entries.map(({ key }) => key).filter((key) => includes(key) && !done.has(joinKey(key)))
    await severalAtOnce(keys, remove, DELETES_AT_ONCE)
  }
  await severalAtOnce(endedSessions, (key) => remove(key, true), DELETES_AT_ONCE)
}

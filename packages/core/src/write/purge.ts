import { severalAtOnce } from '../async/several-at-once.js'
import type { Engine } from '../engine/engine.js'
import { assertWritable, headerStartOf, listedHeader } from '../format/header.js'
import { entriesOf, MAX_PAGE } from '../listing/listing.js'
import type { ThreadEntry } from '../store/session-store.js'
import { addressOf, hasSource } from '../values/address.js'
import { checkInteger, checkOptions } from '../values/arguments.js'
import { DELETES_AT_ONCE, deleteDerived } from './delete.js'

export interface PurgeOptions {
  /** Only tombstones of deletes that are at least this old. */
  olderThanMs: number
  signal?: AbortSignal | undefined
}

export interface PurgeResult {
  /** How many tombstones were removed. */
  purged: number
  /** How many that are old enough remain, with their names, because the store cannot purge. */
  remaining: number
}

export async function purge(engine: Engine, options: PurgeOptions): Promise<PurgeResult> {
  const { olderThanMs, signal } = checkOptions(options, ['olderThanMs', 'signal'])
  const until = Date.now() - checkInteger(olderThanMs, 'olderThanMs', 0)
  const { backend } = engine
  const { store } = backend
  const result = { purged: 0, remaining: 0 }

  async function remove({ key, state }: ThreadEntry): Promise<void> {
    engine.assertOpen()
    const header = listedHeader(state)
    // A derived thread that its owner has deleted may start again, for as long as its source lives.
    if (!header || (hasSource(key) && !header.sealed)) return
    if (!store.purgeTombstone) {
      result.remaining++
      return
    }
    assertWritable(state)
    const address = addressOf(key)
    // The tombstone is the only record of what an interrupted delete left behind.
    await deleteDerived(engine, address, header.derived ?? [])
    const { generation, revision } = state
    const request = { key, condition: { generation, revision, headerStart: headerStartOf(state) } }
    if (await backend.retry((timeoutMs) => store.purgeTombstone!(request, timeoutMs), { signal })) result.purged++
    backend.recent.forget(address.name)
  }

  for await (const entries of entriesOf(backend, { liveOnly: false, limit: MAX_PAGE }, signal)) {
    const due = entries.filter(({ state }) => !state.live && state.updatedAt <= until)
    await severalAtOnce(due, remove, DELETES_AT_ONCE)
  }
  return result
}

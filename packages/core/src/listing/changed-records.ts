import type { Journal } from '../api/journal.js'
import { isWithin, storedNamespace } from '../values/address.js'
import { type MovedPage, movedSince } from './moved.js'
import { recordOf, type ThreadRecord } from './record.js'
import { timeOf } from './time-order.js'

export interface ChangedRecords extends Omit<MovedPage, 'entries'> {
  /** `activeAt` is the time of the last event, or of the creation while there is none. */
  readonly records: readonly (ThreadRecord & { activeAt: number })[]
}

/** `movedSince` as the records of a namespace and of those inside it. Without a token it lists them all. */
export async function* recordsChangedSince(
  journal: Journal<any>,
  names: readonly string[],
  token: string | undefined,
  signal?: AbortSignal,
): AsyncGenerator<ChangedRecords> {
  const namespace = storedNamespace(names)
  for await (const { entries, ...page } of movedSince(journal.scope.engine.backend, namespace, token, signal)) {
    const own = entries.filter(({ key }) => isWithin(key.namespace, namespace))
    yield { ...page, records: own.map((entry) => ({ ...recordOf(entry), activeAt: timeOf(entry.state, 'active') })) }
  }
}

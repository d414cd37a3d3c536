import type { Maintenance, ThreadRecord } from '@journal/core'
import { severalAtOnce } from '@journal/core/layer'
import { Failure, hasCode } from './failure.js'
import { keyLabel, type NamedKey, namedKey } from './keys.js'

export const ATTEMPTS = 5

/** A namespace with all that is inside it, or only one session or thread of it. */
export interface Scope {
  namespaces: readonly string[]
  sessionId?: string | undefined
  threadId?: string | undefined
}

/** Fails if the scope names something that is not there, so that a mistyped name does not pass for success. */
export async function* recordsIn(maintenance: Maintenance, scope: Scope, signal?: AbortSignal) {
  const { namespaces, sessionId, threadId } = scope
  if (sessionId !== undefined && threadId !== undefined) {
    yield await existingRecord(maintenance, namedKey(namespaces, sessionId, threadId))
    return
  }
  const isOfSession = (key: NamedKey) => key.sessionId === sessionId && key.namespaces.length === namespaces.length
  let isEmpty = true
  for await (const record of maintenance.list({ namespace: namespaces, signal })) {
    if (sessionId !== undefined && !isOfSession(record)) continue
    isEmpty = false
    yield record
  }
  if (isEmpty && sessionId !== undefined) throw noSession(sessionId)
  if (isEmpty && namespaces.length > 0) {
    throw missing(`namespace ${namespaces.join(' > ')}`)
  }
}

async function existingRecord(maintenance: Maintenance, key: NamedKey): Promise<ThreadRecord> {
  const record = await maintenance.inspect(key)
  if (record) return record
  throw missing(`thread ${keyLabel(key)}`)
}

export async function liveRecord(maintenance: Maintenance, key: NamedKey): Promise<ThreadRecord> {
  const record = await existingRecord(maintenance, key)
  if (record.live) return record
  throw new Failure('NOT_FOUND', `The thread ${keyLabel(key)} was deleted.`)
}

export function noSession(sessionId: string): Failure {
  return missing(`session ${sessionId}`)
}

function missing(what: string): Failure {
  return new Failure('NOT_FOUND', `There is no ${what}. "journal ls STORE --all" lists what there is.`)
}

/**
 * Visits several records at a time. A thread that is replaced or deleted under its visit is visited again. After a
 * failure no visit starts, and those under way finish first.
 */
export async function visitAll(
  maintenance: Maintenance,
  records: AsyncGenerator<ThreadRecord>,
  visit: (record: ThreadRecord) => Promise<void>,
): Promise<void> {
  async function visitLatest(record: ThreadRecord, attempt = 1): Promise<void> {
    try {
      await visit(record)
    } catch (error) {
      if (attempt === ATTEMPTS || !hasCode(error, 'JOURNAL_REPLACED', 'THREAD_DELETED')) throw error
      await visitLatest(await existingRecord(maintenance, record), attempt + 1)
    }
  }
  await severalAtOnce(records, visitLatest)
}

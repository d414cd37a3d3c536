import { Journal } from '@journal/core'
import type { SessionStore } from '@journal/core/store'
import { hasCode } from '../failure.js'
import type { Location } from './location.js'

/** What an application stored under limits of its own must still be copied and repaired. An import checks its file. */
const WIDEST_LIMITS = {
  maxEventBytes: Number.MAX_SAFE_INTEGER,
  maxAppendBytes: Number.MAX_SAFE_INTEGER,
  maxDepth: 1000,
}

/** Opens a store for as long as `work` runs. Writing creates one, so a command that must not looks with `'read'` first. */
export async function withJournal<Result>(
  location: Location,
  access: 'read' | 'write',
  work: (journal: Journal, store: SessionStore) => Promise<Result>,
): Promise<Result> {
  const store = await location.open(access === 'read')
  const journal = new Journal(store, { limits: WIDEST_LIMITS })
  try {
    await journal.ready().catch((error) => {
      const isUnmigrated = location.migrate && hasCode(error, 'SCHEMA_MISMATCH') && error.message.includes('migrate')
      const advice = isUnmigrated ? ' "journal migrate STORE" does that.' : ''
      throw Object.assign(error, { message: `${location.label}: ${error.message}${advice}` })
    })
    return await work(journal, store)
  } finally {
    await journal.close()
  }
}

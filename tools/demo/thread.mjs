import { Journal, sqliteStore } from '@journal/sqlite'

export const THREAD = { sessionId: 'demo', threadId: 'main' }

export function openThread(path) {
  const journal = new Journal(sqliteStore(path))
  return { journal, thread: journal.thread(THREAD) }
}

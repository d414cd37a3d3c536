import { Journal, sqliteStore } from '@journal/sqlite'

export function openThread(path) {
  const journal = new Journal(sqliteStore(path))
  return { journal, thread: journal.thread({ sessionId: 'demo', threadId: 'main' }) }
}

import { createStorage, openJournal } from '@journal/stores'
import { onTestFinished } from 'vitest'
import { Load } from '../src/load.mjs'

export const MAIN = { sessionId: 'session', threadId: 'main' }

export async function storageForTest(kind, options = {}) {
  const storage = await createStorage(kind, options)
  onTestFinished(storage.dispose)
  return storage
}

export async function journalForTest(location, options = {}) {
  const journal = await openJournal(location, options)
  onTestFinished(() => journal.close())
  await journal.ready()
  return journal
}

export function loadForTest(location, options = {}) {
  const load = new Load(location, options)
  onTestFinished(() => load.close())
  return load
}

import { execFileSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { openThread, THREAD } from './thread.mjs'

const CLI = new URL('node_modules/@journal/cli/', import.meta.url)
const { bin } = createRequire(CLI)('./package.json')

/** A foreign record's fields may clash with the journal's own, so it goes under one key. */
export function eventsOf(records) {
  return records.map((payload, index) => ({ type: 'RECORD', eventId: `record-${index + 1}`, payload }))
}

/** Has `journal import` read the file into a scratch database. If it refuses, it says why, and the error has its `status`. */
export async function readTranscript(path, database) {
  const args = [
    'import',
    `sqlite:${pathToFileURL(database).href.slice('file:'.length)}`,
    THREAD.sessionId,
    THREAD.threadId,
    path,
    '--records',
  ]
  execFileSync(process.execPath, [fileURLToPath(new URL(bin.journal, CLI)), ...args], {
    stdio: ['inherit', 'ignore', 'inherit'],
  })
  const { journal, thread } = openThread(database)
  try {
    return (await thread.read().toArray()).events.map(({ type, eventId, payload, source }) => ({
      type,
      eventId,
      payload,
      source,
    }))
  } finally {
    await journal.close()
  }
}

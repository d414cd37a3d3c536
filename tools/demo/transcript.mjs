// The `journal import` command's own reader, which its package does not export.
import { EventFile } from '../../packages/cli/dist/import/event-file.js'
import { LineFile } from '../../packages/cli/dist/import/lines.js'

/** A foreign record's fields may clash with the journal's own, so it goes under one key. */
export function eventsOf(records) {
  return records.map((payload, index) => ({ type: 'RECORD', eventId: `record-${index + 1}`, payload }))
}

export async function readTranscript(path) {
  const lines = await LineFile.open(path)
  try {
    const file = await EventFile.check(lines, { asRecords: true })
    const all = []
    for await (const { events } of file.batches()) all.push(events)
    return all.flat()
  } finally {
    await lines.close()
  }
}

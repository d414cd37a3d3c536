import { readFile } from 'node:fs/promises'
import { localPublisher } from '@journal/sqlite'

export class InputError extends Error {}

/** A foreign record's fields may clash with the journal's own, so it goes under one key. */
function eventOf(payload, index) {
  return { type: 'RECORD', eventId: `record-${index + 1}`, payload }
}

export function eventsOf(records) {
  return records.map(eventOf)
}

export async function readTranscript(path) {
  const events = []
  const validator = localPublisher()
  for (const [index, line] of (await readText(path)).split(/\r\n?|\n/).entries()) {
    if (line.trim() === '') continue
    try {
      events.push(eventOf(JSON.parse(line), events.length))
      await validator.publish(events.at(-1))
    } catch (error) {
      const problem = error instanceof SyntaxError ? 'is not one whole JSON value' : 'cannot be stored'
      throw new InputError(`Line ${index + 1} of ${path} ${problem}: ${error.message}`)
    }
  }
  if (events.length === 0) throw new InputError(`${path} has no records. It needs one JSON value a line.`)
  return events
}

async function readText(path) {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path))
  } catch (error) {
    throw new InputError(
      error.code === 'ERR_ENCODING_INVALID_ENCODED_DATA'
        ? `${path} is not UTF-8 text. Save it as UTF-8, then try again.`
        : `Cannot read ${path}: ${error.message}`,
    )
  }
}

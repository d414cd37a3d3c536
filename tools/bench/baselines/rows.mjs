import { randomUUID } from 'node:crypto'

/** What every baseline stores for an event, beside its thread, sequence number and time. */
export function toRow(event) {
  if (event.eventId === undefined) return { id: randomUUID(), body: JSON.stringify(event) }
  return { id: event.eventId, body: JSON.stringify({ ...event, eventId: undefined }) }
}

export function toEvent(sequence, id, body) {
  const event = JSON.parse(body)
  event.eventId = id
  event.sequence = sequence
  return event
}

/** For the baselines that have no columns: one line of JSON an event. */
export function toLines(rows, head) {
  const at = Date.now()
  return rows.map(({ id, body }, index) => `[${head + index + 1},${JSON.stringify(id)},${at},${body}]\n`).join('')
}

export function fromLines(text) {
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => {
      const [sequence, eventId, , event] = JSON.parse(line)
      event.eventId = eventId
      event.sequence = sequence
      return event
    })
}

/** For the baselines that have no unique index. */
export function claimIds(ids, rows) {
  if (rows.some(({ id }) => ids.has(id))) throw new Error('An event id is already in the thread.')
  for (const { id } of rows) ids.add(id)
}

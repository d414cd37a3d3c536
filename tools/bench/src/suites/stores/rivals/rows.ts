// What the hand-written rivals store for an event, beside its thread and its time.
import { randomUUID } from 'node:crypto'
import type { Event } from '../log.js'

export type Row = [sequence: number, id: string, body: string]

export function toRow(event: Event): { id: string; body: string } {
  if (event.eventId === undefined) return { id: randomUUID(), body: JSON.stringify(event) }
  return { id: event.eventId, body: JSON.stringify({ ...event, eventId: undefined }) }
}

export function stamped(event: Event & { sequence?: number }, sequence: number, id: string): Event {
  event.eventId = id
  event.sequence = sequence
  return event
}

import { type Cursor, type Thread, ThreadJournalReplacedError } from '@journal/core'
import { Map as Table } from 'immutable'
import { ignoring } from '../errors.js'
import { Mailroom } from '../messages/mailroom.js'
import { tallyKey } from '../usage/tally.js'
import type { State } from './state.js'

/** The state after one event. */
export interface View {
  readonly state: State
  readonly cursor: Cursor
  readonly eventId: string | undefined
}

// A release that changes the rows uses another name, and folds afresh.
const NAME = 'workflow.snapshot.1'

export function rowCount({ participants, mailroom, rateCards, tallies }: State): number {
  return participants.size + mailroom.size + rateCards.size + tallies.size
}

/** One event a row, so that no size of state meets the limit on an event. */
export async function saveSnapshot(thread: Thread<any>, { state, cursor, eventId }: View): Promise<void> {
  const snapshots = await thread.derived(NAME)
  const rows = (type: string, values: Iterable<unknown>) => Array.from(values, (row) => ({ type, row }))
  await snapshots?.replace(
    [
      ...rows('HEAD', [{ cursor, eventId, started: state.started }]),
      ...rows('PARTICIPANT', state.participants.values()),
      ...rows('MESSAGE', state.mailroom.all()),
      ...rows('RATE_CARD', state.rateCards.values()),
      ...rows('TALLY', state.tallies.values()),
    ],
    { expected: await snapshots.head() },
  )
}

export async function loadSnapshot(thread: Thread<any>): Promise<View | undefined> {
  const snapshots = await thread.derived(NAME)
  if (!snapshots) return undefined
  const read = await snapshots.read().toArray().catch(ignoring(ThreadJournalReplacedError))
  if (!read) return loadSnapshot(thread)
  const rows = (type: string) => read.events.filter((event) => event.type === type).map(({ row }) => row)
  const table = (type: string, keyOf: (row: any) => string) =>
    Table<string, any>(rows(type).map((row) => [keyOf(row), row]))
  const [head] = rows('HEAD')
  if (!head) return undefined
  const state: State = {
    started: head.started,
    participants: table('PARTICIPANT', (row) => row.participantId),
    mailroom: Mailroom.of(rows('MESSAGE')),
    rateCards: table('RATE_CARD', (row) => row.meter),
    tallies: table('TALLY', (row) => tallyKey(row.participantId, row.meter)),
  }
  return { state, cursor: head.cursor, eventId: head.eventId }
}

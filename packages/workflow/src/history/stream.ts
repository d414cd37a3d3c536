import type { Cursor, Envelope } from '@journal/core'
import { cursorAfter, extended, withoutServerOnly } from '@journal/core/layer'
import type { Step, Stored } from '../events.js'
import type { State } from '../log/state.js'
import type { View } from '../log/view.js'
import { participantOf } from '../scope.js'
import { Cursors } from './cursors.js'
import { partiesTo, type Span } from './spans.js'

type Disclosed<Event> = Event extends { serverOnly: infer Private }
  ? Omit<Event, 'serverOnly'> & { serverOnly?: Private }
  : Event

/** `serverOnly` is there only if it was asked for and allowed. */
export type WorkflowEvent = Disclosed<Step> & Envelope & { position: number; cursor: string }

/** The whole workflow, or what one participant did, was sent and inherited. */
export class Stream {
  readonly cursors: Cursors
  /** Nothing of the stream lies at or before this. */
  readonly start: Cursor
  /** For each participant in the lineage, the last position that counts. */
  readonly #bounds: Map<string, number> | undefined

  constructor({ state, cursor }: View, participantId: string | undefined) {
    this.cursors = Cursors.of(state, participantId)
    this.#bounds = participantId === undefined ? undefined : boundsOf(state, participantId)
    const root = this.#bounds && participantOf(state, [...this.#bounds.keys()].at(-1)!)
    this.start = { generation: cursor.generation, sequenceNumber: root ? root.joinedAt - 1 : 0 }
  }

  includes(event: Stored): boolean {
    const bounds = this.#bounds
    if (!bounds) return true
    return partiesTo(event).some((party) => event.threadSequenceNumber <= (bounds.get(party) ?? 0))
  }

  /** The stretches of the view that hold all of the stream's events after a position, in order and apart. */
  spansAfter({ state, cursor }: View, position: number): Span[] {
    const all = this.#bounds
      ? [...this.#bounds].flatMap(([party, bound]) =>
          state.spans.get(party)!.map(([first, last]): Span => [first, Math.min(last, bound)]),
        )
      : [[1, cursor.sequenceNumber] as const]
    const spans: Span[] = []
    for (const [first, last] of all.sort((a, b) => a[0] - b[0])) {
      const from = Math.max(first, (spans.at(-1)?.[1] ?? 0) + 1)
      if (from <= last && last > position) spans.push([from, last])
    }
    return spans
  }

  show(event: Stored, includePrivate = false): WorkflowEvent {
    const cursor = this.cursors.format(cursorAfter(event))
    const shown = includePrivate ? event : withoutServerOnly(event)
    return extended(shown, { position: event.threadSequenceNumber, cursor }) as WorkflowEvent
  }
}

function boundsOf(state: State, participantId: string): Map<string, number> {
  let bound = Number.POSITIVE_INFINITY
  const bounds = new Map([[participantId, bound]])
  for (let source = participantOf(state, participantId).forkedFrom; source; ) {
    bound = Math.min(bound, source.position)
    bounds.set(source.participantId, bound)
    source = participantOf(state, source.participantId).forkedFrom
  }
  return bounds
}

import { isDeepStrictEqual } from 'node:util'
import type { Cursor } from '@journal/core'
import type { Step, Stored } from '../events.js'
import type { Found } from './lookup.js'
import type { View } from './snapshot.js'
import { fold, type State } from './state.js'

/** Decides one step. It has no other effect, since it runs again after a lost race. It throws to refuse. */
export type Decide<Result> = (draft: Draft) => Result

export type Lookups = Map<Step, PromiseSettledResult<Found>>

const asJson = (value: unknown) => JSON.parse(JSON.stringify(value))

/** The next commit: steps decided one after another, each on the state that those before it leave. */
export class Draft {
  readonly now: number
  /** They get the rest of their envelope when they commit. */
  readonly events: Stored[] = []
  /** Events that `find` took to be absent, without knowing. */
  readonly assumedAbsent = new Set<Step>()
  state: State
  readonly #base: Cursor
  readonly #lookups: Lookups
  readonly #byId = new Map<string, { step: Step; stored: Stored }>()

  constructor({ state, cursor }: View, now: number, lookups: Lookups) {
    this.state = state
    this.now = now
    this.#base = cursor
    this.#lookups = lookups
  }

  get head(): Cursor {
    return { generation: this.#base.generation, sequenceNumber: this.#base.sequenceNumber + this.events.length }
  }

  add<Added extends Step>(step: Added): Stored<Added['type']> {
    const { generation, sequenceNumber } = this.head
    const stored = { ...step, threadGeneration: generation, threadSequenceNumber: sequenceNumber + 1 } as Stored
    this.state = fold(this.state, stored)
    this.events.push(stored)
    if (step.eventId !== undefined) this.#byId.set(step.eventId, { step, stored })
    return stored as Stored<Added['type']>
  }

  /** What holds this event's id. Pass the same object each time that the step is decided. */
  find<Sought extends Step>(step: Sought): Found<Sought['type']> {
    const lookup = this.#lookups.get(step)
    if (!lookup) this.assumedAbsent.add(step)
    else if (lookup.status === 'rejected') throw lookup.reason
    const planned = this.#byId.get(step.eventId!)
    const found = planned ? isDeepStrictEqual(asJson(planned.step), asJson(step)) && planned.stored : lookup?.value
    return (found === false ? 'other' : found) as Found<Sought['type']>
  }

  /** A step that is refused leaves nothing behind. */
  attempt(decide: Decide<unknown>): PromiseSettledResult<unknown> {
    const { state } = this
    const { length } = this.events
    try {
      return { status: 'fulfilled', value: decide(this) }
    } catch (reason) {
      this.state = state
      for (const { eventId } of this.events.splice(length)) this.#byId.delete(eventId)
      return { status: 'rejected', reason }
    }
  }
}

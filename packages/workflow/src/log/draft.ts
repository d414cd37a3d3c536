import type { Cursor } from '@journal/core'
import { equalJson, withoutEnvelope } from '@journal/core/layer'
import type { Step, Stored } from '../events.js'
import type { Lookups } from './lookup.js'
import { fold, type State } from './state.js'
import type { View } from './view.js'

/** Decides one step. It has no other effect, since it runs again after a lost race. It throws to refuse. */
export type Decide<Result> = (draft: Draft) => Result

const contentOf = (event: Step) => JSON.parse(JSON.stringify(withoutEnvelope(event)))

/** The next commit: steps decided one after another, each on the state that those before it leave. */
export class Draft {
  readonly now: number
  /** They get the rest of their envelope when they commit. */
  readonly events: Stored[] = []
  /** Ids that were taken to be free, without knowing. */
  readonly assumedFree = new Set<string>()
  state: State
  readonly #base: Cursor
  readonly #lookups: Lookups
  readonly #byId = new Map<string, Stored>()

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
    if (step.eventId !== undefined) this.#byId.set(step.eventId, stored)
    return stored as Stored<Added['type']>
  }

  /** Whether its commit would fail if any id that was taken to be free is not. */
  get provesAssumptions(): boolean {
    return [...this.assumedFree].every((eventId) => this.#byId.has(eventId))
  }

  holderOf(eventId: string): Stored | undefined {
    const lookup = this.#lookups.get(eventId)
    if (!lookup) this.assumedFree.add(eventId)
    else if (lookup.status === 'rejected') throw lookup.reason
    return this.#byId.get(eventId) ?? lookup?.value
  }

  /** The equal event that holds the step's id; `'other'` if a different one does; `undefined` if the id is free. */
  find<Sought extends Step>(step: Sought): Stored<Sought['type']> | 'other' | undefined {
    const holder = this.holderOf(step.eventId!)
    return holder && (equalJson(contentOf(holder), contentOf(step)) ? (holder as Stored<Sought['type']>) : 'other')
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

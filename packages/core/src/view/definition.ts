import { InvalidArgumentError } from '../errors.js'
import { checkFunction, checkInteger, checkOptions } from '../values/arguments.js'
import type { AnyEvent, BaseEvent, Committed } from '../values/event-types.js'
import { checkDerivedName } from '../write/derived.js'

export type Row = readonly [key: string, value: any]

/** A state as plain JSON. Rows are written when they change, and the head with every save, so keep that small. */
export interface SavedState {
  head?: unknown
  rows?: Iterable<Row>
}

export interface StoredState {
  head: any
  /** In the order in which `save` gave them. */
  rows: ReadonlyMap<string, any>
  /**
   * Present if these are only the last rows. The state calls it whenever it looks for a row that it does not hold, with
   * the key if it knows it. If there may be such a row, the state is dropped and a whole one is loaded.
   */
  lacks?: ((key?: string) => void) | undefined
}

export interface ViewDefinition<State, Event extends BaseEvent = AnyEvent> {
  /** Tells this view's snapshot from the thread's others. It takes at most 200 bytes. */
  name: string
  /** A whole number. Raise it by one whenever `reduce`, `save` or `load` changes its meaning. */
  version: number
  /** Gives the state of an empty thread. */
  initial: () => State
  /** Gives the next state, synchronously. It may change the state in place. */
  reduce: (state: State, event: Committed<Event>) => State
  /**
   * Gives `{ head, rows }` as plain JSON. Rows are pairs of a key and a value, and are written only when they change. A
   * save is smallest when new rows come last. The head is written every time, so keep it small.
   */
  save: (state: State) => SavedState
  /** Gives the state back from what `save` gave. */
  load: (stored: StoredState) => State
  /**
   * Says which rows can be found by key, at the cost of an index entry each. That makes the cost of a `page`
   * independent of the thread's length. `load` may then get only the last rows, and its state must honour `lacks`.
   */
  indexed?: ((key: string) => boolean) | undefined
}

export function checkDefinition<State>(given: ViewDefinition<State, any>): ViewDefinition<State> {
  const known = ['name', 'version', 'initial', 'reduce', 'save', 'load', 'indexed'] as const
  const definition = { ...checkOptions(given, known, 'A view') }
  checkDerivedName(definition.name, 'The name of a view')
  checkInteger(definition.version, 'version', 0)
  for (const name of ['initial', 'reduce', 'save', 'load'] as const) checkFunction(definition[name], name)
  if (definition.indexed !== undefined) checkFunction(definition.indexed, 'indexed')
  return definition
}

export function checkReduced<State>(state: State): State {
  if (!(state instanceof Promise)) return state
  throw new InvalidArgumentError("A view's reduce must be synchronous. Use project for one that waits.")
}

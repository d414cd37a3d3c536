import type { Engine } from '../engine/engine.js'
import type { ViewContext } from './load.js'

/** A journal's values for each thread, view and version. They cannot be a `View`'s, as layers make one for every call. */
export class PerView<Value> {
  readonly #byEngine = new WeakMap<Engine, Map<string, Value>>()

  placeOf({ source, definition }: ViewContext<any>): { values: Map<string, Value>; key: string } {
    const values = this.#byEngine.get(source.engine) ?? new Map<string, Value>()
    this.#byEngine.set(source.engine, values)
    return { values, key: JSON.stringify([source.name, definition.version, definition.name]) }
  }
}

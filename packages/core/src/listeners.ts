import { checkFunction } from './arguments.js'

/** Listeners whose errors are logged, and so reach neither each other nor whoever emits. */
export class Listeners<Value> {
  readonly #listeners = new Set<{ listener: (value: Value) => unknown }>()

  /** Returns the function that removes the listener again. */
  add(listener: (value: Value) => unknown): () => void {
    checkFunction(listener, 'listener')
    const entry = { listener }
    this.#listeners.add(entry)
    return () => void this.#listeners.delete(entry)
  }

  /** Asks for the value once for each listener, so that each can have its own copy. */
  emit(value: () => Value): void {
    for (const { listener } of this.#listeners) {
      try {
        const result = listener(value())
        if (result instanceof Promise) result.catch(report)
      } catch (error) {
        report(error)
      }
    }
  }
}

function report(error: unknown): void {
  console.error('A journal listener threw:', error)
}

/** Wraps a callback, such as an application's logger, so that its failure goes to `onFailure` and to no caller. */
export function harmless<Args extends unknown[]>(
  callback: (...args: Args) => unknown,
  onFailure: (error: unknown) => void,
) {
  return (...args: Args): void => {
    new Promise((resolve) => resolve(callback(...args))).catch(onFailure)
  }
}

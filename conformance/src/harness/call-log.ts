import type { StoreCall } from './intercept.js'
import { show } from './show.js'

const KEPT_CALLS = 10

interface Entry {
  readonly instance: number
  readonly call: StoreCall
  outcome?: { result: unknown } | { error: unknown }
}

/** The latest calls to the stores of one case, for its report. */
export class CallLog {
  readonly #entries: Entry[] = []

  async record(instance: number, call: StoreCall): Promise<unknown> {
    const entry: Entry = { instance, call }
    if (this.#entries.push(entry) > KEPT_CALLS) this.#entries.shift()
    try {
      const result = await call.send()
      entry.outcome = { result }
      return result
    } catch (error) {
      entry.outcome = { error }
      throw error
    }
  }

  clear(): void {
    this.#entries.length = 0
  }

  lines(): string[] {
    return this.#entries.flatMap(({ instance, call, outcome }) => [
      `store${instance}.${call.method}(${show(call.request)})`,
      `  → ${!outcome ? 'no answer yet' : 'error' in outcome ? `threw ${show(outcome.error)}` : show(outcome.result)}`,
    ])
  }
}

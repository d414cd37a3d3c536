import { randomBytes } from 'node:crypto'
import type { Cursor } from '@journal/core'
import type { Basis, ItemEvent } from './events.js'
import type { Tail } from './tail.js'

/** What one run has had before it, and so what its compaction can stand in for. */
export class Knowledge {
  /** The runner reads once for the model, and again just before it compacts. It is the earlier reading that counts. */
  #earlier: Basis | undefined
  #latest: Basis | undefined
  /** The tool calls that had no result at the latest reading. */
  readonly #openCalls = new Map<string, { type: string | undefined; basis: Basis | undefined }>()

  get basis(): Basis | undefined {
    return this.#earlier ?? this.#latest
  }

  read({ head, items }: Tail): void {
    this.#earlier = this.#latest
    this.#latest = basisAt(head)
    this.#openCalls.clear()
    for (const event of items) {
      const { type, callId } = callOf(event)
      if (callId !== undefined && !this.#openCalls.delete(callId))
        this.#openCalls.set(callId, { type, basis: event.basis })
    }
  }

  /** The basis of what the run writes. If that answers an earlier call, this is that call's run, resumed. */
  writing(added: ItemEvent[] = []): Basis | undefined {
    for (const { type, callId } of added.map(callOf)) {
      const call = callId === undefined ? undefined : this.#openCalls.get(callId)
      if (call?.basis && call.type !== type) this.#latest = call.basis
    }
    return this.#latest
  }

  replaced(basis: Basis): void {
    this.#earlier = undefined
    this.#latest = basis
    this.#openCalls.clear()
  }
}

export function basisAt(head: Cursor): Basis {
  return { id: randomBytes(12).toString('base64url'), head }
}

function callOf({ serverOnly }: ItemEvent): { type?: string; callId?: string } {
  return serverOnly.item ?? {}
}

import { CorruptEventError, LimitExceededError, UnknownEventError } from '@journal/core'
import { LRUCache } from 'lru-cache'
import { ignoring } from '../errors.js'
import type { Stored, WorkflowThread } from '../events.js'
import { eventAt } from '../log/lookup.js'
import type { View } from '../log/view.js'

const AHEAD_EVENTS = 256
const MAX_CHARACTERS = 8 * 2 ** 20
const KEPT_MS = 10_000

type Sent = Stored<'MESSAGE_SENT'>

const keyOf = ({ state }: View, messageId: number) => `${state.foldId} ${messageId}`

/**
 * Messages that were read lately. A backlog is packed, and reading one event of it costs a whole frame. So the pending
 * messages that come with it are kept for the next claims.
 */
export class SentMessages {
  readonly #reading = new Map<string, Promise<unknown>>()
  readonly #json = new LRUCache<string, string>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: (json) => json.length,
    ttl: KEPT_MS,
    ttlAutopurge: true,
  })

  /** Gives the caller a copy of its own, or `undefined` if no message has that id. */
  async get(thread: WorkflowThread, view: View, messageId: number): Promise<Sent | undefined> {
    const key = keyOf(view, messageId)
    const { foldId, pending } = view.state
    // Claims that shared a commit are after neighbours, which the first one's read will bring.
    if (!this.#json.has(key)) await this.#reading.get(foldId)?.catch(() => {})
    if (!this.#json.has(key) && pending.get(messageId)) {
      const reading = this.#readFrom(thread, view, messageId).finally(() => this.#reading.delete(foldId))
      this.#reading.set(foldId, reading)
      // A neighbour that cannot be read must not hold this message up.
      await reading.catch(ignoring(CorruptEventError, UnknownEventError, LimitExceededError))
    }
    const json = this.#json.get(key)
    return json ? JSON.parse(json) : eventAt(thread, view.cursor, messageId, 'MESSAGE_SENT')
  }

  /** Takes one batch, whose size in bytes is bounded. */
  async #readFrom(thread: WorkflowThread, view: View, messageId: number): Promise<void> {
    const { cursor, state } = view
    const ahead = state.pending.size > 1 ? AHEAD_EVENTS : 0
    const after = { generation: cursor.generation, sequenceNumber: messageId - 1 }
    for await (const { events } of thread.read({
      after,
      through: Math.min(cursor.sequenceNumber, messageId + ahead),
    })) {
      for (const event of events) {
        const position = event.threadSequenceNumber
        if (state.pending.get(position)) this.#json.set(keyOf(view, position), JSON.stringify(event))
      }
      return
    }
  }
}

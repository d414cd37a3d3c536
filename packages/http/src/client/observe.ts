import {
  type Batch,
  type Committed,
  type Cursor,
  type Delivery,
  InvalidArgumentError,
  type ObserveOptions,
} from '@journal/core'
import { onAbort } from '@journal/core/layer'
import { createParser, type EventSourceMessage } from 'eventsource-parser'
import {
  AGENT_EVENT,
  CAUGHT_UP,
  CURSOR_CONFLICT,
  DELETED,
  EVENT_STREAM,
  FAILED,
  ForbiddenError,
  REBASED,
  UNREADABLE,
} from '../wire/messages.js'
import { isPassing, revive, unavailable } from './errors.js'
import { batchSizeOf } from './read.js'
import type { Transport } from './transport.js'

const ERROR_FRAMES: unknown[] = [REBASED, DELETED, CURSOR_CONFLICT, UNREADABLE, FAILED]

/** Observes one thread, over as many connections as it takes. */
export class Observer {
  readonly #transport: Transport
  readonly #path: string
  readonly #reportsOutages: boolean
  /** Connections in a row that brought nothing. */
  #failures = 0
  #hasConnected = false
  /** Lets the server notice, on a reconnect, that its store has lost what was delivered. */
  #last: (Cursor & { eventId: string }) | undefined

  /** `reportsOutages` makes it throw when a reconnect fails. A projection then shows that, and calls again. */
  constructor(transport: Transport, path: string, reportsOutages: boolean) {
    this.#transport = transport
    this.#path = path
    this.#reportsOutages = reportsOutages
  }

  observe(options: ObserveOptions): AsyncIterableIterator<Batch> {
    const stopped = new AbortController()
    const batches = this.#follow(options, stopped)
    const finish = batches.return.bind(batches)
    // A generator would put off `return` until the next event came.
    batches.return = (value) => {
      stopped.abort(stopped)
      return finish(value)
    }
    return batches
  }

  async *#follow(options: ObserveOptions, stopped: AbortController): AsyncGenerator<Batch, void> {
    let { after, afterEventId, onCaughtUp, signal: given } = options
    const batchSize = batchSizeOf(options)
    const { signal } = stopped
    given?.throwIfAborted()
    const stopListening = given && onAbort(given, () => stopped.abort(given.reason))
    try {
      for (;;) {
        const last = this.#last
        if (last && last.generation === after?.generation && last.sequenceNumber === after.sequenceNumber) {
          afterEventId = last.eventId
        }
        let delivery: Delivery = 'catch-up'
        let fault: unknown
        for await (const step of this.#connect(
          this.#transport.url(this.#path, { after, afterEventId }),
          batchSize,
          signal,
        )) {
          signal.throwIfAborted()
          if ('fault' in step) {
            fault = step.fault
            continue
          }
          this.#failures = 0
          const { events, cursor } = step
          after = { ...cursor }
          if (events) {
            this.#last = { ...cursor, eventId: events.at(-1)!.eventId }
            yield { events, cursor, delivery }
          } else {
            delivery = 'live'
            Promise.resolve(onCaughtUp?.(cursor)).catch((error) => stopped.abort(error))
            onCaughtUp = undefined
          }
        }
        signal.throwIfAborted()
        await this.#transport.backOff(fault, this.#failures++, signal)
        if (this.#reportsOutages && this.#failures > 1) throw unavailable(fault)
      }
    } catch (error) {
      if (signal.reason !== stopped) throw error
    } finally {
      stopListening?.()
    }
  }

  /** One connection's batches, its caught-up cursor (with no events), and the passing fault that ended it, if any. */
  async *#connect(
    url: string,
    batchSize: number,
    signal: AbortSignal,
  ): AsyncGenerator<{ events?: Committed[]; cursor: Cursor } | { fault: unknown }> {
    const frames: EventSourceMessage[] = []
    const parser = createParser({ onEvent: (frame) => frames.push(frame) })
    let wasAdmitted = false
    try {
      for await (const text of this.#transport.stream(url, { accept: EVENT_STREAM, signal })) {
        wasAdmitted = this.#hasConnected = true
        parser.feed(text)
        let events: Committed[] = []
        for (const [index, { event: name, data }] of frames.entries()) {
          if (name === AGENT_EVENT) {
            const event: Committed = JSON.parse(data)
            if (events.push(event) < batchSize && frames[index + 1]?.event === AGENT_EVENT) continue
            yield { events, cursor: { generation: event.threadGeneration, sequenceNumber: event.threadSequenceNumber } }
            events = []
          } else if (name === CAUGHT_UP) yield { cursor: JSON.parse(data).cursor }
          else if (ERROR_FRAMES.includes(name)) throw revive(JSON.parse(data))
        }
        frames.length = 0
      }
    } catch (fault) {
      // A token that ran out in mid-stream gets another try, with fresh headers.
      const mayBeRenewed = wasAdmitted && fault instanceof ForbiddenError
      // The URL has worked, so a 404 or a page now is a proxy's, with no server behind it for the moment.
      const isDetour = this.#hasConnected && !wasAdmitted && fault instanceof InvalidArgumentError
      if (!(isPassing(fault) || mayBeRenewed || isDetour)) throw fault
      yield { fault }
    }
  }
}

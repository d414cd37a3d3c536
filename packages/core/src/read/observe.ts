import { assertCursorValid } from '../access/cursor-check.js'
import { fingerprintOfEvent } from '../access/read-after.js'
import { onAbort } from '../async/abort.js'
import type { ThreadContext } from '../engine/engine.js'
import { instruments } from '../telemetry.js'
import { checkFunction } from '../values/arguments.js'
import type { Batch, Cursor } from '../values/event-types.js'
import { differ } from '../values/fingerprint.js'
import { cloneJson } from '../values/json.js'
import { fingerprintIn, pinned } from '../values/pin.js'
import type { Feed, Place, Waiter } from './feed.js'
import { batchSizeOf, type ResumeOptions } from './range.js'
import { batchesOf, type ReadEnd } from './read.js'
import type { Decoded, SharedPage } from './shared-page.js'

export interface ObserveOptions extends ResumeOptions {
  /** Called once, when all that was there at the start has been delivered. Its error ends the observer. */
  onCaughtUp?: ((cursor: Cursor) => unknown) | undefined
}

type Result = IteratorResult<Batch, undefined>

const DONE: Result = Object.freeze({ done: true, value: undefined })

/**
 * Reads for itself until it has caught up, then takes from the thread's feed. It is not a generator, which could not
 * be returned from while it waits, and would keep its last page alive for as long.
 */
export class Observer implements AsyncIterableIterator<Batch> {
  readonly #context: ThreadContext
  readonly #options: ObserveOptions
  #batchSize = 0
  #place: Place = { generation: 0, position: 0, fingerprint: undefined }
  #ownRead: { batches: AsyncGenerator<Batch, ReadEnd>; stop: AbortController } | undefined
  #feed: Feed | undefined
  /** True from a read of its own until the feed has read as well. Till then, the feed may be the one that is wrong. */
  #isFresherThanFeed = false
  #waiter: Waiter | undefined
  #stopListening: (() => void)[] | undefined
  #isStepping = false
  /** The step under way, which an overlapping call of `next` waits for. */
  #latest: Promise<Result> | undefined
  /** Set once it is over, with the error that is still to be reported. */
  #end: { failure: { error: unknown } | undefined } | undefined

  constructor(context: ThreadContext, options: ObserveOptions) {
    this.#context = context
    this.#options = options
  }

  [Symbol.asyncIterator](): this {
    return this
  }

  next(): Promise<Result> {
    if (this.#isStepping)
      return this.#latest!.then(
        () => this.next(),
        () => DONE,
      )
    this.#isStepping = true
    const step = this.#step()
    if (this.#isStepping) this.#latest = step
    return step
  }

  async return(): Promise<Result> {
    this.#finish()
    return DONE
  }

  async #step(): Promise<Result> {
    try {
      if (!this.#stopListening && !this.#end) this.#start()
      while (!this.#end) {
        if (this.#ownRead) {
          const step = await this.#ownRead.batches.next()
          if (this.#end) break
          if (!step.done) return step
          this.#caughtUp(step.value)
          continue
        }
        const feed = this.#feed!
        const next = feed.next(this.#place)
        if (typeof next === 'object') {
          const decoded = next.decoded(this.#context, this.#place.generation)
          const batch = this.#take(next, decoded instanceof Promise ? await this.#unlessEnded(decoded) : decoded)
          if (batch) return { done: false, value: batch }
        } else if (next === 'read' && !this.#isFresherThanFeed) this.#read({ after: this.#cursor() })
        else {
          const failure = await new Promise<Parameters<Waiter>[0]>((waiter) => {
            feed.wait((this.#waiter = waiter), next === 'read')
          })
          this.#waiter = undefined
          this.#isFresherThanFeed = false
          if (failure) throw failure.error
          // Only now is the feed's state fresh. Later, a delete may have followed the replace that it saw.
          if (feed.state.generation > this.#place.generation) assertCursorValid(this.#cursor(), feed.state)
        }
      }
    } catch (error) {
      this.#finish({ error })
    } finally {
      this.#isStepping = false
      this.#latest = undefined
    }
    const failure = this.#end?.failure
    this.#end = { failure: undefined }
    if (failure) throw failure.error
    return DONE
  }

  #start(): void {
    const { engine } = this.#context
    const { after, afterEventId, onCaughtUp, signal } = this.#options
    if (onCaughtUp) checkFunction(onCaughtUp, 'onCaughtUp')
    this.#batchSize = batchSizeOf(this.#options)
    engine.assertOpen()
    signal?.throwIfAborted()
    this.#stopListening = [onAbort(engine.closed, () => this.#finish())]
    if (signal) this.#stopListening.push(onAbort(signal, () => this.#finish({ error: signal.reason })))
    this.#read({ after, afterEventId })
  }

  #read(from: ResumeOptions): void {
    const stop = new AbortController()
    const options = { ...from, batchSize: this.#batchSize, withJson: this.#options.withJson, signal: stop.signal }
    this.#ownRead = { batches: batchesOf(this.#context, options, 'catch-up'), stop }
  }

  #caughtUp({ cursor, state }: ReadEnd): void {
    this.#ownRead = undefined
    this.#isFresherThanFeed = true
    this.#place = { generation: cursor.generation, position: cursor.sequenceNumber, fingerprint: fingerprintIn(cursor) }
    if (this.#feed) return
    this.#feed = this.#context.engine.feed(this.#context, state, this.#place)
    this.#feed.join()
    const result = this.#options.onCaughtUp?.(cursor)
    if (result instanceof Promise) result.catch((error) => this.#finish({ error }))
  }

  #unlessEnded(decoding: Promise<Decoded>): Promise<Decoded | undefined> {
    return new Promise((resolve, reject) => {
      this.#waiter = () => resolve(undefined)
      decoding.then(resolve, reject)
    })
  }

  #take(page: SharedPage, decoded: Decoded | undefined): Batch | undefined {
    if (this.#end || !decoded) return undefined
    const { generation, position, fingerprint } = this.#place
    const from = position + 1 - page.first
    const followsOn = !differ(fingerprint, from === 0 ? page.before : fingerprintOfEvent(decoded.events[from - 1]))
    if (from >= decoded.events.length || !followsOn) {
      // At something that the feed could not read, or in another history: a read of its own says what is wrong.
      this.#read({ after: this.#cursor() })
      return undefined
    }
    const events = decoded.events.slice(from, from + this.#batchSize).map(cloneJson)
    const reached = position + events.length
    const last = reached === page.last ? page.fingerprint : fingerprintOfEvent(events.at(-1))
    this.#place = { generation, position: reached, fingerprint: last }
    instruments()?.observerLag.record(Math.max(0, Date.now() - events[0]!.committedAt))
    const batch: Batch = { events, cursor: this.#cursor(), delivery: 'live' }
    if (this.#options.withJson) batch.json = events.map((event) => JSON.stringify(event))
    return batch
  }

  #finish(failure?: { error: unknown }): void {
    if (this.#end) return
    this.#end = { failure }
    for (const stop of this.#stopListening ?? []) stop()
    this.#ownRead?.stop.abort(failure?.error)
    // Ends the read's span, if it is between two batches.
    void this.#ownRead?.batches.return(undefined as never)
    this.#feed?.leave(this.#waiter)
    this.#waiter?.()
  }

  #cursor(): Cursor {
    const { generation, position, fingerprint } = this.#place
    return pinned(generation, position, fingerprint, this.#context)
  }
}

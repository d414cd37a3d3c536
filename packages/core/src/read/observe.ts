import type { Cursor } from '../cursor.js'
import { onAbort } from '../engine/abort.js'
import type { ThreadContext } from '../engine/engine.js'
import type { Batch } from '../event-types.js'
import { cloneJson } from '../events/json.js'
import { instruments } from '../telemetry.js'
import { assertCursorValid } from './cursor-check.js'
import type { Feed, Waiter } from './feed.js'
import { batchSizeOf, type ResumeOptions } from './range.js'
import { batchesOf, batchOf } from './read.js'

export interface ObserveOptions extends ResumeOptions {
  /** Called once, when all that was there at the start has been delivered. */
  onCaughtUp?: ((cursor: Cursor) => void) | undefined
}

/** Ends when the consumer returns or the journal closes, and rejects when the signal aborts. */
export function observe(context: ThreadContext, options: ObserveOptions): AsyncIterableIterator<Batch> {
  const stopped = new AbortController()
  const batches = follow(context, options, stopped)
  const finish = batches.return.bind(batches)
  // A generator would put off `return` until the next event came.
  batches.return = (value) => {
    stopped.abort(stopped)
    return finish(value)
  }
  return batches
}

async function* follow(context: ThreadContext, options: ObserveOptions, stopped: AbortController) {
  const { engine } = context
  const { after, afterEventId, signal: given, onCaughtUp } = options
  const batchSize = batchSizeOf(options)
  const { signal } = stopped
  engine.assertOpen()
  given?.throwIfAborted()

  let feed: Feed | undefined
  let waiter: Waiter | undefined
  let isStopped = false
  const wait = (resolve: Waiter) => feed!.wait((waiter = resolve))
  const stopListening = [
    onAbort(engine.closed, () => stopped.abort(stopped)),
    given && onAbort(given, () => stopped.abort(given.reason)),
    onAbort(signal, () => {
      isStopped = true
      waiter?.()
    }),
  ]

  try {
    const range = yield* batchesOf(context, { after, afterEventId, batchSize, signal }, 'catch-up')
    const { generation } = range.page.state
    let position = range.end
    signal.throwIfAborted()
    feed = engine.feed(context, range.page.state)
    feed.join()
    let { disruptions } = feed
    onCaughtUp?.({ generation, sequenceNumber: position })

    while (!isStopped) {
      if (feed.state.generation > generation) assertCursorValid({ generation, sequenceNumber: position }, feed.state)
      const isUndisturbed = disruptions === feed.disruptions
      if (isUndisturbed && (feed.state.generation < generation || feed.position <= position)) {
        const failure = await new Promise<Parameters<Waiter>[0]>(wait)
        if (failure) throw failure.error
        if (!isStopped) waiter = undefined
        continue
      }
      const page = isUndisturbed ? feed.pageHolding(position + 1) : undefined
      let decoded = page?.decoded(context, generation)
      if (decoded instanceof Promise) decoded = await decoded
      if (page && decoded && decoded.position > position) {
        const from = position + 1 - page.first
        const events = decoded.events.slice(from, from + batchSize).map(cloneJson)
        position += events.length
        instruments()?.observerLag.record(Math.max(0, Date.now() - events[0]!.committedAt))
        yield batchOf(events, 'live')
      } else {
        // Behind the window, or at something that the feed could not read: a read of its own says what is wrong.
        disruptions = feed.disruptions
        const own = { after: { generation, sequenceNumber: position }, batchSize, signal }
        position = (yield* batchesOf(context, own, 'catch-up')).end
      }
    }
    throw signal.reason
  } catch (error) {
    if (signal.reason !== stopped) throw error
  } finally {
    for (const stop of stopListening) stop?.()
    feed?.leave(waiter)
  }
}

import {
  type Committed,
  CorruptEventError,
  type Cursor,
  type ObserveOptions,
  type Thread,
  ThreadCursorConflictError,
  ThreadDeletedError,
  ThreadJournalReplacedError,
  UnknownEventError,
} from '@journal/core'
import { pause } from '@journal/core/layer'
import { CAUGHT_UP, CURSOR_CONFLICT, DELETED, REBASED, UNREADABLE } from '../wire/messages.js'
import { controlFrame } from './frames.js'
import { expose } from './responses.js'

export type Start = Pick<ObserveOptions, 'after' | 'afterEventId'>

/** A batch of events, or a control frame with the fault, if any, that the operator should see. */
export type Step = { events: Committed[]; json?: string[] } | { frame: string; fault?: unknown }

/** Follows a thread across its generations, so that no cursor is a dead end. Ends if the journal closes. */
export async function* follow(thread: Thread, start: Start, pollMs: number, signal: AbortSignal): AsyncGenerator<Step> {
  for (let from = start; ; ) {
    let onCaughtUp!: (cursor: Cursor) => void
    const batches = thread.observe({ ...from, withJson: true, signal, onCaughtUp: (cursor) => onCaughtUp(cursor) })
    try {
      // Being caught up is announced while the next batch is still awaited, which may be for ever.
      let next!: ReturnType<typeof batches.next>
      for (;;) {
        const step = await new Promise<Cursor | Awaited<typeof next>>((resolve, reject) => {
          onCaughtUp = resolve
          next = batches.next()
          next.then(resolve, reject)
        })
        if ('generation' in step) {
          yield { frame: controlFrame(CAUGHT_UP, { cursor: step }, step) }
          break
        }
        if (step.done) return
        yield step.value
      }
      for (let step = await next; !step.done; step = await batches.next()) yield step.value
      return
    } catch (error) {
      if (error instanceof CorruptEventError || error instanceof UnknownEventError) {
        yield { frame: controlFrame(UNREADABLE, expose(error).error), fault: error }
        // Closing would bring an EventSource straight back to the same event. A repair makes a new generation.
        const { generation } = error.cursor
        while ((await thread.head()).generation === generation) {
          await pause(pollMs, signal, thread.closed)
          signal.throwIfAborted()
        }
        from = { after: { generation, sequenceNumber: 0 } }
      } else {
        const [name, after] = restartAfter(error)
        yield { frame: controlFrame(name, expose(error).error, after) }
        from = { after }
      }
    } finally {
      await batches.return?.()
    }
  }
}

function restartAfter(error: unknown): [name: string, after: Cursor] {
  if (error instanceof ThreadJournalReplacedError) return [REBASED, error.cursor]
  if (error instanceof ThreadDeletedError) return [DELETED, error.cursor]
  if (error instanceof ThreadCursorConflictError) return [CURSOR_CONFLICT, { ...error.head, sequenceNumber: 0 }]
  throw error
}

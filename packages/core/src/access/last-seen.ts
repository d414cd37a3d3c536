import type { Thread } from '../api/thread.js'
import { headOf, tryDecodeHeader } from '../format/header.js'
import type { Cursor, Marks } from '../values/event-types.js'

/** What `thread.marks()` would have given when the journal last heard of the thread. Only a write's conditions can confirm it. */
export function lastSeenMarks(thread: Thread<any>): { head: Cursor; marks: Marks } | undefined {
  const { scope } = thread
  const state = scope.engine.backend.recent.get(scope.name)?.state
  return state && { head: headOf(state, scope), marks: tryDecodeHeader(state)?.marks ?? {} }
}

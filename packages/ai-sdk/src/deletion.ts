// A write starts a deleted thread again. A chat must stay deleted, whatever an old tab does.
import type { Cursor, Thread } from '@journal/core'

export const CHAT_THREAD = 'main'

/** Whether the thread was deleted when `head` was read. One that `replace` has emptied is not. */
export async function isDeleted(thread: Thread<any>, head: Cursor): Promise<boolean> {
  return head.sequenceNumber === 0 && head.generation > 1 && (await thread.describe()) === undefined
}

import type { Thread } from '../api/thread.js'

/** Has the journal pack a thread in the background, as it does when a lease ends. */
export function packSoon(thread: Thread<any>): void {
  thread.scope.engine.packer.soon(thread.scope)
}

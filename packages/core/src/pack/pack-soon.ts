import type { Thread } from '../api/thread.js'

/** Has the journal pack a thread in the background, as it does when a lease ends. */
export function packSoon({ scope }: Thread<any>): void {
  scope.engine.packer.soon(scope)
}

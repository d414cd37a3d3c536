import type { Admission } from '../access/admission.js'
import type { RetryingStore } from '../access/retrying-store.js'
import type { KnownEvents } from '../read/shared-page.js'
import type { Frame, ThreadState } from '../store/session-store.js'
import type { Address } from '../values/address.js'
import type { Beat } from './beat.js'

/** One of a journal's own appends, committed. */
export interface Appended {
  /** The state just before it, if the store has checked that. */
  readonly former: ThreadState | undefined
  readonly frames: readonly Frame[]
  readonly state: ThreadState
  /** Its events, if nobody else can reach them. */
  readonly known?: KnownEvents | undefined
}

/** What the write path needs of a journal. */
export interface WriteTarget {
  readonly backend: RetryingStore
  /** A commit takes several calls, so a crowd of them is held back as a whole. */
  readonly commits: Admission
  readonly beat: Beat
  appended(address: Address, appended: Appended): void
  swapped(address: Address, state: ThreadState): void
  queueDrained(address: Address): void
}

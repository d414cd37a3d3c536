import type { UIMessage } from 'ai'
import type { Versions } from '../wire.js'

export interface JournalChatState {
  /** True until the first messages have come, or failed to. */
  isLoading: boolean
  /** Whether an answer is under way, for whichever page. */
  answering: boolean
  hasEarlier: boolean
  /** The ids of the user messages that are shown and not stored. */
  unsent: string[]
  /** By the id of each message that has more than one. */
  versions: Record<string, Versions>
  /** Why the page may be out of date, or why its last stop, switch or paging failed. */
  problem: Error | undefined
}

/** A request that the page has made for an answer. */
export interface Attempt {
  readonly regenerates: boolean
  readonly messageId: string | undefined
  /** The message that it is about. */
  readonly message: UIMessage
  readonly body: object | undefined
  isAccepted: boolean
  onEnd?: () => void
}

import type { ChatRequestOptions, UIMessage } from 'ai'
import type { Versions } from '../wire.js'

export interface PageState {
  /** True until the first messages have come, or failed to. */
  isLoading: boolean
  hasEarlier: boolean
  /** The ids of the messages that the server has not taken. They last until the page closes, and go with the next message. */
  unsent: string[]
  /** By the id of each loaded message that was edited or regenerated. One that your own code retracts is no version. */
  versions: Record<string, Versions>
}

export interface JournalChatState extends PageState {
  /** Whether an answer is under way, for whichever page. */
  answering: boolean
  /** Why the page may be out of date, or why its last stop, switch or paging failed. */
  problem: Error | undefined
}

/** A request that the page has made for an answer. */
export interface Attempt {
  readonly regenerates: boolean
  readonly messageId: string | undefined
  /** The message that it is about. */
  readonly message: UIMessage
  readonly options: ChatRequestOptions
  isAccepted: boolean
  onEnd?: () => void
}

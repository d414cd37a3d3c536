import type { Message, Part } from '@journal/agent'
import { emptyConversation, type Fold, foldAfter, foldOf, settle, wholeMessage } from '@journal/agent/layer'
import type { Committed } from '@journal/core'

/** An agent event, or a whole message in place of any that has its id. */
export type Change = Committed | Rewrite

export class Rewrite {
  readonly threadSequenceNumber: number
  readonly message: Message

  constructor(at: number, message: Message) {
    this.threadSequenceNumber = at
    this.message = message
  }
}

/** The agent layer's state, changed in place. Every format is folded by it, so all of them follow the same rules. */
export class ChangeFold {
  #fold: Fold = foldOf(emptyConversation(() => new Map()))

  /** It may lack the text of the newest deltas. */
  get conversation() {
    return this.#fold.conversation
  }

  apply(change: Change): void {
    if (!(change instanceof Rewrite)) return void (this.#fold = foldAfter(this.#fold, change))
    const { message, threadSequenceNumber: at } = change
    const { messages, calls } = this.#settled()
    messages.set(message.id, {
      message,
      older: undefined,
      isStarted: false,
      firstAt: at,
      changedAt: at,
      trace: undefined,
    })
    for (const { callId } of message.parts.filter(isCall)) calls.set(callId, { callId, messageId: message.id, at })
  }

  message(id: string): Message | undefined {
    const entry = this.#settled().messages.get(id)
    return entry && wholeMessage(entry)
  }

  #settled() {
    this.#fold = foldOf(settle(this.#fold))
    return this.#fold.conversation
  }
}

export function isCall(part: Part) {
  return part.type === 'tool-call'
}

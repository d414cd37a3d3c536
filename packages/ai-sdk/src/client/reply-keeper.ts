import type { ChatInit, ChatRequestOptions, UIMessage } from 'ai'
import { type ChatApi, ChatRefusal } from './chat-api.js'
import { awaitsReply, progressOf } from './replies.js'

export type GoesOn = NonNullable<ChatInit<UIMessage>['sendAutomaticallyWhen']>

export interface RepliedPage {
  /** Its messages, unless a request or an answer is under way. */
  idleMessages(): UIMessage[] | undefined
  /** Whether they have replies that the server lacks. */
  hasOwnReplies(): boolean
  refresh(signal: AbortSignal): Promise<void>
  goOn(options: ChatRequestOptions | undefined): void
  onRefusal(error: Error): void
}

/** Stores a page's replies while others are still awaited, so that they outlast it and any page can give the rest. */
export class ReplyKeeper {
  /** Those of the page's last reply. */
  options: ChatRequestOptions | undefined
  readonly #api: ChatApi
  readonly #goesOn: GoesOn
  readonly #page: RepliedPage
  /** The progress of the answer when it was last offered to the server, and when `goesOn` was last asked. */
  #offered: string | undefined
  #judged: string | undefined

  constructor(api: ChatApi, goesOn: GoesOn, page: RepliedPage) {
    this.#api = api
    this.#goesOn = goesOn
    this.#page = page
  }

  /** The last answer, if its replies need `settle`. */
  get due(): UIMessage | undefined {
    const last = this.#page.idleMessages()?.at(-1)
    if (!last || !this.#page.hasOwnReplies()) return undefined
    return progressOf(last) === (awaitsReply(last) ? this.#offered : this.#judged) ? undefined : last
  }

  /** Says whether the answer should go on. */
  readonly judge: GoesOn = (chat) => {
    const last = chat.messages.at(-1)
    this.#judged = last && progressOf(last)
    return this.#goesOn(chat)
  }

  async settle(signal: AbortSignal): Promise<void> {
    const replied = this.due
    if (!replied || (awaitsReply(replied) && !(await this.#store(replied, signal)))) return
    // If another page has given the rest meanwhile, neither saw the answer ready to go on.
    const messages = this.#page.idleMessages()
    const last = messages?.at(-1)
    if (last?.parts.length !== replied.parts.length || progressOf(last) === this.#judged) return
    const goesOn = await this.judge({ messages: messages! })
    if (goesOn && this.#page.idleMessages() === messages) this.#page.goOn(this.options)
  }

  async #store(replied: UIMessage, signal: AbortSignal): Promise<boolean> {
    const refusal = await this.#api.storeReplies(replied).catch((error) => {
      if (error instanceof ChatRefusal && error.status < 500) return error
      throw error
    })
    this.#offered = progressOf(replied)
    // After a conflict, the refresh shows what has happened instead.
    if (refusal && refusal.status !== 409) this.#page.onRefusal(refusal)
    await this.#page.refresh(signal)
    return !refusal
  }
}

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
  /** The answer whose replies the server may have stored, until the page has seen what came of that. */
  #sent: UIMessage | undefined

  constructor(api: ChatApi, goesOn: GoesOn, page: RepliedPage) {
    this.#api = api
    this.#goesOn = goesOn
    this.#page = page
  }

  /** Whether `settle` has work. */
  get isDue(): boolean {
    return this.#unstored !== undefined || this.#unjudged !== undefined
  }

  /** Says whether the answer should go on. */
  readonly judge: GoesOn = (chat) => {
    const last = chat.messages.at(-1)
    this.#judged = last && progressOf(last)
    return this.#goesOn(chat)
  }

  /** For a page that has just been refreshed. */
  async settle(signal: AbortSignal): Promise<void> {
    const unstored = this.#unstored
    if (unstored) await this.#store(unstored, signal)
    if (signal.aborted) return
    const messages = this.#unjudged
    this.#sent = undefined
    if (messages && (await this.judge({ messages })) && this.#page.idleMessages() === messages)
      this.#page.goOn(this.options)
  }

  get #unstored(): UIMessage | undefined {
    const last = this.#page.idleMessages()?.at(-1)
    return last && awaitsReply(last) && this.#page.hasOwnReplies() && progressOf(last) !== this.#offered
      ? last
      : undefined
  }

  /** If another page has given the rest meanwhile, neither saw the answer ready to go on. */
  get #unjudged(): UIMessage[] | undefined {
    const messages = this.#page.idleMessages()
    const last = messages?.at(-1)
    if (!last || progressOf(last) === this.#judged) return undefined
    const isAsSent = last.id === this.#sent?.id && last.parts.length === this.#sent.parts.length
    return isAsSent || this.#page.hasOwnReplies() ? messages : undefined
  }

  async #store(replied: UIMessage, signal: AbortSignal): Promise<void> {
    this.#sent = replied
    await this.#api.storeReplies(replied, this.options?.headers).catch((error) => {
      if (!(error instanceof ChatRefusal) || error.status >= 500) throw error
      this.#sent = undefined
      // After a conflict, the refresh shows what has happened instead.
      if (error.status !== 409) this.#page.onRefusal(error)
    })
    this.#offered = progressOf(replied)
    await this.#page.refresh(signal)
  }
}

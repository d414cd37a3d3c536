import { checkInteger, pause } from '@journal/core/layer'
import { type AbstractChat, type ChatInit, type ChatRequestOptions, DefaultChatTransport, type UIMessage } from 'ai'
import { type ApiOptions, ChatApi, ChatRefusal } from './chat-api.js'
import { BUSY_MS } from './connections.js'
import { newsIn } from './merge.js'
import { postTurn } from './own-answer.js'
import { isOvertaken, withReplies } from './replies.js'
import { type GoesOn, ReplyKeeper } from './reply-keeper.js'
import type { Attempt, JournalChatState } from './state.js'
import { StoredChat } from './stored-chat.js'
import { Watcher } from './watcher.js'

type Chat = AbstractChat<UIMessage>
type Init = Required<Pick<ChatInit<UIMessage>, 'id' | 'transport' | 'sendAutomaticallyWhen'>> & { onFinish(): void }
type Options = ApiOptions & Pick<ChatInit<UIMessage>, 'sendAutomaticallyWhen'> & { pageSize?: number | undefined }

const STOP_WAIT_MS = 1000

/** Keeps a chat of the SDK equal to the store. The SDK streams the page's own answers, and all else is asked for. */
export class JournalChat<Made extends Chat = Chat> {
  readonly chat: Made
  state: JournalChatState
  readonly #api: ChatApi
  readonly #stored: StoredChat
  readonly #watcher: Watcher
  readonly #replies: ReplyKeeper
  readonly #listeners = new Set<() => void>()
  #unsent: UIMessage[] = []
  /** The messages as the server last gave them, without what the page has assumed since. */
  #listed: UIMessage[] = []
  #attempt: Attempt | undefined
  #failed: Attempt | undefined
  #posted: Promise<unknown> = Promise.resolve()
  #actions: Promise<unknown> = Promise.resolve()
  #onEnd: (() => void) | undefined
  #syncError: Error | undefined
  #actionError: Error | undefined

  constructor(options: Options, create: (init: Init) => Made) {
    this.#api = new ChatApi(options)
    this.#stored = new StoredChat(this.#api, checkInteger(options.pageSize ?? 50, 'pageSize', 1))
    const transport = new DefaultChatTransport({
      api: this.#api.url,
      prepareSendMessagesRequest: ({ id, messages, trigger, messageId, body = {}, headers }) => {
        const news = this.#begin(messages, trigger === 'regenerate-message', messageId, {
          body,
          headers: new Headers(headers),
        })
        const lastMessageId = this.#lastMessageId
        return { body: { ...body, id, trigger, messageId, lastMessageId, linksFiles: true, messages: news } }
      },
      fetch: (_url, init) => (this.#posted = this.#post(init!)),
    })
    this.#replies = new ReplyKeeper(this.#api, options.sendAutomaticallyWhen ?? (() => false), {
      idleMessages: () => (this.#isRequesting || this.#stored.answering ? undefined : this.chat.messages),
      hasOwnReplies: () =>
        withReplies(this.#stored.messages, this.chat.messages, this.#listed) !== this.#stored.messages,
      refresh: (signal) => this.#refresh(signal, false),
      goOn: (requestOptions) => void this.chat.sendMessage(undefined, requestOptions),
      onRefusal: (error) => {
        this.#actionError = error
        this.#publish()
      },
    })
    // The SDK asks this after each reply, which the watcher's next round may have to store.
    const sendAutomaticallyWhen: GoesOn = (chat) => {
      this.#watcher.wake()
      return this.#replies.judge(chat)
    }
    this.chat = create({ id: options.id, transport, sendAutomaticallyWhen, onFinish: () => this.#end() })
    this.#watcher = new Watcher({
      sync: (signal, waits) => this.#sync(signal, waits),
      onFailure: (error) => this.#fail(error),
      isBusy: () => this.#stored.answering,
      isPaused: () => this.#attempt !== undefined,
    })
    this.state = this.#currentState()
  }

  /** Follows the chat until the function that it gives is called. */
  start(): () => void {
    const stopped = new AbortController()
    void this.#watcher.run(stopped.signal)
    return () => {
      stopped.abort()
      // This only frees the connection. A message that is still on its way must arrive.
      const disconnect = () => (this.#attempt?.isAccepted ? this.chat.stop() : undefined)
      void this.#posted.then(disconnect, () => {})
    }
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  readonly sendMessage: Chat['sendMessage'] = (...given) => this.#inTurn(() => this.chat.sendMessage(...given))

  readonly regenerate: Chat['regenerate'] = (options) => this.#inTurn(() => this.chat.regenerate(options))

  readonly addToolOutput: Chat['addToolOutput'] = (reply) => {
    this.#replies.options = reply.options
    return this.chat.addToolOutput(reply)
  }

  readonly addToolApprovalResponse: Chat['addToolApprovalResponse'] = (reply) => {
    this.#replies.options = reply.options
    return this.chat.addToolApprovalResponse(reply)
  }

  /** Sends the unsent messages, or repeats the edit, regeneration or reply that failed. */
  readonly retry = (): Promise<void> =>
    this.#inTurn(async () => {
      const { chat } = this
      const { message, messageId, regenerates, options } = this.#failed ?? {}
      const isShown = (id: string | undefined) => this.#stored.messages.some((each) => each.id === id)
      if (!message || !isShown(message.id) || !isShown(messageId ?? message.id)) {
        return this.#unsent.length > 0 ? chat.regenerate(options) : undefined
      }
      if (regenerates) return chat.regenerate({ messageId: messageId ?? message.id, ...options })
      const { id, role, parts, metadata } = message
      if (role === 'user') return chat.sendMessage({ parts, metadata, messageId: id }, options)
      chat.messages = withReplies(this.#stored.messages, [message])
      return chat.sendMessage(undefined, options)
    })

  /** Takes an unsent message off the page. */
  readonly discard = (messageId: string): void => {
    this.#unsent = this.#unsent.filter(({ id }) => id !== messageId)
    if (this.#failed?.message.id === messageId) this.#failed = undefined
    this.#show()
  }

  /** Ends the answer on the server, whichever page asked for it. */
  readonly stop = (): Promise<void> =>
    this.#act('The answer could not be stopped.', async () => {
      // The SDK makes its request a moment after `sendMessage`.
      await pause(0)
      const attempt = this.#attempt
      const isAnswered = this.#posted.then(
        () => true,
        () => true,
      )
      // A request without a response may wait for `answer`, or still be on its way, with nothing to stop yet.
      for (let isLast = false; !isLast; ) {
        isLast = (await Promise.race([isAnswered, pause(BUSY_MS)])) === true
        // If streams hold all of the browser's connections, this page's own must make room.
        const timer = setTimeout(() => attempt && attempt === this.#attempt && void this.chat.stop(), STOP_WAIT_MS)
        await this.#api.stop().finally(() => clearTimeout(timer))
      }
    })

  readonly switchVersion = (messageId: string, index: number): Promise<void> =>
    this.#act('The version could not be switched.', () =>
      this.#api.switchVersion(messageId, index, this.#lastMessageId),
    )

  readonly loadEarlier = (): Promise<void> =>
    this.#act('Earlier messages could not be loaded.', async () => {
      const earlier = await this.#stored.loadEarlier()
      this.chat.messages = [...earlier, ...this.chat.messages]
    })

  get #lastMessageId(): string | null {
    return this.#stored.messages.at(-1)?.id ?? null
  }

  /** The SDK changes its messages and its status a moment before it makes its request. */
  get #isRequesting(): boolean {
    return this.#attempt !== undefined || this.chat.status === 'submitted' || this.chat.status === 'streaming'
  }

  /** The SDK would let two requests of one page write over each other. */
  #inTurn(action: () => Promise<void>): Promise<void> {
    const done = this.#actions.then(async () => {
      // One that it made by itself, after a decision or a tool's result.
      while (this.#isRequesting) await new Promise<void>((resolve) => (this.#onEnd = resolve))
      return action()
    })
    this.#actions = done.catch(() => {})
    return done
  }

  async #act(failure: string, action: () => Promise<void>): Promise<void> {
    try {
      await action()
      this.#actionError = undefined
    } catch (cause) {
      this.#actionError = new Error(`${failure} ${(cause as Error).message}`, { cause })
    }
    this.#watcher.wake()
    this.#publish()
  }

  /** Gives what the request must carry: what is new, after one stored message by which the server judges the page. */
  #begin(messages: UIMessage[], regenerates: boolean, messageId: string | undefined, options: ChatRequestOptions) {
    const { anchor, added } = newsIn(messages, this.#stored.messages, regenerates ? undefined : messageId)
    const sent = [...anchor, ...added]
    if (added.length > 0) this.#unsent = added
    this.#attempt = { regenerates, messageId, message: sent.at(-1)!, options, isAccepted: false }
    this.#failed = this.#actionError = undefined
    this.#watcher.wake()
    this.#publish()
    return this.#api.asStored(sent)
  }

  async #post(init: RequestInit): Promise<Response> {
    const attempt = this.#attempt!
    const response = await postTurn(this.#api, init, new Promise((resolve) => (attempt.onEnd = resolve)))
    attempt.isAccepted = true
    if (this.#unsent.includes(attempt.message)) this.#unsent = []
    return response
  }

  #end(): void {
    this.#onEnd?.()
    const attempt = this.#attempt
    if (!attempt) return
    attempt.onEnd?.()
    this.#attempt = undefined
    const isStored = (message: UIMessage) => !this.#unsent.some(({ id }) => id === message.id)
    if (attempt.isAccepted) this.#stored.answering = false
    else this.#failed = attempt
    this.#stored.assume(attempt.isAccepted ? this.chat.messages.filter(isStored) : this.#stored.messages)
    // An edit or a decision that the server did not take must not look made.
    this.chat.messages = [...this.#stored.messages, ...this.#unsent]
    this.#watcher.wake()
    this.#publish()
  }

  async #sync(signal: AbortSignal, waits: boolean): Promise<void> {
    await this.#refresh(signal, waits && !this.#replies.isDue)
    await this.#replies.settle(signal)
  }

  async #refresh(signal: AbortSignal, waits: boolean): Promise<void> {
    const hasNews = await this.#stored.refresh(signal, waits)
    if (!hasNews && !this.#syncError) return
    this.#syncError = undefined
    const isStored = ({ id }: UIMessage) => this.#stored.messages.some((message) => message.id === id)
    // A request can arrive though its response does not, and another page can make the same one.
    const isDone = ({ message, regenerates }: Attempt) =>
      message.role === 'user' || regenerates
        ? this.#unsent.includes(message) && isStored(message)
        : isOvertaken(message, this.#stored.messages)
    if (this.#failed && isDone(this.#failed)) this.#failed = undefined
    this.#unsent = this.#unsent.filter((message) => !isStored(message))
    this.#show()
    this.#listed = this.#stored.messages
  }

  #fail(error: Error): void {
    this.#syncError = error
    if (error instanceof ChatRefusal && error.code === 'CHAT_DELETED') this.#stored.clear()
    this.#show()
  }

  #show(): void {
    const { chat } = this
    if (!this.#isRequesting) {
      const { messages } = this.#stored
      chat.messages = [...withReplies(messages, chat.messages, this.#listed), ...this.#unsent]
      const cutOff = (messages.at(-1)?.metadata as { cutOff?: string } | undefined)?.cutOff
      // An error that was only the connection's is over.
      if (!this.#failed && cutOff !== 'failed' && cutOff !== 'interrupted') chat.clearError()
    }
    this.#publish()
  }

  #publish(): void {
    this.state = this.#currentState()
    for (const listener of this.#listeners) listener()
  }

  #currentState(): JournalChatState {
    const { isLoaded, answering, more, versions } = this.#stored
    const isOnItsWay = this.#attempt !== undefined && this.#unsent.includes(this.#attempt.message)
    return {
      isLoading: !isLoaded && !this.#syncError,
      answering,
      hasEarlier: more,
      unsent: isOnItsWay ? [] : this.#unsent.map(({ id }) => id),
      versions,
      problem: this.#actionError ?? this.#syncError,
    }
  }
}

import type { UIMessage } from 'ai'
import type { ChatState, Versions } from '../wire.js'
import type { ChatApi } from './chat-api.js'
import { joined } from './merge.js'

// The message before a turn, its question and its answer.
const TURN = 3

/** A page's copy of the end of a stored chat. */
export class StoredChat {
  messages: UIMessage[] = []
  versions: Record<string, Versions> = {}
  answering = false
  more = false
  readonly #api: ChatApi
  readonly #pageSize: number
  #cursor: string | undefined
  /** The last message that the server has listed. */
  #lastId: string | undefined
  #generation: number | undefined
  #revisedAt: number | undefined

  constructor(api: ChatApi, pageSize: number) {
    this.#api = api
    this.#pageSize = pageSize
  }

  get isLoaded(): boolean {
    return this.#generation !== undefined
  }

  /** Takes what the page has written itself, until the next refresh, which then asks for no change first. */
  assume(messages: UIMessage[]): void {
    this.messages = messages
    this.#cursor = undefined
  }

  /** Resolves with whether there was news. It changes nothing once `signal` has aborted. */
  async refresh(signal: AbortSignal, waits: boolean): Promise<boolean> {
    // It reaches back over the page's own turns to what the server last listed.
    const listed = this.messages.findLastIndex(({ id }) => id === this.#lastId)
    const last = this.isLoaded ? Math.max(TURN, listed < 0 ? 0 : this.messages.length - listed) : this.#pageSize
    const wait = waits && this.#cursor !== undefined ? 1 : undefined
    let state = await this.#api.state({ last, after: this.#cursor, wait }, signal)
    if (!state) return false
    if (this.isLoaded && state.more && (this.#isRevised(state) || !this.#join(state))) {
      const shown = this.#isRevised(state) ? this.messages.length : 0
      state = (await this.#api.state({ last: Math.max(shown, this.#pageSize) }, signal))!
    }
    const current = this.#join(state) ?? state.messages
    // Listing versions loads the whole chat on the server, so what is only added does without, unless it has some.
    const onlyAdds = !state.hasVersions && (!this.isLoaded || current.some(({ id }) => id === this.#lastId))
    const isSameAnswer = this.answering && state.answering && current.at(-1)?.id === this.#lastId
    const versions = onlyAdds || isSameAnswer ? this.versions : await this.#api.versions(signal)
    signal.throwIfAborted()
    const messages = this.#join(state)
    this.#lastId = current.at(-1)?.id
    this.more = state.more && (!messages || this.more || messages.length === state.messages.length)
    this.messages = messages ?? state.messages
    this.versions = versions
    this.answering = state.answering
    this.#cursor = state.cursor
    this.#generation = state.generation
    this.#revisedAt = state.revisedAt
    return true
  }

  /** Gives the messages that it has put in front. */
  async loadEarlier(): Promise<UIMessage[]> {
    const before = this.messages[0]?.id
    if (!this.more) return []
    const state = (await this.#api.state({ last: this.#pageSize, before }))!
    if (this.messages[0]?.id !== before || state.generation !== this.#generation) return []
    this.messages = [...state.messages, ...this.messages]
    this.more = state.more
    // So that the next refresh lists them.
    if (state.hasVersions) this.#cursor = this.#lastId = undefined
    // One of the two stretches is out of date, so the next refresh asks for both.
    if (this.#isRevised(state)) [this.#cursor, this.#revisedAt] = [undefined, -1]
    return state.messages
  }

  clear(): void {
    this.assume([])
    this.versions = {}
    this.answering = this.more = false
  }

  #isRevised({ generation, revisedAt }: ChatState): boolean {
    return generation === this.#generation && revisedAt !== this.#revisedAt
  }

  /** The page after those earlier messages that still hold. */
  #join(state: ChatState): UIMessage[] | undefined {
    const messages = state.generation === this.#generation ? joined(this.messages, state.messages) : undefined
    return this.#isRevised(state) ? messages?.slice(-state.messages.length) : messages
  }
}

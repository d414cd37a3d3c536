import { type AgentEventOf, agentEvents, exportProjection, type Message, transcriptProjection } from '@journal/agent'
import { type Committed, type Cursor, type Thread, ThreadJournalReplacedError } from '@journal/core'
import type { UIMessage } from 'ai'
import { Answer } from './answer.js'
import { assemble, type Reader } from './assemble.js'
import { asJson } from './chunk.js'
import { uiMessageOf } from './whole-messages.js'

export type RunEnd = AgentEventOf<'THREAD_RUN_COMPLETED'>

/** A chat as one reading of its thread found it. */
export class History {
  fold = exportProjection.initial()
  cursor!: Cursor
  /** The latest run that wrote an answer. */
  lastRun: { id: string; answer: Answer; end?: RunEnd } | undefined
  readonly #answers = new Map<string, Answer>()
  readonly #answersByCall = new Map<string, Answer | undefined>()

  static async load(thread: Thread<any>, signal?: AbortSignal): Promise<History> {
    try {
      const take = (history: History, event: Committed) => history.take(event)
      const { state, cursor } = await thread.withEvents(agentEvents).project(take, new History(), { signal })
      return Object.assign(state, { cursor })
    } catch (error) {
      if (error instanceof ThreadJournalReplacedError) return History.load(thread, signal)
      throw error
    }
  }

  take(event: Committed): this {
    this.fold = exportProjection.reduce(this.fold, event)
    const { type, messageId, callId } = event
    if (type === 'MESSAGES_RETRACTED') for (const id of event.messageIds) this.#answers.delete(id)
    if (type === 'THREAD_RUN_STARTED' && event.metadata?.uiMessageId) {
      this.lastRun = { id: event.runId, answer: this.#open(event.metadata.uiMessageId) }
    }
    if (type === 'THREAD_RUN_COMPLETED' && this.lastRun?.id === event.runId) {
      this.lastRun!.end = event as Committed<RunEnd>
      this.lastRun!.answer.endRun(event.outcome)
    }
    if (event.uiChunk) this.#open(messageId)
    const answer = messageId === undefined ? this.#answersByCall.get(callId) : this.#answers.get(messageId)
    if (callId !== undefined) this.#answersByCall.set(callId, answer)
    answer?.take(event)
    return this
  }

  /** Without what is for the model alone. */
  get shown(): Message[] {
    return transcriptProjection.view(this.fold).messages
  }

  /** Present if the message arrived as chunks. */
  answer(messageId: string): Answer | undefined {
    return this.#answers.get(messageId)
  }

  /** If an answer's chunks are out of order, what the transcript makes of them stands in, and the chat goes on. */
  async uiMessage(message: Message, reader: Reader = 'browser'): Promise<UIMessage> {
    const answer = this.answer(message.id)
    return asJson((answer && (await assemble(answer, reader))) ?? uiMessageOf(message))
  }

  #open(messageId: string): Answer {
    if (!this.#answers.has(messageId)) this.#answers.set(messageId, new Answer(messageId))
    return this.#answers.get(messageId)!
  }
}

/** The chat as its user sees it, with as much of an unfinished answer as is committed. */
export async function loadMessages<Loaded extends UIMessage = UIMessage>(
  thread: Thread<any>,
  { signal }: { signal?: AbortSignal | undefined } = {},
): Promise<Loaded[]> {
  const history = await History.load(thread, signal)
  const messages: UIMessage[] = []
  for (const message of history.shown) messages.push(await history.uiMessage(message))
  return messages as Loaded[]
}

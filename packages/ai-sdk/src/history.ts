import type { Activity, AgentEventOf, Message, PageOptions } from '@journal/agent'
import { type Conversation, conversationAfter, load, loadPage, shownMessagesOf, stepsIn } from '@journal/agent/layer'
import type { AnyEvent, Committed, Cursor, Thread } from '@journal/core'
import { checkOptions } from '@journal/core/layer'
import type { UIMessage } from 'ai'
import { Answer } from './codec/answer.js'
import { assemble } from './codec/assemble.js'
import type { Reader } from './codec/chunk.js'
import { withPrivateMetadata } from './codec/private-metadata.js'
import { uiMessageOf } from './codec/whole-messages.js'
import { withFileContents } from './files.js'

export type RunEnd = AgentEventOf<'THREAD_RUN_COMPLETED'>

/** A chat, or a stretch of it, as one reading of its thread found it. */
export class History {
  conversation: Conversation
  readonly cursor: Cursor

  constructor({ conversation, cursor }: { conversation: Conversation; cursor: Cursor }) {
    this.conversation = conversation
    this.cursor = cursor
  }

  static async load(thread: Thread<any>, signal?: AbortSignal): Promise<History> {
    return new History(await load(thread, { signal }))
  }

  /** Enough of the chat's end for `lastRun` and the last message. */
  static async loadEnd(thread: Thread<any>, signal?: AbortSignal): Promise<History> {
    const page = await loadPage(thread, { last: 2, signal })
    const history = new History(page)
    const answerId = history.#lastRun()?.answerId
    const hasAll = !page.more || (answerId !== undefined && history.conversation.messages.get(answerId) !== undefined)
    return hasAll ? history : History.load(thread, signal)
  }

  /** Adds events that were committed just after `cursor`, which stays. */
  add(events: readonly AnyEvent[]): void {
    for (const [index, event] of events.entries()) {
      const committed = { ...event, threadSequenceNumber: this.cursor.sequenceNumber + index + 1 } as Committed
      this.conversation = conversationAfter(this.conversation, committed)
    }
  }

  /** Without what is for the model alone. */
  get shown(): Message[] {
    return shownMessagesOf(this.conversation)
  }

  /** The latest run that wrote an answer. */
  lastRun(): { id: string; answer: Answer; end: RunEnd | undefined } | undefined {
    const run = this.#lastRun()
    if (!run) return undefined
    return {
      id: run.id,
      answer: this.answer(run.answerId) ?? new Answer(run.answerId),
      end: run.end as RunEnd | undefined,
    }
  }

  /** A new object, if the message arrived as chunks. */
  answer(messageId: string): Answer | undefined {
    const trace = this.conversation.messages.get(messageId)?.trace
    return trace && Answer.of(messageId, stepsIn(trace))
  }

  /** If an answer's chunks are out of order, what the transcript makes of them stands in, and the chat goes on. */
  uiMessage(message: Message, reader: Reader = 'browser'): UIMessage | Promise<UIMessage> {
    const answer = this.answer(message.id)
    const finish = (assembled: UIMessage | undefined) => {
      const whole = assembled ?? uiMessageOf(message)
      return reader === 'model' ? withPrivateMetadata(whole, message) : whole
    }
    const assembled = answer && assemble(answer, reader)
    return assembled instanceof Promise ? assembled.then(finish) : finish(assembled)
  }

  /** For a browser. */
  async uiMessages(): Promise<UIMessage[]> {
    const messages: UIMessage[] = []
    for (const message of this.shown) {
      const built = this.uiMessage(message)
      messages.push(built instanceof Promise ? await built : built)
    }
    return messages
  }

  #lastRun(): (Activity & { answerId: string }) | undefined {
    const answerOf = ({ kind, start }: Activity) =>
      kind === 'run' && (start.metadata as AnyEvent | undefined)?.uiMessageId
    const run = [...this.conversation.activities.values()].findLast(({ activity }) => answerOf(activity))?.activity
    return run && { ...run, answerId: answerOf(run) }
  }
}

export interface LoadOptions extends PageOptions {
  /** `false` leaves unread the attachments that `useJournalChat` stored. Each `url` is then `journal-file:` and an id. */
  attachments?: boolean | undefined
}

export interface LoadedChat<Loaded extends UIMessage = UIMessage> {
  messages: Loaded[]
  /** Whether an answer was under way when the messages were read. It is the `resume` for `useChat`. */
  answering: boolean
}

/**
 * The chat as its user sees it, with as much of an unfinished answer as is committed. With `last` or `before` it gives
 * one page, at a cost that does not depend on the chat's length. Fewer messages than `last` means that none are
 * earlier.
 * @throws `INVALID_ARGUMENT` if the message `before` is gone.
 * @example
 * const { messages, answering } = await loadChat(thread, { last: 50 })
 */
export async function loadChat<Loaded extends UIMessage = UIMessage>(
  thread: Thread<any>,
  options?: LoadOptions,
): Promise<LoadedChat<Loaded>> {
  const {
    last,
    before,
    signal,
    attachments = true,
  } = checkOptions(options, ['last', 'before', 'signal', 'attachments'])
  const isPage = last !== undefined || before !== undefined
  const history = new History(await (isPage ? loadPage(thread, { last, before, signal }) : load(thread, { signal })))
  const linked = await history.uiMessages()
  const messages = attachments ? await withFileContents(thread, linked) : linked
  return { messages: messages as Loaded[], answering: history.conversation.run !== undefined }
}

/**
 * Gives the `messages` of `loadChat`.
 * @throws `INVALID_ARGUMENT` if the message `before` is gone.
 * @example
 * console.log(await loadMessages(thread))
 */
export async function loadMessages<Loaded extends UIMessage = UIMessage>(
  thread: Thread<any>,
  options?: LoadOptions,
): Promise<Loaded[]> {
  return (await loadChat<Loaded>(thread, options)).messages
}

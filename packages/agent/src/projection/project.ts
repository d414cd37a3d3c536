import type { BaseEvent, Committed, Cursor, Thread } from '@journal/core'
import { checkOptions } from '@journal/core/layer'
import { type AgentEvent, type AnyThread, agentThread } from '../events/agent-events.js'
import { load, loadPage, type PageOptions, type ProjectOptions } from '../snapshot/conversation-view.js'
import type { Conversation } from './conversation.js'
import type { Message } from './message.js'
import { type ModelContext, modelContextOf } from './model-context.js'
import { exportOf, shownMessagesOf, type ThreadExport, type Transcript, transcriptOf } from './transcript.js'

async function project<View>(
  thread: AnyThread,
  viewOf: (conversation: Conversation) => View,
  options?: ProjectOptions,
) {
  const { conversation, cursor } = await load(thread, checkOptions(options, ['through', 'signal']))
  return { ...viewOf(conversation), cursor }
}

/**
 * Gives what a user sees: every message, compacted or not, and nothing that is `serverOnly`. A delta with no start
 * opens an assistant message. A tool call's part holds its result, however much later that came.
 * @throws `CORRUPT_EVENT` or `UNKNOWN_EVENT` at an agent event that is malformed or of an unknown version.
 * @example
 * import { transcript } from '@journal/agent'
 * for (const { role, parts } of (await transcript(thread)).messages) console.log(role, parts)
 */
export function transcript(thread: AnyThread, options?: ProjectOptions): Promise<Transcript & { cursor: Cursor }> {
  return project(thread, transcriptOf, options)
}

export interface TranscriptPage {
  /** Oldest first. */
  messages: Message[]
  /** Whether there are earlier ones. */
  more: boolean
  cursor: Cursor
}

/**
 * Gives the transcript's newest messages, or those before one, at a cost that does not depend on its length.
 * @throws `INVALID_ARGUMENT` if the message `before` is gone.
 * @throws `CORRUPT_EVENT` or `UNKNOWN_EVENT`, as in `transcript`.
 * @example
 * import { transcriptPage } from '@journal/agent'
 * const { messages, more } = await transcriptPage(thread, { last: 1 })
 * if (more) await transcriptPage(thread, { last: 50, before: messages[0].id })
 */
export async function transcriptPage(thread: AnyThread, options?: PageOptions): Promise<TranscriptPage> {
  const { conversation, more, cursor } = await loadPage(thread, checkOptions(options, ['last', 'before', 'signal']))
  return { messages: shownMessagesOf(conversation), more, cursor }
}

/**
 * Gives the messages to send to the model, with summaries in place of what they cover. They are always well formed:
 *
 * - Results follow their calls at once, an unanswered call gets an error result, and call ids are unique.
 * - Arguments that are not a JSON object become `{}`, and half a surrogate pair becomes U+FFFD.
 * - Empty text, unfinished calls, results with no call and reasoning that leads to nothing are left out.
 * - A message of reasoning alone joins the assistant message that follows it in the same run.
 * - An answer that was cut off in its text ends with the part `[This message was cut off before it was finished.]`.
 * @throws `CORRUPT_EVENT` or `UNKNOWN_EVENT`, as in `transcript`.
 * @example
 * import { modelContext } from '@journal/agent'
 * const { messages } = await modelContext(thread)
 */
export function modelContext(thread: AnyThread, options?: ProjectOptions): Promise<ModelContext & { cursor: Cursor }> {
  return project(thread, modelContextOf, options)
}

export interface ExportOptions extends ProjectOptions {
  /** Adds every stored event: your own types too, and values that later events have overwritten. */
  events?: boolean | undefined
}

/**
 * Gives the transcript with all that is `serverOnly`, the retracted messages and the middleware's state.
 * @throws `CORRUPT_EVENT` or `UNKNOWN_EVENT`, as in `transcript`.
 * @example
 * import { exportThread } from '@journal/agent'
 * console.log(JSON.stringify(await exportThread(thread, { events: true })))
 */
export async function exportThread<Event extends BaseEvent>(
  thread: Thread<Event>,
  options?: ExportOptions,
): Promise<ThreadExport & { cursor: Cursor; events?: Committed<Event | AgentEvent>[] }> {
  const { events: withEvents, ...range } = checkOptions(options, ['through', 'signal', 'events'])
  const exported = await project(thread, exportOf, range)
  if (!withEvents) return exported
  const history = agentThread(thread).read({ through: exported.cursor, signal: range.signal })
  return { ...exported, events: (await history.toArray()).events }
}

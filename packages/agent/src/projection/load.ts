import type { Cursor, ReadOptions } from '@journal/core'
import { type AnyThread, agentThread } from '../events/agent-events.js'
import { type Conversation, emptyConversation } from './conversation.js'
import { foldAfter, foldOf, settle } from './fold.js'
import { type ModelContext, modelContextOf } from './model-context.js'
import { exportOf, type ThreadExport, type Transcript, transcriptOf } from './transcript.js'

export type ProjectOptions = Pick<ReadOptions, 'through' | 'signal'>

export interface Loaded {
  readonly conversation: Conversation
  readonly cursor: Cursor
}

/** Replays a thread, or with `from` only what is new, which uses up `from`. */
export async function load(
  thread: AnyThread,
  { from, through, signal }: ProjectOptions & { from?: Loaded } = {},
): Promise<Loaded> {
  const initial = foldOf(from?.conversation ?? emptyConversation(() => new Map()))
  const { state, cursor } = await agentThread(thread).project(foldAfter, initial, {
    after: from?.cursor,
    through,
    signal,
  })
  return { conversation: settle(state), cursor }
}

async function project<View>(thread: AnyThread, viewOf: (conversation: Conversation) => View, options: ProjectOptions) {
  const { conversation, cursor } = await load(thread, { through: options.through, signal: options.signal })
  return { ...viewOf(conversation), cursor }
}

/** What a user sees: every message, compacted or not, and nothing that is `serverOnly`. */
export function transcript(thread: AnyThread, options: ProjectOptions = {}): Promise<Transcript & { cursor: Cursor }> {
  return project(thread, transcriptOf, options)
}

/** What to send to the model: checkpoints applied, every call paired with a result, all text well formed. */
export function modelContext(
  thread: AnyThread,
  options: ProjectOptions = {},
): Promise<ModelContext & { cursor: Cursor }> {
  return project(thread, modelContextOf, options)
}

/** All that the thread means, `serverOnly` included. */
export function exportThread(
  thread: AnyThread,
  options: ProjectOptions = {},
): Promise<ThreadExport & { cursor: Cursor }> {
  return project(thread, exportOf, options)
}

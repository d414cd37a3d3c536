import type { Cursor, ReadOptions, StoredState, View, ViewDefinition } from '@journal/core'
import { InvalidArgumentError } from '@journal/core'
import { type AnyThread, agentThread } from '../events/agent-events.js'
import { type Conversation, emptyConversation } from '../projection/conversation.js'
import { type Fold, foldAfter, foldOf, settle } from '../projection/fold.js'
import type { Table } from '../projection/table.js'
import { shownMessage } from '../projection/transcript.js'
import { readAttachments, withReference } from './attachments.js'
import { isMessageKey, loadConversation, messageInRow, messageKey, saveConversation } from './rows.js'

/** Its tables change in place, so the gathered deltas may be settled only once. */
interface Held {
  fold: Fold
}

function conversationIn(held: Held): Conversation {
  held.fold = foldOf(settle(held.fold))
  return held.fold.conversation
}

const plainTable = <Value>(): Table<Value> => new Map()

/** Makes a part of a conversation report each row that the fold looks for in vain. */
function reporting(conversation: Conversation, lacks: NonNullable<StoredState['lacks']>): Conversation {
  const { messages, calls, activities, removed } = conversation
  for (const table of [messages, calls, activities, removed] as Table<unknown>[]) {
    const get = table.get.bind(table)
    table.get = (key) => get(key) ?? lacks(table === messages ? messageKey(key) : undefined)
  }
  return conversation
}

/** Raise it with any change to the fold or to its rows. */
export const VERSION = 2

const DEFINITION: ViewDefinition<Held> = {
  name: 'agent',
  version: VERSION,
  initial: () => ({ fold: foldOf(emptyConversation(plainTable)) }),
  reduce: (held, event) => ((held.fold = foldAfter(held.fold, withReference(event))), held),
  save: (held) => saveConversation(conversationIn(held)),
  load: (stored) => {
    const conversation = loadConversation(stored, plainTable)
    return { fold: foldOf(stored.lacks ? reporting(conversation, stored.lacks) : conversation) }
  },
  indexed: isMessageKey,
}

const viewOf = (thread: AnyThread): View<Held> => agentThread(thread).view(DEFINITION as ViewDefinition<Held, any>)

export type ProjectOptions = Pick<ReadOptions, 'through' | 'signal'>

export interface Loaded {
  readonly conversation: Conversation
  readonly cursor: Cursor
}

/** Loads a thread from its snapshot, or with `from` only what is new, which uses up `from`. */
export async function load(
  thread: AnyThread,
  { from, through, signal }: ProjectOptions & { from?: Loaded } = {},
): Promise<Loaded> {
  if (from) {
    const range = { after: from.cursor, through, signal }
    const { state, cursor } = await agentThread(thread).project(foldAfter, foldOf(from.conversation), range)
    return { conversation: settle(state), cursor }
  }
  const view = viewOf(thread)
  const { state, cursor } = await (through === undefined ? view.refresh({ signal }) : view.at(through, { signal }))
  const conversation = conversationIn(state)
  if (!(await readAttachments(thread, conversation, signal))) return load(thread, { through, signal })
  return { conversation, cursor }
}

export interface PageOptions {
  /** How many messages. Default 50. */
  last?: number | undefined
  /** The id of the message that follows the page. Default: the page ends with the newest. */
  before?: string | undefined
  signal?: AbortSignal | undefined
}

/** The stretch of a conversation that has the last messages which a user sees. Messages cannot be folded onto it. */
export async function loadPage(
  thread: AnyThread,
  { last = 50, before, signal }: PageOptions,
): Promise<Loaded & { more: boolean }> {
  if (before !== undefined && typeof before !== 'string')
    throw new InvalidArgumentError("before must be a message's id.")
  const page = await viewOf(thread).page({
    last,
    before: before === undefined ? undefined : messageKey(before),
    counts: (key, row) => isMessageKey(key) && shownMessage(messageInRow(key, row)) !== null,
    signal,
  })
  const conversation = loadConversation(page, plainTable)
  if (!(await readAttachments(thread, conversation, signal))) return loadPage(thread, { last, before, signal })
  return { conversation, cursor: page.cursor, more: page.more }
}

/** Brings the snapshot up to date, if it is at least so many events behind. It never rejects. */
export function saveSnapshot(thread: AnyThread, minEvents = 1): Promise<void> {
  return viewOf(thread).save({ minEvents })
}

// Fewer events than this are quicker to fold than to save.
const SNAPSHOT_EVENTS = 32

/** In the background, for a writer that has finished. */
export function saveSnapshotIfDue(thread: AnyThread): void {
  void saveSnapshot(thread, SNAPSHOT_EVENTS)
}

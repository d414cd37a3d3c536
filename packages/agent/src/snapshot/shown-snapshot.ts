import type { RemoteSnapshot } from '@journal/core'
import { withoutServerOnly } from '@journal/core/layer'
import { OrderedMap } from 'immutable'
import { type Conversation, type MessageEntry, wholeMessage } from '../projection/conversation.js'
import { type Fold, foldOf } from '../projection/fold.js'
import { HIDDEN_PART } from '../projection/parts.js'
import type { Table } from '../projection/table.js'
import { isHidden, shownActivity, shownMetadata, shownPart } from '../projection/transcript.js'
import { load, VERSION } from './conversation-view.js'
import { loadConversation, saveConversation } from './rows.js'

/** The transcript's state as a browser would have folded it, from events that have lost their `serverOnly`. */
export const SHOWN_SNAPSHOT: RemoteSnapshot<Fold> = {
  name: `agent.transcript.${VERSION}`,
  async take(thread, { signal }) {
    const { conversation, cursor } = await load(thread, { signal })
    return { data: saveConversation(shown(conversation)), cursor }
  },
  restore: ({ head, rows }) => foldOf(loadConversation({ head, rows: new Map(rows) }, () => OrderedMap())),
}

// Each field is named, so that a new one cannot reach a browser by default.
function shown(whole: Conversation): Conversation {
  const { calls, removed, removedAt, newestMessageId, revisedAt, run } = whole
  return {
    messages: mapped(whole.messages, shownEntry),
    activities: mapped(whole.activities, (entry) => ({ ...entry, activity: shownActivity(entry.activity) })),
    checkpoints: mapped(whole.checkpoints, (entry) => ({ ...entry, checkpoint: withoutServerOnly(entry.checkpoint) })),
    metadata: shownMetadata(whole.metadata),
    retracted: new Map(),
    withdrawn: new Map(),
    middleware: undefined,
    calls,
    removed,
    removedAt,
    newestMessageId,
    revisedAt,
    run,
  }
}

function shownEntry(entry: MessageEntry): MessageEntry {
  const message = wholeMessage(entry)
  const parts = message.parts.map((part) => (isHidden(part) ? HIDDEN_PART : shownPart(part)))
  // A browser's fold needs to know only that there is one.
  const trace = entry.trace && { saved: [], parts }
  return { ...entry, message: { ...withoutServerOnly(message), parts }, older: undefined, trace }
}

/** For saving, which reads only the values. */
function mapped<Value>(table: Table<Value>, change: (value: Value) => Value): Table<Value> {
  return new Map(Array.from(table.values(), (value, index) => [String(index), change(value)]))
}

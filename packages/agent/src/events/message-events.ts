import * as z from 'zod'
import { event, id, json, record } from './fields.js'

/** Fields that describe a message. Any event that can open one takes them, and the first value of each stands. */
const opening = {
  messageId: id,
  authorName: z.string().optional(),
  /** Where it came from, such as `'steering'` or `'background-notification'`. */
  source: z.string().optional(),
  /** Keeps the message out of the model's context. */
  displayOnly: z.boolean().optional(),
  /** Epoch milliseconds. Default: the commit time. */
  createdAt: z.number().optional(),
}

// A system prompt cannot be streamed in the open, where browsers would get it.
const publicRole = z.enum(['user', 'assistant']).optional()
/** Needed only where several parts of one message stream at once. */
const partId = id.optional()
const content = z.looseObject({ type: id })
const delta = event({ messageId: id, partId, text: z.string() })
const end = event({ messageId: id, partId })

export const messageEvents = {
  TEXT_MESSAGE_START: event({ ...opening, role: publicRole }),
  TEXT_DELTA: delta,
  /** With a `partId` it ends that part; without, the message. */
  TEXT_MESSAGE_END: end,
  REASONING_MESSAGE_START: event({ ...opening, role: publicRole, partId }),
  /** Signatures and encrypted reasoning go under `serverOnly`, here or on the start or end. */
  REASONING_DELTA: delta,
  REASONING_MESSAGE_END: end,
  /** One whole part: text, an image, a file, a citation. Under `serverOnly` only the model sees it. */
  CONTENT_ADDED: event({
    ...opening,
    role: z.enum(['system', 'user', 'assistant']).optional(),
    content: content.optional(),
    serverOnly: z.looseObject({ content: content.optional() }).optional(),
  })
    .refine((added) => !added.content !== !added.serverOnly?.content, 'give either content or serverOnly.content')
    .refine((added) => added.role !== 'system' || !added.content, 'a system prompt goes under serverOnly.content'),
  /** Adds `metadata` or `serverOnly` to a message, and changes none of its parts. */
  MESSAGE_UPDATED: event({ messageId: id }),
  /**
   * Takes messages out of every projection, for an edit or a regenerated answer. Streams can use their ids again. An id
   * that no message has now withdraws a chat's earlier versions with that id.
   */
  MESSAGES_RETRACTED: event({
    messageIds: z.array(id),
    /** Set by a hard compaction on the `textMessage`s and users' messages that it has removed, so that none is taken for new. */
    removed: z.boolean().optional(),
  }),

  TOOL_CALL_START: event({ messageId: id, callId: id, name: id, callType: z.string().optional() }),
  TOOL_CALL_ARGS_DELTA: event({ callId: id, text: z.string() }),
  /** The complete arguments, in place of any deltas. */
  TOOL_CALL_ARGS: event({ callId: id, argsJson: z.string() }),
  /** With `messageId` and `name` it needs no start. */
  TOOL_CALL_END: event({ callId: id, messageId: id.optional(), name: id.optional(), argsJson: z.string().optional() }),
  /** A result under `serverOnly` is the one that the model gets. */
  TOOL_CALL_RESULT: event({
    callId: id,
    result: json.optional(),
    isError: z.boolean().optional(),
    serverOnly: record.optional(),
  }),
}

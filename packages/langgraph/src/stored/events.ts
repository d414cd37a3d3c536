import type { EventOf } from '@journal/core'
import * as z from 'zod'

/** A serializer's output: short `text` in place, or the position of its last `LANGGRAPH_TEXT`. */
const value = z.object({
  text: z.string().optional(),
  at: z.number().optional(),
  /** The serializer's name for the encoding, unless that is `json`. */
  type: z.string().optional(),
  /** Set if the bytes are not UTF-8. */
  base64: z.literal(true).optional(),
})

/** The registry of a saver's events. The saver adds it by itself; other readers of a typed journal need it. */
export const langgraphEvents = {
  LANGGRAPH_CHECKPOINT: z.object({
    namespace: z.string(),
    id: z.string(),
    parent: z.string().optional(),
    /** Set if it did not become its namespace's latest. */
    behind: z.literal(true).optional(),
    /** The `thread_id`, where the session's id is only its hash. */
    graphThreadId: z.string().optional(),
    serverOnly: z.object({
      values: z.array(z.tuple([z.string(), value])),
      /** Absent from a pruned checkpoint, which stays only for the delta channels of later ones. */
      details: z.object({ checkpoint: z.unknown(), metadata: value }).optional(),
    }),
  }),
  /** What one task wrote after the checkpoint `id`, which may be stored later than this. */
  LANGGRAPH_WRITES: z.object({
    namespace: z.string(),
    id: z.string(),
    taskId: z.string(),
    taskPath: z.string(),
    /** For each index of a task the first write counts, but for a negative one the last. */
    serverOnly: z.object({ writes: z.array(z.object({ index: z.number(), channel: z.string(), value })) }),
  }),
  /** A long text, as new strings and as ranges `[start, length]` of the text at the position `base`, in UTF-16 units. */
  LANGGRAPH_TEXT: z.object({
    base: z.number().optional(),
    /** Set if its pieces follow those of the event before it. */
    continues: z.literal(true).optional(),
    serverOnly: z.object({ pieces: z.array(z.union([z.string(), z.tuple([z.number(), z.number()])])) }),
  }),
}

export type SaverEvent = EventOf<typeof langgraphEvents>
export type CheckpointEvent = Extract<SaverEvent, { type: 'LANGGRAPH_CHECKPOINT' }>
export type WritesEvent = Extract<SaverEvent, { type: 'LANGGRAPH_WRITES' }>
export type TextEvent = Extract<SaverEvent, { type: 'LANGGRAPH_TEXT' }>
export type Value = z.infer<typeof value>
/** A value with its whole text. */
export type Serialized = Omit<Value, 'at' | 'text'> & { text: string }

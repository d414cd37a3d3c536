import { createHash } from 'node:crypto'
import type { SessionStoreEntry } from '@anthropic-ai/claude-agent-sdk'
import type { EventOf, Proposed } from '@journal/core'
import * as z from 'zod'

/** The registry of a transcript's events. The store adds it by itself; other readers of a typed journal need it. */
export const claudeAgentEvents = {
  /** Entries hold file contents, local paths and hidden prompts. */
  CLAUDE_ENTRY: z.object({ serverOnly: z.object({ entry: z.unknown() }) }),
}

type EntryEvent = EventOf<typeof claudeAgentEvents>

/**
 * An entry with a uuid is known by its whole content, since the SDK writes a uuid again with changes and reads the last
 * copy. Any other, such as a title, may rightly come twice, and is known only by its place in this call.
 */
export function eventsOf(entries: SessionStoreEntry[], callId: string): Proposed<EntryEvent>[] {
  const events = new Map<string, Proposed<EntryEvent>>()
  for (const [index, entry] of entries.entries()) {
    const eventId = entry.uuid
      ? createHash('sha256').update(JSON.stringify(entry)).digest('base64url').slice(0, 27)
      : `${callId}:${index}`
    events.set(eventId, { type: 'CLAUDE_ENTRY', serverOnly: { entry }, eventId })
  }
  return [...events.values()]
}

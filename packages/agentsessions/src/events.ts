import { createHash } from 'node:crypto'
import type { JsonObject } from '@journal/core'
import type { ExportDocument } from './document.js'

/**
 * A record's `message` is a turn, whose role defaults to `user`. A `tool` or `result` is a tool call. Any other body is
 * an artifact.
 */
export type Payload =
  | { kind: 'turn'; role: string }
  | { kind: 'tool-call'; callId: string; toolName: string; state: 'requested' | 'completed' | 'failed' }
  | { kind: 'artifact' }

export interface ReplayedEvent {
  eventId: string
  /** The session's uid. */
  sessionId: string
  seq: number
  /** Counts through all sessions, in the order given. */
  position: number
  cursor: string
  /** RFC 3339. The Unix epoch if the record has no time. */
  occurredAt: string
  payload: Payload
  reference: { key: string; purpose: 'agentsessions.record'; byteLength: number }
  /** The whole event, as proto3 JSON. */
  record: JsonObject
}

export const CURSOR_PREFIX = 'agentsessions:'

/** The first 16 bytes of the digest, read as .NET reads a GUID: the first three groups are little-endian. */
function eventIdOf(uid: string, contentHash: string): string {
  const digest = createHash('sha256').update(`${uid}\n${contentHash}`).digest()
  const bounds = [0, 4, 6, 8, 10, 16]
  const groups = bounds.slice(1).map((end, index) => digest.subarray(bounds[index], end))
  return groups.map((group, index) => (index < 3 ? group.reverse() : group).toString('hex')).join('-')
}

function escaped(uid: string): string {
  return encodeURIComponent(uid).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)
}

function payloadOf({ message, tool, result }: Record<string, any>, toolNames: Map<string, string>): Payload {
  if (message) return { kind: 'turn', role: message.role ?? 'user' }
  if (!tool && !result) return { kind: 'artifact' }
  const callId = (tool ?? result).id ?? ''
  if (tool) toolNames.set(callId, tool.tool ?? 'unknown')
  const state = tool ? 'requested' : result.is_error ? 'failed' : 'completed'
  return { kind: 'tool-call', callId, toolName: toolNames.get(callId) ?? 'unknown', state }
}

/** `before` is how many events the earlier sessions have. */
export function eventsOf({ session, records }: ExportDocument, decoded: JsonObject[], before: number): ReplayedEvent[] {
  const toolNames = new Map<string, string>()
  return records.map(({ content_hash, event }, index) => {
    const [record, seq] = [decoded[index]!, index + 1]
    return {
      eventId: eventIdOf(session.uid, content_hash),
      sessionId: session.uid,
      seq,
      position: before + seq,
      cursor: CURSOR_PREFIX + (before + seq),
      occurredAt: (record.ts as string | undefined) ?? '1970-01-01T00:00:00Z',
      payload: payloadOf(record, toolNames),
      reference: {
        key: `agentsessions/${escaped(session.uid)}/${seq}`,
        purpose: 'agentsessions.record',
        byteLength: Buffer.byteLength(event, 'base64'),
      },
      record,
    }
  })
}

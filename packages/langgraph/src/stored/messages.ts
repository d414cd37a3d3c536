import { InvalidArgumentError } from '@journal/core'
import { Catalog } from './catalog.js'
import type { SaverEvent, Value } from './events.js'
import { Reader } from './reader.js'

export interface StoredMessage {
  /** `user`, `assistant`, `system`, `tool`, or a role of the graph's own. */
  role: string
  /** Text, or LangChain's content blocks. */
  content: string | unknown[]
  id?: string | undefined
  name?: string | undefined
  toolCalls?: { id?: string; name: string; args: unknown }[] | undefined
  toolCallId?: string | undefined
}

const ROLES = new Map([
  ['human', 'user'],
  ['ai', 'assistant'],
])

/**
 * The `messages` channel at the root graph's latest checkpoint, from all of a thread's events. There are none if the
 * graph has no such channel, or a serializer that does not write JSON.
 */
export async function latestMessages(
  events: readonly { type: string; threadSequenceNumber: number }[],
): Promise<StoredMessage[]> {
  if (events.some((event, n) => event.threadSequenceNumber !== n + 1)) {
    throw new InvalidArgumentError("Give all the events of a saver's thread, from the first.")
  }
  const stored = events as unknown as SaverEvent[]
  const catalog = stored.reduce((known, event, n) => known.add(event, n + 1), new Catalog())
  const reader = Reader.of(catalog, stored)
  const latest = catalog.find('')
  if (!latest) return []
  const read = async (value: Value | undefined) =>
    !value || value.type || value.base64 ? undefined : JSON.parse((await reader.value(value)).text, withoutUndefined)

  const whole = new Map((await reader.checkpoint(latest)).serverOnly.values).get('messages')
  const { seed, writes } = whole
    ? { seed: whole, writes: [] }
    : (await reader.histories(latest, ['messages'])).get('messages')!
  const first = await read(seed)
  const seeded = messagesIn(first?.type === 'delta_snapshot' ? first.value : first)
  if (writes.length === 0) return seeded

  // A delta channel's reducer is code, which is not stored. This is the rule of LangGraph's own for messages.
  const messages = new Map(seeded.map((message) => [message.id ?? message, message]))
  for (const { value } of writes) {
    const written = await read(value)
    const overwrite = written?.__overwrite__
    if (overwrite) messages.clear()
    for (const message of messagesIn(overwrite ?? written)) {
      if (message.role !== 'remove') messages.set(message.id ?? message, message)
      else if (message.id === '__remove_all__') messages.clear()
      else messages.delete(message.id!)
    }
  }
  return [...messages.values()]
}

function withoutUndefined(_key: string, value: any): unknown {
  return value?.lc === 2 && value.type === 'undefined' ? undefined : value
}

function messagesIn(value: unknown): StoredMessage[] {
  return [value].flat().flatMap((each) => messageOf(each) ?? [])
}

/** A graph may hold LangChain's classes, plain objects, pairs of a role and content, or bare text. */
function messageOf(stored: any): StoredMessage | undefined {
  if (typeof stored === 'string') return { role: 'user', content: stored }
  const fields = Array.isArray(stored) ? { role: stored[0], content: stored[1] } : (stored?.kwargs ?? stored)
  const className = stored?.kwargs && String(stored.id?.at(-1))
  const role = fields?.role ?? className?.replace(/Message(Chunk)?$/, '').toLowerCase() ?? fields?.type
  if (typeof role !== 'string') return undefined
  const content = fields.content ?? fields.content_blocks
  const calls = Array.isArray(fields.tool_calls) ? fields.tool_calls : []
  return {
    role: ROLES.get(role) ?? role,
    content: typeof content === 'string' || Array.isArray(content) ? content : '',
    id: fields.id,
    name: fields.name,
    toolCalls: calls.length > 0 ? calls.map(toolCallOf) : undefined,
    toolCallId: fields.tool_call_id,
  }
}

function toolCallOf(call: any): NonNullable<StoredMessage['toolCalls']>[number] {
  return { id: call?.id, name: call?.name ?? call?.function?.name, args: call?.args ?? call?.function?.arguments }
}

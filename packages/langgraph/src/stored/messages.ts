export interface StoredMessage {
  /** `user`, `assistant`, `system`, `tool`, or a role of the graph's own. */
  role: string
  /** Text, or LangChain's content blocks. */
  content: string | unknown[]
  id?: string | undefined
  name?: string | undefined
  toolCalls?: { id?: string; name: string; args: unknown }[] | undefined
  toolCallId?: string | undefined
  /** Set on the message of a tool that failed. */
  isError?: true | undefined
}

const ROLES = new Map([
  ['human', 'user'],
  ['ai', 'assistant'],
])

export function messagesIn(value: unknown): StoredMessage[] {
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
    isError: fields.status === 'error' || undefined,
  }
}

function toolCallOf(call: any): NonNullable<StoredMessage['toolCalls']>[number] {
  return { id: call?.id, name: call?.name ?? call?.function?.name, args: call?.args ?? call?.function?.arguments }
}

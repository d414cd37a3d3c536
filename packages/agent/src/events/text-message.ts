import { type AnyEvent, InvalidArgumentError } from '@journal/core'
import { checkOptions } from '@journal/core/layer'
import type { AgentEventOf } from './agent-events.js'

export interface TextMessageOptions {
  /** Default: a new one. It also gives the event's id, so that appending the message again adds nothing. */
  messageId?: string
  /** Only the model sees it. A system message always is. */
  hidden?: boolean
}

/**
 * Builds a whole message as one event. Appending one `messageId` twice adds no message, even after a retraction, a
 * compaction or a fork. To edit a message, retract it and append the new text under a new id.
 * @example
 * await thread.append([textMessage('system', 'Be brief.', { messageId: 'rules' })])
 */
export function textMessage(
  role: 'system' | 'user' | 'assistant',
  text: string,
  options?: TextMessageOptions,
): AgentEventOf<'CONTENT_ADDED'> & { eventId: string } {
  const { messageId = crypto.randomUUID(), hidden = false } = checkOptions(options, ['messageId', 'hidden'])
  // A journal without a registry would store this, and every projection would then stop at it.
  if (!['system', 'user', 'assistant'].includes(role) || typeof text !== 'string') {
    throw new InvalidArgumentError("textMessage takes a role, 'system', 'user' or 'assistant', and then a string.")
  }
  if (typeof messageId !== 'string' || messageId === '') throw new InvalidArgumentError('messageId must be a string.')
  const content = { type: 'text', text }
  const placed = hidden || role === 'system' ? { serverOnly: { content } } : { content }
  return { type: 'CONTENT_ADDED', messageId, role, ...placed, eventId: `message:${messageId}` }
}

export function isTextMessage({ type, eventId, messageId }: AnyEvent): boolean {
  return type === 'CONTENT_ADDED' && eventId === `message:${messageId}`
}

import type { Message } from '@journal/agent'
import { messagesOf, retractedIds, shownMessage } from '@journal/agent/layer'
import type { AnyEvent } from '@journal/core'
import { ForbiddenError } from '@journal/http'
import type { UIMessage } from 'ai'
import { eventsOfChunk } from '../codec/chunk-events.js'
import { messageEvents } from '../codec/whole-messages.js'
import { ChatChangedError } from '../errors.js'
import type { History } from '../history.js'
import { assertCurrent, assertMayRetract, assertSeen, firstUnsent } from './seen.js'
import { type Claim, claimOf, type PageMessage, type Submission, unsentOf } from './submission.js'
import { assertSameResults, toolReplies } from './tool-replies.js'

export interface Plan {
  /** What the request adds to the thread. */
  readonly input: AnyEvent[]
  /** The user messages among that. */
  readonly added: UIMessage[]
  /** The message to write: a new one, or the last, to go on with. */
  readonly answerId: string
}

/** Decides what a request means for the stored history, or refuses it. */
export async function planTurn(
  history: History,
  submission: Submission,
  clientTools: readonly string[],
): Promise<Plan> {
  const { message, messageId, lastMessageId, regenerates, earlier } = submission
  const { shown } = history
  const at = shown.findIndex(({ id, role }) => id === message.id && role === message.role)
  if (at < 0) return planNewMessages(history, submission, clientTools)

  assertSeen(history, shown.slice(0, at + 1), [...earlier, message])
  if (message.role === 'assistant' && !regenerates) {
    return { input: await repliesIn(history, message, clientTools), added: [], answerId: message.id }
  }
  const isGone = (id: string | undefined) => id !== undefined && !history.conversation.messages.get(id)
  if (regenerates ? isGone(messageId) : messageId !== message.id) throw new ChatChangedError()
  assertMayRetract(shown.slice(at + 1), lastMessageId)
  if (!regenerates) return answering(retraction(history, message.id, 0), [message as UIMessage])
  assertCurrent(await history.uiMessage(shown[at]!), message)
  return answering(retraction(history, message.id, 1), [])
}

async function planNewMessages(
  history: History,
  { message, earlier, lastMessageId }: Submission,
  clientTools: readonly string[],
) {
  const { shown, conversation } = history
  const sentCount = firstUnsent(history, earlier)
  const added = [...unsentOf(earlier.slice(sentCount)), message]
  const retracted = retractedIds(conversation)
  if (added.some(({ id }) => retracted.has(id) || conversation.removed.get(id))) throw new ChatChangedError()
  // Under an id that is taken, a user's text would become part of that message.
  const isTaken = ({ id }: { id: string }) => conversation.messages.get(id) ?? conversation.checkpoints.get(id)
  if (message.role !== 'user' || added.some(isTaken) || new Set(added.map(({ id }) => id)).size < added.length)
    throw new ForbiddenError('A browser may add only a user message with a new id.')

  const sent = earlier.slice(0, sentCount)
  assertSeen(history, shown, sent)
  const previous = sent.at(-1)
  const stored = previous && shown.findLast(({ id }) => id === previous.id)
  // An answer that was summarised would otherwise pass for a greeting.
  const endsInUnknown = previous && !stored && lastMessageId === previous.id
  if (lastMessageId === null || endsInUnknown) assertMayRetract(shown, null)
  return answering(stored ? await repliesBefore(history, stored, previous, clientTools) : [], added as UIMessage[])
}

/** Checks the page's copy of the message before a new one, which may hold replies that were not sent by themselves. */
async function repliesBefore(history: History, stored: Message, copy: PageMessage, clientTools: readonly string[]) {
  const current = await history.uiMessage(stored)
  assertCurrent(current, copy)
  const claim = claimOf(copy)
  if (!claim) return []
  assertSameResults(current.parts, claim.parts, clientTools)
  // One that cannot be taken is no reason to refuse a new message.
  return newReplies(history, claim, clientTools).catch(() => [])
}

function answering(first: AnyEvent[], added: UIMessage[]): Plan {
  return { input: [...first, ...added.flatMap(messageEvents)], added, answerId: crypto.randomUUID() }
}

/** It marks the first message as a version to come back to, which one that the application retracts is not. */
export function retraction({ conversation }: History, messageId: string, skipped: number): AnyEvent[] {
  const messages = messagesOf(conversation)
  const from = messages.findIndex(({ id }) => id === messageId) + skipped
  const retracted = messages.slice(from).filter(({ role }) => role !== 'system')
  const first = retracted.find((message) => shownMessage(message) !== null)
  const mark = first ? [{ type: 'MESSAGE_UPDATED', messageId: first.id, metadata: { uiKept: true } }] : []
  return [...mark, { type: 'MESSAGES_RETRACTED', messageIds: retracted.map(({ id }) => id) }]
}

export async function repliesIn(history: History, claim: Claim, clientTools: readonly string[]) {
  const last = history.shown.at(-1)
  if (last?.id === claim.id) assertSameResults((await history.uiMessage(last)).parts, claim.parts, clientTools)
  return newReplies(history, claim, clientTools)
}

async function newReplies(history: History, { id, parts }: Claim, clientTools: readonly string[]) {
  const last = history.shown.at(-1)
  if (last?.id !== id || !history.answer(id)) throw new ChatChangedError()
  // For the model, a call that was cut off is still open.
  const stored = (await history.uiMessage(last, 'model')).parts
  const replies = toolReplies(stored, parts, clientTools)
  // Another page has sent the same, and had its answer.
  if (replies.length === 0 && sizeOf(parts) < sizeOf(stored)) throw new ChatChangedError()
  return replies.flatMap((reply) => eventsOfChunk(id, reply))
}

/** A client shows the start of a step only with the part after it. */
function sizeOf(parts: { type?: string | undefined }[]): number {
  return parts.filter(({ type }) => type !== 'step-start').length
}

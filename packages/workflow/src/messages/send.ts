import { LimitExceededError } from '@journal/core'
import { z } from 'zod'
import type { Access } from '../authority.js'
import { fingerprint, stepId } from '../digest.js'
import { WorkflowError } from '../errors.js'
import { MODES, PURPOSES, type Step } from '../events.js'
import { boundedCopy, id, jsonObject, parse, positive } from '../input.js'
import type { Decide, Draft } from '../log/draft.js'
import { assertActive, assertOpen, currentView, participantOf, type Scope, write } from '../scope.js'
import { DAY_MS } from '../settings.js'
import { close, closeIfLapsed, closeLapsed, endingId } from './closing.js'
import { messageOf, type WorkflowMessage } from './status.js'

const MAX_IN_AN_INBOX = 10_000
const MAX_IN_A_WORKFLOW = 100_000
const ASKING = ['question', 'approval-request', 'proposal']

export const sendFields = z.strictObject({
  from: id,
  to: id,
  /** It is remembered for the sender, for the life of the workflow. */
  idempotencyKey: id,
  payload: jsonObject,
  /** Default `'queued'`. An `'immediate'` message is claimed first, but never overtakes within a conversation. */
  mode: z.enum(MODES).default('queued'),
  /** Default `'text'`. A `'progress'` message is recorded and never claimed. */
  purpose: z.enum(PURPOSES).default('text'),
  /**
   * A message waits until the earlier ones with this id between the same two participants, in either direction, have
   * ended. Default: a new id.
   */
  conversationId: id.optional(),
  /** The purposes `'question'`, `'approval-request'` and `'proposal'` need one. */
  requestId: id.optional(),
  /** An acknowledged message from the other party. The reply joins its conversation. */
  replyTo: z.object({ messageId: positive, requestId: id.optional() }).optional(),
  /** Must be the sender's current execution fence. */
  senderFence: positive.optional(),
  /** Must be the recipient's current execution fence. A restart of the recipient then closes the message. */
  recipientFence: positive.optional(),
  /** Default one day, and at most seven. */
  ttlMs: positive.max(7 * DAY_MS).default(DAY_MS),
  /** How many claims there may be before the message is given up. Default 5. */
  maxAttempts: positive.max(1000).default(5),
})

export const sendRequest = sendFields
  .refine(({ from, to }) => from !== to, 'Address it to another participant')
  .refine(({ purpose, requestId }) => requestId || !ASKING.includes(purpose), 'A message that asks needs a requestId')

const unavailable = (rule: string) => new WorkflowError('REPLY_UNAVAILABLE', `A reply must ${rule}.`)

/** The one limit that lifts by itself, so a worker waits it out. */
export class NoRoomError extends LimitExceededError {}

export type SendRequest = z.input<typeof sendRequest>

type Request = z.output<typeof sendRequest>
type Sent = WorkflowMessage & { isDuplicate: boolean }

export function accessToSend({ from, to }: Request): Access {
  return { action: 'send', participantId: from, otherParticipantId: to }
}

export async function send(scope: Scope, given: SendRequest): Promise<Sent> {
  const request = boundedCopy(parse(sendRequest, given, 'the message'), 'message')
  return write(scope, accessToSend(request), () => prepareSend(scope, request, 'refuse'))
}

/**
 * `ifEnded` is for a recipient that has ended. Refusing would undo an acknowledgement that shares the step. `known` is a
 * message that need not be read again if this answers it.
 */
export async function prepareSend(
  scope: Scope,
  request: Request,
  ifEnded: 'refuse' | 'close',
  known?: WorkflowMessage,
): Promise<Decide<Sent>> {
  const { from, idempotencyKey, replyTo, senderFence, ...content } = request
  const key = fingerprint(from, idempotencyKey)
  const conversationId = replyTo ? await conversationAnswered(scope, request, known) : (content.conversationId ?? key)
  await scope.log.site.agenda.watchMessages(scope.projectId, scope.workflowId)
  const step: Step<'MESSAGE_SENT'> = {
    type: 'MESSAGE_SENT',
    eventId: stepId('sent', key),
    participantId: from,
    ...content,
    conversationId,
    replyTo: replyTo?.messageId,
  }
  return (draft) => {
    assertOpen(scope, draft.state, 'messages')
    const original = draft.find(step)
    if (original === 'other') {
      throw new WorkflowError('IDEMPOTENCY_CONFLICT', 'The sender used that key for another message. Use a new key.')
    }
    if (original) return { ...messageOf(original), isDuplicate: true }
    if (replyTo && draft.holderOf(endingId(replyTo.messageId))?.type !== 'MESSAGE_ACKNOWLEDGED')
      throw unavailable('follow the acknowledgement, or be passed to acknowledge')
    assertActive(draft.state, from, senderFence)
    const { status } = participantOf(draft.state, step.to)
    if (status === 'active' || ifEnded === 'refuse') assertActive(draft.state, step.to, step.recipientFence)
    const message = admit(draft, step)
    const pending = draft.state.pending.get(message.messageId)
    if (pending && status !== 'active') close(draft, pending, status)
    return { ...message, isDuplicate: false }
  }
}

function admit(draft: Draft, step: Step<'MESSAGE_SENT'>): WorkflowMessage {
  if (step.purpose === 'progress') return messageOf(draft.add(step))
  makeRoom(draft, step.to)
  const message = messageOf(draft.add(step))
  const { from: participantId, messageId } = message
  draft.add({ type: 'MESSAGE_ADMITTED', participantId, messageId, expiresAt: draft.now + step.ttlMs })
  return message
}

/** Closes the oldest messages if they have lapsed, and any that have when room is short. */
function makeRoom(draft: Draft, to: string): void {
  const excess = ({ pending } = draft.state) => {
    if (pending.inboxSize(to) >= MAX_IN_AN_INBOX) return `${MAX_IN_AN_INBOX} messages await ${JSON.stringify(to)}`
    return pending.size >= MAX_IN_A_WORKFLOW ? `${MAX_IN_A_WORKFLOW} messages are pending` : undefined
  }
  for (const message of draft.state.pending.all()) if (!closeIfLapsed(draft, message)) break
  while (excess()) {
    if (draft.state.pending.nextLapse > draft.now || closeLapsed(draft) === 0)
      throw new NoRoomError(`${excess()}. Send again when some are acknowledged.`)
  }
}

export async function sentMessage(scope: Scope, messageId: number): Promise<WorkflowMessage | undefined> {
  const view = await currentView(scope, 'messages')
  const sent = await scope.log.site.sent.get(scope.thread, view, messageId)
  return sent && messageOf(sent)
}

async function conversationAnswered(scope: Scope, reply: Request, known?: WorkflowMessage): Promise<string> {
  const { messageId } = reply.replyTo!
  const sent = known?.messageId === messageId ? known : await sentMessage(scope, messageId)
  if (sent?.to !== reply.from || sent.from !== reply.to) throw unavailable('go from the recipient to the sender')
  if (sent.requestId !== reply.replyTo!.requestId) throw unavailable('name the requestId of the original')
  if ((reply.conversationId ?? sent.conversationId) !== sent.conversationId)
    throw unavailable('stay in the conversation')
  return sent.conversationId
}

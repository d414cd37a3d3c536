import { z } from 'zod'
import type { Access } from '../authority.js'
import { WorkflowError } from '../errors.js'
import type { Step } from '../events.js'
import { boundedCopy, parse } from '../input.js'
import { assertOpen, authorizeAll, type Scope, write } from '../scope.js'
import { endingId, endMessage } from './closing.js'
import { type ClaimReference, claimLost, claimReference, leaseOf } from './lease.js'
import { accessToSend, prepareSend, sendFields, sendRequest, sentMessage } from './send.js'
import type { WorkflowMessage } from './status.js'

const onward = sendFields.omit({ from: true, senderFence: true }).partial({ idempotencyKey: true })

const outcome = z.strictObject({
  /** A message to the sender. */
  reply: onward.omit({ to: true, replyTo: true, conversationId: true }).optional(),
  /** Up to 100 other messages, each with its `to`. */
  send: z.array(onward).max(100).default([]),
})

/** The messages that commit with an acknowledgement: a reply to the sender, and any others. */
export type Outcome = z.input<typeof outcome>

/** `claimed` is the claim's message, from a caller that can be trusted with it. It spares a reply its reads. */
export async function acknowledge(
  scope: Scope,
  given: ClaimReference,
  andThen: Outcome = {},
  claimed?: WorkflowMessage,
): Promise<{ isDuplicate: boolean; sent?: WorkflowMessage[] }> {
  const reference = parse(claimReference, given, 'the claim')
  const { reply, send } = parse(outcome, andThen, 'the outcome')
  const [answer, ...others] = [reply, ...send].map((message) => message && boundedCopy(message, 'message'))
  const { owner, ...fields } = reference
  const { participantId, messageId } = fields
  const step: Step = { type: 'MESSAGE_ACKNOWLEDGED', eventId: endingId(messageId), ...fields, serverOnly: { owner } }
  const accesses: Access[] = [{ action: 'acknowledge', participantId }]

  return write(scope, accesses, async () => {
    const answered = answer && (claimed ?? (await sentMessage(scope, messageId)))
    const messages = answer ? [{ ...answer, ...addressOfReply(answered, reference) }, ...others] : others
    const requests = messages.map((message, index) => {
      const idempotencyKey = message!.idempotencyKey ?? `workflow/outcome/${messageId}/${index}`
      return parse(sendRequest, { ...message, idempotencyKey, from: participantId }, 'the outcome')
    })
    accesses.push(...requests.map(accessToSend))
    await authorizeAll(scope, accesses.slice(1))
    const sends = await Promise.all(requests.map((request) => prepareSend(scope, request, 'close', answered)))
    return (draft) => {
      assertOpen(scope, draft.state, 'messages')
      const message = draft.state.pending.get(messageId)
      const isDuplicate = !message && typeof draft.find(step) === 'object'
      if (!isDuplicate) {
        if (!leaseOf(draft, reference).isPresented)
          throw new WorkflowError('MESSAGE_NOT_PRESENTED', 'Present the message before you acknowledge it.')
        endMessage(draft, message!, step)
      }
      return sends.length > 0 ? { isDuplicate, sent: sends.map((decide) => decide(draft)) } : { isDuplicate }
    }
  })
}

function addressOfReply(answered: WorkflowMessage | undefined, { participantId, messageId }: ClaimReference) {
  if (answered?.to !== participantId) throw claimLost()
  return { to: answered.from, replyTo: { messageId, requestId: answered.requestId } }
}

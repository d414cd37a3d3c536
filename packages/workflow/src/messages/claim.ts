import { z } from 'zod'
import { withinTime } from '../deadline.js'
import { id, parse, positive } from '../input.js'
import { Draft } from '../log/draft.js'
import type { View } from '../log/view.js'
import { assertActive, assertOpen, type Scope, write } from '../scope.js'
import { DAY_MS } from '../settings.js'
import { closeIfLapsed, isLeased } from './closing.js'
import { type ClaimReference, leaseMs, markPresented } from './lease.js'
import type { Pending } from './pending-messages.js'
import { messageOf, type WorkflowMessage } from './status.js'

const claimRequest = z.strictObject({
  participantId: id,
  /** An owner with a live claim gets that one again, so give each worker its own. */
  owner: id,
  /** Default 120,000, and at most an hour. */
  leaseMs,
  executionFence: positive.optional(),
  /** How long to wait for a message. Default 0. */
  waitMs: z.int().min(0).max(DAY_MS).default(0),
  signal: z.instanceof(AbortSignal).optional(),
})

type Request = z.output<typeof claimRequest>

export type ClaimRequest = z.input<typeof claimRequest>

export interface Claim extends ClaimReference {
  /** Counts from 1. */
  attempt: number
  leaseExpiresAt: number
  message: WorkflowMessage
}

/** With `presents`, the message is presented in the same commit. */
export async function claim(scope: Scope, given: ClaimRequest, presents = false): Promise<Claim | undefined> {
  const request = parse(claimRequest, given, 'the claim')
  request.signal?.throwIfAborted()
  let held = await claimNow(scope, request, presents)
  if (held || request.waitMs === 0) return held
  const { signal, stop } = withinTime(request.waitMs, request.signal)
  try {
    while (!held && !signal.aborted) {
      await scope.log.watcher.until((view) => isWorthTrying(scope, view, request), signal)
      request.signal?.throwIfAborted()
      if (!signal.aborted) held = await claimNow(scope, request, presents)
    }
    return held
  } finally {
    stop()
  }
}

/** Whether a claim on this state would get a message or be refused. It costs no request. */
function isWorthTrying(scope: Scope, view: View, { participantId, executionFence }: Request): boolean {
  const outcome = new Draft(view, scope.settings.clock(), new Map()).attempt((draft) => {
    assertActive(draft.state, participantId, executionFence)
    return nextClaimable(draft, participantId)
  })
  return outcome.status === 'rejected' || outcome.value !== undefined
}

async function claimNow(scope: Scope, request: Request, presents: boolean): Promise<Claim | undefined> {
  const { participantId, owner, leaseMs, executionFence } = request
  const access = { action: 'claim', participantId } as const
  const { held, view } = await write(
    scope,
    presents ? [access, { action: 'present', participantId }] : access,
    () => (draft) => {
      assertOpen(scope, draft.state, 'messages')
      assertActive(draft.state, participantId, executionFence)
      const own = [...draft.state.pending.claimedBy(participantId, owner)].find((one) => isLeased(one, draft.now))
      const next = own ?? nextClaimable(draft, participantId)
      if (next && !own) {
        draft.add({
          type: 'MESSAGE_CLAIMED',
          participantId,
          messageId: next.messageId,
          // The claim's own position, so fences rise across the whole workflow.
          fence: draft.head.sequenceNumber + 1,
          leaseExpiresAt: Math.min(draft.now + leaseMs, next.expiresAt),
          serverOnly: { owner },
        })
      }
      if (next && presents) {
        const { fence } = draft.state.pending.get(next.messageId)!.lease!
        markPresented(draft, { participantId, messageId: next.messageId, owner, fence })
      }
      return { held: next && draft.state.pending.get(next.messageId), view: { state: draft.state, cursor: draft.head } }
    },
  )
  if (!held) return undefined
  const { messageId, attempts: attempt, lease } = held
  if (attempt >= held.maxAttempts) await scope.log.site.agenda.watchMessages(scope.projectId, scope.workflowId)
  const message = messageOf((await scope.log.site.sent.get(scope.thread, view, messageId))!)
  await scope.authorize(access)
  return { participantId, messageId, owner, fence: lease!.fence, attempt, leaseExpiresAt: lease!.expiresAt, message }
}

/** Closes the lapsed messages that it meets on the way. That can bring an older message forward, so it then looks again. */
function nextClaimable(draft: Draft, participantId: string): Pending | undefined {
  for (;;) {
    const { pending } = draft.state
    const found = firstFree(draft, participantId)
    if (draft.state.pending === pending) return found
  }
}

function firstFree(draft: Draft, participantId: string): Pending | undefined {
  for (const message of draft.state.pending.fronts(participantId, draft.now)) {
    const isOpen = draft.state.pending.get(message.messageId) && !closeIfLapsed(draft, message)
    const isFree = !isLeased(message, draft.now) && (message.notBefore ?? 0) <= draft.now
    if (leadsConversation(draft, message) && isOpen && isFree) return message
  }
  return undefined
}

function leadsConversation(draft: Draft, message: Pending): boolean {
  for (const earlier of draft.state.pending.conversationOf(message)) {
    if (!closeIfLapsed(draft, earlier)) return earlier.messageId === message.messageId
  }
  return false
}

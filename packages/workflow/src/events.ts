import type { Committed, Journal, Thread } from '@journal/core'
import { z } from 'zod'
import { jsonObject } from './input.js'
import { provider } from './providers/pin.js'
import { price, rateCard, usageReceipt } from './usage/pricing.js'

export const PURPOSES = [
  'text',
  'progress',
  'handoff',
  'needs-input',
  'error',
  'steering',
  'question',
  'approval-request',
  'proposal',
] as const
export const MODES = ['immediate', 'queued'] as const
export const CLOSE_REASONS = ['expired', 'attempts-exhausted', 'stale-fence', 'cancelled', 'completed'] as const
export const MATERIAL_KINDS = ['turn', 'artifact', 'sdk-cache', 'remote-tool-result'] as const

const text = z.string()
const number = z.number()
const by = { participantId: text }
const ofMessage = { ...by, messageId: number }
const claimed = { ...ofMessage, fence: number, serverOnly: z.object({ owner: text }) }
const activity = { data: jsonObject.optional(), references: z.array(number).optional() }

/**
 * The stored format. An event with an id of its own holds only what its request said, so that a repeat is equal to it;
 * what was decided about it follows in the next event. Everything private is under `serverOnly`.
 */
const workflowEvents = {
  WORKFLOW_STARTED: z.object({ serverOnly: z.object({ instanceId: text, provider, recordsDigest: text.optional() }) }),
  WORKFLOW_PLACED: z.object({ isPlaced: z.boolean() }),
  PARTICIPANT_JOINED: z.object({ ...by, forkedFrom: z.object({ ...by, position: number }).optional() }),
  PARTICIPANT_RESTARTED: z.object({ ...by, executionFence: number, serverOnly: z.object({ owner: text }).optional() }),
  PARTICIPANT_ENDED: z.object({ ...by, outcome: z.enum(['completed', 'cancelled']) }),
  ACTIVITY: z.object({
    ...by,
    kind: text,
    ...activity,
    serverOnly: z.object({ ...activity, privateData: jsonObject.optional() }).optional(),
  }),
  MESSAGE_SENT: z.object({
    ...by,
    to: text,
    mode: z.enum(MODES),
    purpose: z.enum(PURPOSES),
    payload: jsonObject,
    conversationId: text,
    requestId: text.optional(),
    replyTo: number.optional(),
    recipientFence: number.optional(),
    ttlMs: number,
    maxAttempts: number,
  }),
  MESSAGE_ADMITTED: z.object({ ...ofMessage, expiresAt: number }),
  MESSAGE_CLAIMED: z.object({ ...claimed, leaseExpiresAt: number }),
  MESSAGE_RENEWED: z.object({ ...claimed, leaseExpiresAt: number }),
  MESSAGE_RELEASED: z.object({ ...claimed, delayMs: number, countAttempt: z.boolean() }),
  MESSAGE_DELAYED: z.object({ ...ofMessage, notBefore: number }),
  MESSAGE_UNBLOCKED: z.object(ofMessage),
  MESSAGE_PRESENTED: z.object(claimed),
  MESSAGE_ACKNOWLEDGED: z.object(claimed),
  MESSAGE_CLOSED: z.object({ ...ofMessage, from: text.optional(), reason: z.enum(CLOSE_REASONS) }),
  MATERIAL_STORED: z.object({
    ...by,
    kind: z.enum(MATERIAL_KINDS),
    serverOnly: z.object({ sha256: text, byteLength: number, bindings: z.record(text, text.optional()).optional() }),
  }),
  MATERIAL_RETAINED: z.object({ serverOnly: z.object({ retainUntil: number }) }),
  MATERIAL_ABANDONED: z.looseObject({}),
  RATE_CARD_PINNED: z.object({ serverOnly: z.object({ rateCard }) }),
  USAGE_RECORDED: z.object({ ...by, serverOnly: z.object({ receipt: usageReceipt }) }),
  USAGE_PRICED: z.object({ ...by, serverOnly: z.object({ meter: text, price }) }),
  USAGE_CORRECTED: z.object({
    ...by,
    corrects: number,
    serverOnly: z.object({ receipt: usageReceipt, added: usageReceipt.shape.measurements, price }),
  }),
}

type Schemas = typeof workflowEvents

export type EventType = keyof Schemas
export type Step<Type extends EventType = EventType> = {
  [Name in Type]: { type: Name; eventId?: string } & z.output<Schemas[Name]>
}[Type]
export type Stored<Type extends EventType = EventType> = Committed<Step<Type>>
export type WorkflowThread = Thread<Step>

/**
 * Gives the namespace in which a journal keeps workflows, each as the thread `{ sessionId: projectId, threadId:
 * workflowId }`. It shows private fields and asks no authority, so only read it.
 * @example
 * import { consume, workflowJournal } from '@journal/workflow'
 * const thread = workflowJournal(journal).thread({ sessionId: 'shop', threadId: 'release-7' })
 * await consume(thread, { name: 'outbox', until: 'caught-up', handle: console.log })
 */
export function workflowJournal(journal: Journal<any>): Journal {
  return journal.namespace('journal.workflow').withEvents(workflowEvents) as Journal<any>
}

export function workflowThread(journal: Journal<any>, projectId: string, workflowId: string): WorkflowThread {
  return workflowJournal(journal).thread({ sessionId: projectId, threadId: workflowId }) as Thread<any>
}

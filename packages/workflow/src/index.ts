/**
 * Many agents on one durable history. [The guide](../workflow.md) explains the parts. Every write is safe to repeat.
 *
 * A step that the rules refuse throws a `WorkflowError`, and the journal's errors pass through. Any call on a workflow
 * can fail with these codes, besides those that it lists:
 *
 * - `FORBIDDEN` means that the authority did not allow it.
 * - `WORKFLOW_NOT_FOUND` and `PARTICIPANT_NOT_FOUND` mean that nobody has joined, or that this participant has not.
 * - `PROVIDER_MISSING`, `PROVIDER_CHANGED` and `CAPABILITY_MISSING` mean that this process lacks the pinned provider,
 *   has other settings for it, or that the provider cannot do this.
 * - `LIMIT_EXCEEDED` or `INVALID_ARGUMENT` means that it went past one of these limits.
 *
 * | What | Limit |
 * | --- | --- |
 * | An activity or message | 64,000 characters of JSON |
 * | An append | 200 events, each with 32 references |
 * | A workflow | 10,000 participants and 100,000 pending messages |
 * | A participant's inbox | 10,000 pending messages |
 * @packageDocumentation
 * @example
 * import { Journal, memoryStore } from '@journal/memory'
 * import { memoryObjects, Workflows } from '@journal/workflow'
 *
 * const journal = new Journal(memoryStore())
 * const where = { projectId: 'shop', workflowId: 'release-7' }
 * const used = { participantId: 'coder', meter: 'llm', modelId: 'small', measurements: { inputTokens: 1200 } }
 * const models = { small: { inputTokens: '0.15' } }
 * const effect = { effectId: 'merge', recordId: 'pr-9', recordVersion: 1, issuer: 'ci', subject: 'cart', acceptedAt: 1 }
 * const workflows = new Workflows(journal, {
 *   authority: ({ actor }) => actor === 'app',
 *   objects: memoryObjects(),
 *   usageReceipts: (receiptId) => ({ receiptId, ...where, ...used }),
 *   rateCards: [{ id: 'list', version: '1', meter: 'llm', unit: 'USD', per: 1_000_000, models }],
 *   effectReceipts: (receiptId) => ({ receiptId, ...where, ...effect }),
 * })
 *
 * const workflow = workflows.workflow({ ...where, actor: 'app' })
 * await Promise.all([workflow.join('planner'), workflow.join('coder')])
 * const task = await workflow.send({ from: 'planner', to: 'coder', idempotencyKey: 'task-1', payload: { fix: 'cart' } })
 */

export { type ConsumeOptions, consume, type ResetReason } from '@journal/core'
export type { Action, Authority, AuthorityRequest } from './authority.js'
export { WorkflowError, type WorkflowErrorCode } from './errors.js'
export { workflowJournal } from './events.js'
export type { Page, ReplayOptions } from './history/replay.js'
export type { WorkflowEvent } from './history/stream.js'
export type { SubscribeOptions, Subscription } from './history/subscription.js'
export type { Participant } from './log/state.js'
export { directoryObjects } from './material/directory-objects.js'
export type { Material, PutMaterialRequest, ReadMaterialRequest } from './material/material.js'
export { memoryObjects, type ObjectStore } from './material/object-store.js'
export type { Outcome } from './messages/acknowledge.js'
export type { Claim, ClaimRequest } from './messages/claim.js'
export type { ClaimReference, ReleaseOptions, RenewOptions } from './messages/lease.js'
export type { SendRequest } from './messages/send.js'
export type { MessageStatus, WorkflowMessage } from './messages/status.js'
export type { MessageHandler, WorkOptions } from './messages/work.js'
export type { AppendRequest, WorkflowActivity } from './participants/append.js'
export type { ForkRequest } from './participants/participants.js'
export { type Fact, factThread, type Project } from './project.js'
export type { Capability, Provider, ProviderPin } from './providers/pin.js'
export type { EffectReceipt, ReceiptSource } from './receipts.js'
export type { WorkflowsOptions } from './settings.js'
export type { SweeperOptions } from './sweep/sweeper.js'
export type { Budget, UsageTotals } from './usage/ledger.js'
export type { Price, RateCard, UsageReceipt } from './usage/pricing.js'
export type { MeterTotal } from './usage/tally.js'
export type { Workflow } from './workflow.js'
export { Workflows } from './workflows.js'

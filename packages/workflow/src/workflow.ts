import { randomUUID } from 'node:crypto'
import { checkOptions } from '@journal/core/layer'
import { type ReplayOptions, replay } from './history/replay.js'
import { type SubscribeOptions, Subscription } from './history/subscription.js'
import type { Participant } from './log/state.js'
import { type PutMaterialRequest, putMaterial, type ReadMaterialRequest, readMaterial } from './material/material.js'
import { acknowledge, type Outcome } from './messages/acknowledge.js'
import { type ClaimRequest, claim } from './messages/claim.js'
import {
  type ClaimReference,
  present,
  type ReleaseOptions,
  type RenewOptions,
  release,
  renew,
} from './messages/lease.js'
import { type SendRequest, send } from './messages/send.js'
import { describeMessage, type MessageRequest } from './messages/status.js'
import { Worker, type WorkOptions } from './messages/work.js'
import { type AppendRequest, append } from './participants/append.js'
import { end, type ForkRequest, fork, type JoinOptions, join, restart } from './participants/participants.js'
import { assertServed, type ProviderPin } from './providers/pin.js'
import { providerChanged } from './providers/router.js'
import { authorizedRead, type Scope } from './scope.js'
import { HOUR_MS } from './settings.js'
import { type CorrectUsageRequest, correctUsage } from './usage/correction.js'
import * as ledger from './usage/ledger.js'

/**
 * One workflow, as one actor reaches it.
 *
 * Calls in one process that wait together share a commit, and take effect in the order made. `putMaterial` and
 * `recordUsage` take their place once they have uploaded or fetched.
 *
 * A process that loses a race stays away for a time that grows with the crowd, up to three seconds. It then reserves
 * the next commit, so a busy one cannot starve it. If it dies just then, the others wait about a second.
 */
export class Workflow {
  readonly #scope: Scope
  readonly #owner = randomUUID()

  /** @internal */
  constructor(scope: Scope) {
    this.#scope = scope
  }

  /**
   * Adds a participant if it is new. The first one starts the workflow, and pins the first of `providers` or the one
   * that `providerId` names.
   * @example
   * await workflow.join('reviewer')
   */
  join(participantId: string, options?: JoinOptions) {
    return join(this.#scope, participantId, options)
  }

  /**
   * Adds a participant that inherits the history of `from`, up to one of that one's cursors. Nothing is copied, and no
   * message is delivered again.
   * @throws `PARTICIPANT_EXISTS` if the id is taken.
   * @throws `INVALID_CURSOR` if the cursor is not one of the source's.
   * @example
   * const { cursor } = await workflow.replay({ participantId: 'coder' })
   * await workflow.fork({ participantId: 'second-try', from: 'coder', cursor })
   */
  fork(request: ForkRequest) {
    return fork(this.#scope, request)
  }

  /**
   * Raises the participant's execution fence, which starts at 1. Its claims are void, and messages bound to the old
   * fence are closed. The `owner` defaults to this handle, so name one to repeat the call after a crash.
   * @throws `STALE_FENCE` if the fence is behind, or another owner has restarted to it.
   * @throws `PARTICIPANT_ENDED` if it has ended.
   * @example
   * await workflow.restart('coder', 2, { owner: 'supervisor-1' })
   */
  async restart(participantId: string, executionFence: number, options?: { owner?: string | undefined }) {
    const { owner = this.#owner } = checkOptions(options, ['owner'])
    return restart(this.#scope, participantId, executionFence, owner)
  }

  /**
   * Ends a participant, and closes the messages that await it. It can no longer append or be sent to, but is still
   * charged.
   * @throws `STALE_FENCE` if it was restarted and you do not name its fence.
   * @throws `PARTICIPANT_ENDED` if it has ended with the other outcome.
   * @example
   * await workflow.end('coder', 'completed')
   */
  end(participantId: string, outcome: 'completed' | 'cancelled', executionFence?: number) {
    return end(this.#scope, participantId, outcome, executionFence)
  }

  /**
   * Gives each participant with its status, fence and `forkedFrom`, in the order in which they joined.
   * @example
   * console.log(await workflow.participants())
   */
  participants(): Promise<Participant[]> {
    return authorizedRead(this.#scope, { action: 'read' }, undefined, ({ state }) =>
      structuredClone([...state.participants.values()]).sort((a, b) => a.joinedAt - b.joinedAt),
    )
  }

  /**
   * Gives the pinned provider.
   * @example
   * console.log((await workflow.provider()).providerId) // journal
   */
  provider(): Promise<ProviderPin> {
    return authorizedRead(this.#scope, { action: 'read-private' }, undefined, ({ state }) =>
      structuredClone(state.started!.provider),
    )
  }

  /**
   * Records what a participant did, as `ACTIVITY` events: all of them or none. An event id is idempotent across the
   * workflow, and ids that start with `workflow/` are reserved.
   * @throws `PARTICIPANT_ENDED` or `STALE_FENCE` if this execution of the participant is over.
   * @throws `EVENT_ID_CONFLICT` if an id is stored with other content.
   * @throws `MATERIAL_NOT_FOUND` or `MATERIAL_EXPIRED` for one of the `references`.
   * @example
   * await workflow.append({ participantId: 'coder', events: [{ eventId: 'turn-1', kind: 'turn', data: { text: 'Done' } }] })
   */
  append(request: AppendRequest) {
    return append(this.#scope, request)
  }

  /**
   * Gives a page of the workflow's history, or of one participant's. It repeats nothing that the events record. A page
   * has `limit` events: 100 by default, and at most 200. A participant's page looks at no more than 5,000 events, so it
   * may be short or empty while `hasMore` is true.
   *
   * The workflow notes up to 128 stretches that hold each participant's events, and reads only those. Beyond that
   * number the closest are joined, so their gaps are read too.
   * @throws `INVALID_CURSOR` for a cursor of another participant or workflow, of the future, or of a history that the
   *   store has lost.
   * @example
   * const { events, cursor, hasMore } = await workflow.replay({ participantId: 'coder' })
   */
  replay(options?: ReplayOptions) {
    return replay(this.#scope, options)
  }

  /**
   * Gives the same events as an async iterable, which commits wake. It ends after `maxEvents` (1,000 by default, and at
   * most 10,000) or `maxDurationMs` (300,000 by default, and at most). Go on from its `cursor` then.
   *
   * Subscribers in one process share their reads, through a cache of 32 million characters that keeps each for ten
   * seconds.
   * @throws `INVALID_CURSOR`, as in `replay`.
   * @example
   * for await (const event of workflow.subscribe({ maxEvents: 2 })) console.log(event.position, event.type)
   */
  subscribe(options?: SubscribeOptions): Subscription {
    return new Subscription(this.#scope, options)
  }

  /**
   * Admits a message for another participant.
   * @throws `IDEMPOTENCY_CONFLICT` if the sender has used the key for another message.
   * @throws `PARTICIPANT_ENDED` or `STALE_FENCE` if either party has ended, or is not at the fence that you name.
   * @throws `REPLY_UNAVAILABLE` if `replyTo` does not fit.
   * @example
   * await workflow.send({ from: 'planner', to: 'coder', idempotencyKey: 'hint', mode: 'immediate', payload: { see: 'tax' } })
   */
  send(request: SendRequest) {
    return send(this.#scope, request)
  }

  /**
   * Leases the participant's next message under a higher fence, or gives `undefined` if there is none.
   * @throws `PARTICIPANT_ENDED` or `STALE_FENCE` if this execution of the participant is over.
   * @example
   * const claim = await workflow.claim({ participantId: 'coder', owner: 'worker-1', waitMs: 5000 })
   * console.log(claim?.message.payload) // { fix: 'cart' }
   */
  claim(request: ClaimRequest) {
    return claim(this.#scope, request)
  }

  /**
   * Records that the claimed message was shown to its recipient.
   * @throws `CLAIM_LOST` after the lease has run out, or after a newer claim.
   * @example
   * const claim = await workflow.claim({ participantId: 'coder', owner: 'worker-1' })
   * if (claim) await workflow.present(claim)
   */
  present(held: ClaimReference) {
    return present(this.#scope, held)
  }

  /**
   * Records receipt, once, and approves nothing. The outcome's messages commit with it, and are given back as `sent`.
   * They take the options of `send`, and need no `from` or `idempotencyKey`. One to a participant that has ended is
   * recorded and closed at once.
   * @throws `MESSAGE_NOT_PRESENTED` if `present` has not been called.
   * @throws `CLAIM_LOST`, as in `present`.
   * @example
   * const claim = await workflow.claim({ participantId: 'coder', owner: 'worker-1' })
   * if (claim) {
   *   await workflow.present(claim)
   *   await workflow.acknowledge(claim, { reply: { payload: { fixed: true } } })
   * }
   */
  acknowledge(held: ClaimReference, outcome?: Outcome) {
    return acknowledge(this.#scope, held, outcome)
  }

  /**
   * Extends a live claim.
   * @throws `CLAIM_LOST`, as in `present`.
   * @example
   * const claim = await workflow.claim({ participantId: 'coder', owner: 'worker-1' })
   * if (claim) await workflow.renew(claim, { leaseMs: 600_000 })
   */
  renew(held: ClaimReference, options?: RenewOptions) {
    return renew(this.#scope, held, options)
  }

  /**
   * Gives the message back, to be claimed again after `delayMs` (0). With `countAttempt: false` the claim does not
   * count towards `maxAttempts`.
   * @throws `CLAIM_LOST`, as in `present`.
   * @example
   * const claim = await workflow.claim({ participantId: 'coder', owner: 'worker-1' })
   * if (claim) await workflow.release(claim, { delayMs: 10_000 })
   */
  release(held: ClaimReference, options?: ReleaseOptions) {
    return release(this.#scope, held, options)
  }

  /**
   * Handles the participant's messages until the signal aborts, the participant ends or the journal closes.
   * @throws `STALE_FENCE` after a `restart`.
   * @example
   * const stop = new AbortController()
   * await workflow.work({ participantId: 'coder', signal: stop.signal, handle: () => stop.abort() })
   */
  async work(options: WorkOptions): Promise<void> {
    return new Worker(this.#scope, options).run()
  }

  /**
   * Gives a message and its `status`, to its sender or its recipient.
   *
   * A message ends as `acknowledged`, or with a `MESSAGE_CLOSED` event in both parties' histories as `expired`,
   * `attempts-exhausted`, `stale-fence`, `cancelled` or `completed`. A lapse is recorded within about a second while
   * anyone subscribes to the workflow or waits for a message in it, and otherwise by the next sweep. If the other
   * party's message is next in the conversation, that party's history gains `MESSAGE_UNBLOCKED`.
   * @throws `MESSAGE_NOT_FOUND` if the participant has no such message.
   * @example
   * console.log((await workflow.message({ participantId: 'planner', messageId: task.messageId })).status)
   */
  message(request: MessageRequest) {
    return describeMessage(this.#scope, request)
  }

  /**
   * Stores bytes outside the journal. It enters the object in an inventory, uploads it, and then commits the event. An
   * `sdk-cache` needs `bindings`, and is read only with the same ones.
   * @throws `PARTICIPANT_ENDED` or `STALE_FENCE` if this execution of the participant is over.
   * @throws `EVENT_ID_CONFLICT` if the id is stored with other content.
   * @example
   * const bytes = new TextEncoder().encode('diff --git …')
   * const { materialId } = await workflow.putMaterial({ participantId: 'coder', eventId: 'patch', kind: 'artifact', bytes })
   * await workflow.append({ participantId: 'coder', events: [{ eventId: 'turn', kind: 'turn', references: [materialId] }] })
   */
  putMaterial(request: PutMaterialRequest) {
    return putMaterial(this.#scope, request)
  }

  /**
   * Gives the bytes, if their length and SHA-256 are those that were committed.
   * @throws `MATERIAL_NOT_FOUND`, `MATERIAL_EXPIRED` or `CORRUPT_MATERIAL` if they cannot be given.
   * @throws `MATERIAL_INCOMPATIBLE` if a cache has other `bindings`.
   * @example
   * const bytes = new Uint8Array([1, 2, 3])
   * const { materialId } = await workflow.putMaterial({ participantId: 'coder', eventId: 'blob', kind: 'artifact', bytes })
   * console.log((await workflow.readMaterial({ participantId: 'coder', materialId })).bytes)
   */
  readMaterial(request: ReadMaterialRequest) {
    return readMaterial(this.#scope, request)
  }

  /**
   * Fetches the receipt through `usageReceipts`, and prices and counts it once. The workflow pins a meter's first
   * listed rate card when it first uses that meter.
   *
   * The measurements are whole numbers or decimal strings. The price is the sum of each measurement times its rate,
   * divided by the card's `per`, which is a power of ten. It is never rounded. Give what is free the rate `'0'`. The
   * receipt is `unpriced`, and not counted as zero, in three cases:
   *
   * - The card or the model is missing.
   * - Something was used that has no rate.
   * - Something that is not free was not measured.
   * @throws `INVALID_RECEIPT` if there is none, or it names another project, workflow or participant.
   * @throws `IDEMPOTENCY_CONFLICT` if the receipt was recorded with other content.
   * @throws `RATE_CARD_CHANGED` if a card's id and version were used before with other content.
   * @example
   * console.log((await workflow.recordUsage({ participantId: 'coder', receiptId: 'call-1' })).price)
   */
  recordUsage(request: ledger.RecordUsageRequest) {
    return ledger.recordUsage(this.#scope, request)
  }

  /**
   * Prices an unpriced receipt, once, with a `USAGE_CORRECTED` event. It fetches the receipt again, which may have
   * gained measurements but changed nothing else. It uses the pinned card if that serves, and otherwise the first
   * listed one in the same unit that does.
   *
   * To find such receipts, replay with `includePrivate`: each `USAGE_PRICED` follows its `USAGE_RECORDED`.
   * @throws `USAGE_UNPRICED` if no card serves.
   * @throws `INVALID_RECEIPT` or `IDEMPOTENCY_CONFLICT` if the receipt is not one to correct, or has changed.
   * @example
   * const receipt = { participantId: 'coder', receiptId: 'call-1' }
   * const { price } = await workflow.recordUsage(receipt)
   * if (price?.status === 'unpriced') await workflow.correctUsage(receipt)
   */
  correctUsage(request: CorrectUsageRequest) {
    return correctUsage(this.#scope, request)
  }

  /**
   * Gives the totals of each meter, for the workflow or for one participant.
   * @example
   * await workflow.recordUsage({ participantId: 'coder', receiptId: 'call-1' })
   * console.log((await workflow.usageTotals()).meters[0]?.amount) // 0.00018
   */
  usageTotals(request?: ledger.TotalsRequest) {
    return ledger.usageTotals(this.#scope, request)
  }

  /**
   * Says whether less than `limit` was spent, by the workflow or by one participant. It reserves nothing.
   * @throws `USAGE_UNPRICED` if that cannot be known.
   * @throws `INVALID_ARGUMENT` for a unit that no card has.
   * @example
   * console.log(await workflow.isWithinBudget({ unit: 'USD', limit: '5' })) // true
   */
  isWithinBudget(budget: ledger.Budget) {
    return ledger.isWithinBudget(this.#scope, budget)
  }

  /**
   * Gives the totals, if they are fully priced and count as many receipts as their source does.
   * @throws `USAGE_UNPRICED` if a receipt has no price.
   * @throws `USAGE_STALE` if the ledger has another number of receipts.
   * @example
   * await workflow.recordUsage({ participantId: 'coder', receiptId: 'call-1' })
   * await workflow.reconcileUsage({ receipts: 1 })
   */
  reconcileUsage(request: ledger.ReconcileRequest) {
    return ledger.reconcileUsage(this.#scope, request)
  }

  /**
   * Removes the history. The next sweep removes its material.
   * @example
   * await workflow.delete()
   */
  async delete(): Promise<void> {
    const { authorize, router, served, settings, projectId, workflowId } = this.#scope
    const locating = router.locate()
    if (locating) await locating
    const { route } = router
    const { committer, replica, site } = route.log
    return committer.alone(async () => {
      await authorize({ action: 'delete' })
      const { started, isPlaced } = (await replica.refresh()).state
      if (started) assertServed(started.provider, served)
      if (started ? isPlaced && !route.pinned : route.isPlaced) throw providerChanged()
      const at = settings.clock()
      if (started) await site.agenda.book({ task: 'deletion', projectId, name: workflowId, at, until: at + HOUR_MS })
      await authorize({ action: 'delete' })
      await router.remove(route)
    })
  }
}

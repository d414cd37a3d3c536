import { type Committed, EventIdConflictError, type Journal, type Thread } from '@journal/core'
import { z } from 'zod'
import type { Authorize } from './authority.js'
import { fingerprint } from './digest.js'
import { WorkflowError } from './errors.js'
import { assertNotLost, Cursors } from './history/cursors.js'
import { type Page, paging } from './history/replay.js'
import { id, parse } from './input.js'
import { type EffectReceipt, effectReceipt, verifiedReceipt } from './receipts.js'
import type { Settings } from './settings.js'

const factsOptions = z.strictObject(paging)

export type Fact = EffectReceipt & { factId: string; position: number }

/**
 * Gives a project's facts as a plain thread, for a consumer. It asks no authority, so only read it.
 * @example
 * import { consume, factThread } from '@journal/workflow'
 * await consume(factThread(journal, 'shop'), { name: 'audit', until: 'caught-up', handle: console.log })
 */
export function factThread(journal: Journal<any>, projectId: string): Thread {
  return journal
    .namespace('journal.workflow.facts')
    .withEvents({ EFFECT_ACCEPTED: z.object({ receipt: effectReceipt }) })
    .thread({ sessionId: projectId, threadId: 'facts' }) as Thread<any>
}

function factOf({ receipt, eventId, threadSequenceNumber }: Committed): Fact {
  return { ...receipt, factId: eventId, position: threadSequenceNumber }
}

/** A project's accepted effects, in a stream that needs no workflow or participant. */
export class Project {
  readonly #thread: Thread
  readonly #settings: Settings
  readonly #authorize: Authorize

  /** @internal */
  constructor(thread: Thread, settings: Settings, authorize: Authorize) {
    this.#thread = thread
    this.#settings = settings
    this.#authorize = authorize
  }

  /**
   * Fetches the receipt through `effectReceipts`, and records it once.
   * @throws `INVALID_RECEIPT` if there is none, or it names another project.
   * @throws `IDEMPOTENCY_CONFLICT` if it was recorded with other content.
   * @example
   * await workflows.project({ projectId: 'shop', actor: 'app' }).recordFact('merge-1')
   */
  async recordFact(receiptId: string): Promise<Fact & { isDuplicate: boolean }> {
    const expected = { receiptId: parse(id, receiptId, 'receiptId'), projectId: this.#thread.sessionId }
    await this.#authorize({ action: 'record-fact' })
    const receipt = await verifiedReceipt(
      this.#settings.effectReceipts,
      effectReceipt,
      expected,
      this.#settings.timeoutMs,
    )
    await this.#authorize({ action: 'record-fact' })
    try {
      const { events, duplicates } = await this.#thread.append([
        { type: 'EFFECT_ACCEPTED', eventId: fingerprint(receiptId), receipt },
      ])
      return { ...factOf(events[0]!), isDuplicate: duplicates > 0 }
    } catch (error) {
      if (!(error instanceof EventIdConflictError)) throw error
      throw new WorkflowError('IDEMPOTENCY_CONFLICT', 'The receipt has changed since it was recorded. Issue a new one.')
    }
  }

  /**
   * Gives a page of the facts, whose positions have no gap.
   * @throws `INVALID_CURSOR` if `after` is not one of this project's cursors.
   * @example
   * const { events, cursor, hasMore } = await workflows.project({ projectId: 'shop', actor: 'app' }).facts({ limit: 50 })
   */
  async facts(options: { after?: string | undefined; limit?: number | undefined } = {}): Promise<Page<Fact>> {
    const { after, limit } = parse(factsOptions, options, 'the options of facts')
    await this.#authorize({ action: 'read-facts' })
    const cursors = new Cursors('facts', this.#thread.sessionId)
    const head = await this.#thread.head()
    const from = after === undefined ? { ...head, sequenceNumber: 0 } : cursors.parse(after, head)
    if (after !== undefined) await assertNotLost(this.#thread, from)
    const { events, cursor } = await this.#thread.read({ after: from, through: from.sequenceNumber + limit }).toArray()
    await this.#authorize({ action: 'read-facts' })
    return {
      events: events.map(factOf),
      cursor: cursors.format(cursor),
      hasMore: cursor.sequenceNumber < head.sequenceNumber,
    }
  }
}

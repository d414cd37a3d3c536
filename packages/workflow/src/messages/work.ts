import { randomUUID } from 'node:crypto'
import { CommitUnknownError, JournalClosedError, JournalError } from '@journal/core'
import { pause, retryDelayMs } from '@journal/core/layer'
import { z } from 'zod'
import { WorkflowError } from '../errors.js'
import { callback, id, parse, positive } from '../input.js'
import { authorizedRead, participantOf, type Scope } from '../scope.js'
import { HOUR_MS } from '../settings.js'
import { acknowledge, type Outcome } from './acknowledge.js'
import { type Claim, claim } from './claim.js'
import { leaseMs, release, renew } from './lease.js'
import { NoRoomError } from './send.js'
import type { WorkflowMessage } from './status.js'

const MAX_RETRY_DELAY_MS = 60_000

/** `signal` aborts when the worker is stopped or the claim is lost. */
export type MessageHandler = (
  message: WorkflowMessage,
  context: { attempt: number; executionFence: number; signal: AbortSignal },
) => Outcome | void | Promise<Outcome | void>

const warn = (error: unknown) => process.emitWarning(String(error), { code: 'JOURNAL_WORK_FAILED' })

const workOptions = z.strictObject({
  participantId: id,
  /** May return an outcome, as `acknowledge` takes it. After a crash it runs again, so make it safe to repeat. */
  handle: callback<MessageHandler>(),
  /**
   * Hears of each failed attempt, and of each outage or full inbox that the worker waits out. Default: the process
   * warning `JOURNAL_WORK_FAILED`.
   */
  onError: callback<(error: unknown, message?: WorkflowMessage) => void>().default(() => warn),
  /** Default: the participant's current one. */
  executionFence: positive.optional(),
  /** How long a dead worker holds up its message. Default 120,000. */
  leaseMs,
  /**
   * If `handle` throws, the message comes again after this long, doubled for each attempt up to a minute. Default
   * 1,000.
   */
  retryDelayMs: z.int().min(0).max(MAX_RETRY_DELAY_MS).default(1000),
  /** Stops it. If `handle` then throws, the message is given back and the attempt is not counted. */
  signal: z.instanceof(AbortSignal).optional(),
})

export type WorkOptions = z.input<typeof workOptions>

const mayPass = (error: unknown) =>
  error instanceof CommitUnknownError ||
  error instanceof NoRoomError ||
  (error instanceof JournalError && error.temporary)
const hasCode = (error: unknown, code: string) => error instanceof WorkflowError && error.code === code

/** Takes one participant's messages through, one at a time. */
export class Worker {
  readonly #scope: Scope
  readonly #options: z.output<typeof workOptions>
  readonly #stopped: AbortSignal

  constructor(scope: Scope, options: WorkOptions) {
    this.#scope = scope
    this.#options = parse(workOptions, options, 'the options of work')
    this.#stopped = AbortSignal.any([scope.thread.closed, ...(options.signal ? [options.signal] : [])])
  }

  async run(): Promise<void> {
    const [scope, signal, owner] = [this.#scope, this.#stopped, randomUUID()]
    const { participantId, leaseMs } = this.#options
    try {
      const executionFence = this.#options.executionFence ?? (await this.#outlast(() => this.#currentFence()))
      const request = { participantId, owner, leaseMs, executionFence, waitMs: HOUR_MS, signal }
      while (!signal.aborted) {
        const held = await this.#outlast(() => claim(scope, request, true))
        if (held) await this.#take(held, executionFence)
      }
    } catch (error) {
      const isStop = signal.aborted && (error === signal.reason || mayPass(error))
      if (!isStop && !(error instanceof JournalClosedError) && !hasCode(error, 'PARTICIPANT_ENDED')) throw error
    }
  }

  #currentFence(): Promise<number> {
    const { participantId } = this.#options
    return authorizedRead(
      this.#scope,
      { action: 'claim', participantId },
      'messages',
      ({ state }) => participantOf(state, participantId).executionFence,
    )
  }

  async #take(held: Claim, executionFence: number): Promise<void> {
    const [scope, done, lost] = [this.#scope, new AbortController(), new AbortController()]
    const { handle, onError, retryDelayMs } = this.#options
    const { message, attempt } = held
    const renewing = this.#keep(held, done.signal).catch((error) => lost.abort(error))
    try {
      const signal = AbortSignal.any([this.#stopped, lost.signal])
      signal.throwIfAborted()
      // The handler gets a copy, so that nothing it changes can misdirect its reply.
      const outcome = await handle({ ...message }, { attempt, executionFence, signal })
      const andThen = outcome && typeof outcome === 'object' ? outcome : {}
      await this.#outlast(() => acknowledge(scope, held, andThen, message))
    } catch (error) {
      const isStop = this.#stopped.aborted
      if (!isStop) onError(error, message)
      const delayMs = isStop ? 0 : Math.min(retryDelayMs * 2 ** (attempt - 1), MAX_RETRY_DELAY_MS)
      await this.#outlast(() => release(scope, held, { delayMs, countAttempt: !isStop })).catch((refusal) => {
        if (!hasCode(refusal, 'CLAIM_LOST')) throw refusal
      })
    } finally {
      done.abort()
      await renewing
    }
  }

  async #keep(held: Claim, done: AbortSignal): Promise<void> {
    const { leaseMs } = this.#options
    for (;;) {
      await pause(leaseMs / 3, done)
      if (done.aborted) return
      await this.#outlast(() => renew(this.#scope, held, { leaseMs }), done)
    }
  }

  /** Every step is safe to repeat, so an outage or a full inbox only delays it. */
  async #outlast<Result>(step: () => Promise<Result>, until = this.#stopped): Promise<Result> {
    for (let failures = 0; ; failures++) {
      try {
        return await step()
      } catch (error) {
        if (!mayPass(error) || until.aborted) throw error
        if (failures === 0) this.#options.onError(error)
        await pause(retryDelayMs(failures), until)
      }
    }
  }
}

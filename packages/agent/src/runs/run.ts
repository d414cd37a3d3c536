import {
  type AnyEvent,
  type BaseEvent,
  type Committed,
  type Cursor,
  InvalidEventError,
  JournalError,
  LimitExceededError,
  MarkConflictError,
  type Proposed,
  type Publisher,
  ThreadCursorConflictError,
} from '@journal/core'
import { lengthenLast, markHandled } from '@journal/core/layer'
import { RunEndedError } from '../errors.js'
import type { RunOutcome } from '../events/activity-events.js'
import type { AgentEvent } from '../events/agent-events.js'
import { canJoin } from '../projection/deltas.js'
import type { RunEnding } from './lease.js'

export interface FinishOptions extends RunEnding {
  /** Default: `'failed'` if there is an `error`, else `'succeeded'`. */
  outcome?: RunOutcome
  /** What went wrong. Its message is kept under `serverOnly`; `errorMessage` is the text for users. */
  error?: unknown
}

/** Writes the terminal event, and resolves with false if the run has one already. */
export type EndRun = (outcome: RunOutcome, ending: RunEnding) => Promise<boolean>

/** The producer's side of a run. Its functions need no `this`. Plain `Run` fits the run of any thread. */
export class Run<Event extends BaseEvent = AgentEvent, Heard extends BaseEvent = AnyEvent> {
  readonly id: string
  /** Aborts when the run ends in any way. Pass it to the model and to tools. */
  readonly signal: AbortSignal
  /** @internal */
  mayJoin = false
  readonly #ended = new AbortController()
  readonly #publisher: Publisher<any>
  readonly #end: EndRun
  readonly #afterEnd: (() => void) | undefined
  #finishing: Promise<boolean> | undefined
  #held: Promise<unknown> | undefined
  #last: AnyEvent | undefined
  #room: { given?: Promise<void>; translated?: Promise<void> } = {}

  /** @internal */
  constructor(id: string, publisher: Publisher<any>, end: EndRun, afterEnd?: () => void) {
    this.id = id
    this.signal = this.#ended.signal
    this.#publisher = publisher
    this.#end = end
    this.#afterEnd = afterEnd
  }

  /**
   * Queues an event, and waits only for room, as a publisher does.
   * @throws `RUN_ENDED` once the run is over.
   * @throws `INVALID_EVENT` for a malformed event, or a run's start or end.
   * @example
   * const run = await startRun(thread)
   * await run.publish({ type: 'TEXT_DELTA', messageId: run.id, text: 'Hello' })
   * await run.finish()
   */
  readonly publish = (event: Proposed<Event>): Promise<void> => {
    if (this.#finishing) return markHandled(Promise.reject(this.signal.reason ?? new RunEndedError(this.id)))
    if (!this.#held) return this.#send(event)
    const copy = copyOf(event)
    return markHandled(this.#held.then(() => this.#send(copy)))
  }

  /**
   * Resolves once all that was published is committed.
   * @throws `RUN_ENDED` if the run was ended first, and otherwise as `publisher.flush` does.
   * @example
   * await using run = await startRun(thread)
   * await run.publish({ type: 'PERMISSION_REQUEST', requestId: 'r1', functionName: 'deploy' })
   * await run.flush()
   */
  readonly flush = (): Promise<Cursor> => markHandled(this.#drain().catch(this.#fail))

  /**
   * Calls `listener` with each event of `publish` once it is committed. Returns the function that unsubscribes.
   * @example
   * await using run = await startRun(thread)
   * run.subscribe((event) => console.log(event.type))
   */
  readonly subscribe = (listener: (event: Committed<Heard>) => unknown): (() => void) =>
    this.#publisher.subscribe(listener)

  /**
   * Commits what is buffered, then the run's `THREAD_RUN_COMPLETED`. Resolves with false if the run had ended already.
   * @throws The reason why part of the output was lost, or why the options cannot be stored. The run then ends as
   *   `failed`.
   * @example
   * const run = await startRun(thread)
   * await run.finish({ error: new Error('429 from the provider'), errorMessage: 'Try again in a minute.' })
   */
  readonly finish = (options?: FinishOptions): Promise<boolean> => {
    this.#finishing ??= markHandled(this.#finish(asOptions(options)))
    return this.#finishing
  }

  /** A run that is left without `finish` did not succeed. */
  async [Symbol.asyncDispose](): Promise<void> {
    if (!this.#finishing) await this.finish({ outcome: 'interrupted' })
  }

  /** @internal Ends the run because of something that happened to it. */
  stop(reason: unknown): void {
    this.#ended.abort(reason)
    this.#finishing ??= markHandled(this.#finish({ error: reason }).then(() => false))
  }

  /** @internal Runs `work` with everything committed, and holds back what is published meanwhile. */
  async whileQuiet<T>(work: () => Promise<T>): Promise<T> {
    const result = this.flush().then(work)
    const held = (this.#held = result.then(
      () => {},
      () => {},
    ))
    // Registered first, so it runs just before the events that were held back, in the same turn as they do.
    void held.then(() => this.#held === held && (this.#held = undefined))
    return result
  }

  #send(event: Proposed<Event>): Promise<void> {
    const refusal = refusalOf(event)
    if (refusal) {
      this.stop(refusal)
      return markHandled(Promise.reject(this.signal.reason))
    }
    if (this.mayJoin && this.#tryToJoin(event)) return this.#room.translated!
    // While there is room the publisher gives the same promise, so streaming makes none of its own.
    const given = this.#publisher.publish(event)
    if (given !== this.#room.given) this.#room = { given, translated: markHandled(given.catch(this.#fail)) }
    return this.#room.translated!
  }

  #tryToJoin(event: AnyEvent): boolean {
    const fits = this.#last !== undefined && canJoin(this.#last, event) && typeof event.text === 'string'
    this.#last = event
    return fits && lengthenLast(this.#publisher, event.text)
  }

  async #drain(): Promise<Cursor> {
    if (this.#held) await this.#held
    return this.#publisher.flush()
  }

  readonly #fail = (cause: unknown): never => {
    const error = cause instanceof MarkConflictError ? new RunEndedError(this.id, { cause }) : cause
    this.stop(error)
    throw error
  }

  async #finish({ outcome, error, ...ending }: FinishOptions): Promise<boolean> {
    try {
      const lost = await this.#drain().then(
        () => undefined,
        (cause: unknown) => ({ cause }),
      )
      if (lost?.cause instanceof MarkConflictError) return false
      const failure = lost?.cause ?? error
      const result = lost ? 'failed' : (outcome ?? (error === undefined ? 'succeeded' : 'failed'))
      const ended = await this.#end(result, failure === undefined ? ending : withFailure(ending, failure)).catch(
        this.#endPlainly,
      )
      if (lost) throw lost.cause
      return ended
    } finally {
      this.#afterEnd?.()
      this.#ended.abort(new RunEndedError(this.id))
    }
  }

  /** A terminal event that is refused must not leave the thread held until the lease runs out. */
  readonly #endPlainly = async (error: unknown): Promise<never> => {
    const wasRefused = [InvalidEventError, LimitExceededError, ThreadCursorConflictError].some(
      (kind) => error instanceof kind,
    )
    if (wasRefused) await this.#end('failed', withFailure({}, error))
    throw error
  }
}

/** Lets deltas that wait for a crowd's commit become one event, which spares each the cost of its own. */
export function joinDeltas(run: Run<any>): void {
  run.mayJoin = true
}

/** A run has one start and one end, so nobody else may propose them. */
export function refusalOf(event: BaseEvent | undefined): Error | undefined {
  if (event?.type !== 'THREAD_RUN_STARTED' && event?.type !== 'THREAD_RUN_COMPLETED') return undefined
  return new InvalidEventError('event.type', 'only startRun and finish write this event.')
}

/** What cannot be cloned is not JSON, and the publisher will say so. */
function copyOf<Value>(value: Value): Value {
  try {
    return structuredClone(value)
  } catch {
    return value
  }
}

/** `.catch(run.finish)` passes the error itself. Nothing but the known options may reach the event, which is public. */
function asOptions(given: FinishOptions | undefined): FinishOptions {
  if (given instanceof Error || (given !== undefined && typeof given !== 'object')) return { error: given }
  const { outcome, error, errorType, errorMessage, metadata, serverOnly } = given ?? {}
  return { outcome, error, errorType, errorMessage, metadata, serverOnly }
}

const MAX_ERROR_LENGTH = 16_384

function withFailure(ending: RunEnding, error: unknown): RunEnding {
  const errorType = error instanceof JournalError ? error.code : error instanceof Error ? error.name : 'Error'
  const errorMessage = messageOf(error).slice(0, MAX_ERROR_LENGTH)
  return { ...ending, errorType: ending.errorType ?? errorType, serverOnly: { errorMessage, ...ending.serverOnly } }
}

/** Anything can be thrown, also what `String` refuses. */
function messageOf(error: any): string {
  try {
    return String(error?.message ?? error)
  } catch {
    return 'The error has no message.'
  }
}

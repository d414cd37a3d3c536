import { onAbort } from '../async/abort.js'
import { awakeNow } from '../async/clock.js'
import type { Proposal } from '../events/proposal.js'
import type { Header } from '../format/header.js'
import type { AnyEvent, BaseEvent, Committed, Cursor } from '../values/event-types.js'
import type { LayerWriteOptions, WriteOptions } from './conditions.js'

export interface AppendResult<Event extends BaseEvent = AnyEvent> {
  /** The committed values, in the order given. */
  events: Committed<Event>[]
  /** The highest of their positions; with no events, the head. */
  cursor: Cursor
  /** How many were there before this call. */
  duplicates: number
}

/** Ties a publisher's calls together: after one fails none of the later ones commits, nor does any after a delete. */
export interface Chain {
  failure?: { error: unknown }
  /** The generation of its first commit. */
  generation?: number
  /** Its latest event, which must still be there when the next one commits. */
  last?: Committed
  /** The placed token of its latest commit. While that token goes on, so does the history that holds `last`. */
  token?: string | undefined
}

export interface Receiver<Result> {
  resolve(result: Result): void
  reject(error: unknown): void
}

/** A write waiting in a thread's queue. It is settled once. */
abstract class Call<Result> {
  readonly options: LayerWriteOptions
  readonly calledAt = awakeNow()
  /** While true, an abort comes too late. */
  inFlight = false
  isSettled = false
  readonly #receiver: Receiver<Result>
  readonly #stopListening: (() => void) | undefined

  constructor(options: WriteOptions, receiver: Receiver<Result>) {
    this.options = options
    this.#receiver = receiver
    this.#stopListening = options.signal && onAbort(options.signal, () => this.cancelIfAborted())
  }

  cancelIfAborted(): void {
    if (!this.inFlight && this.options.signal?.aborted) this.reject(this.options.signal.reason)
  }

  resolve(result: Result): void {
    if (this.#settle()) this.#receiver.resolve(result)
  }

  reject(error: unknown): void {
    if (this.#settle()) this.#receiver.reject(error)
  }

  #settle(): boolean {
    if (this.isSettled) return false
    this.#stopListening?.()
    return (this.isSettled = true)
  }
}

/** What core itself may add to an append. */
export interface AppendExtras {
  readonly chain?: Chain
  /** A change of the header beyond marks and descriptor events. It may throw to refuse the call. */
  readonly edit?: (header: Header) => Header
}

/** A write that can share a commit with its neighbours. */
export class AppendCall extends Call<AppendResult> {
  readonly proposals: readonly Proposal[]
  /** About how many characters of JSON. */
  size = 0
  /** Present while asynchronous schemas are running. It resolves when they end or the call is rejected. */
  checking: Promise<void> | undefined
  /** What they refused. It is reported in its turn, so that a chain breaks at the right place. */
  invalid: Error | undefined
  readonly chain: AppendExtras['chain']
  readonly edit: AppendExtras['edit']
  #endChecking: (() => void) | undefined

  constructor(
    proposals: readonly Proposal[],
    options: WriteOptions,
    receiver: Receiver<AppendResult>,
    extras?: AppendExtras,
  ) {
    super(options, receiver)
    this.chain = extras?.chain
    this.edit = extras?.edit
    this.proposals = proposals
    for (const { size } of proposals) this.size += size
  }

  awaitChecks(checks: Promise<Error | undefined> | undefined): this {
    if (!checks) return this
    this.checking = new Promise((resolve) => (this.#endChecking = resolve))
    void checks.then((error) => {
      this.invalid = error
      this.#checked()
    })
    return this
  }

  override reject(error: unknown): void {
    super.reject(error)
    this.#checked()
  }

  #checked(): void {
    this.checking = undefined
    this.#endChecking?.()
  }
}

/** A write that has the thread to itself: replace, delete or restore. */
export class ExclusiveCall<Result> extends Call<Result> {
  /** `progressed` tells the calls behind it that it is not stuck. */
  readonly run: (progressed: () => void) => Promise<Result>

  constructor(options: WriteOptions, run: ExclusiveCall<Result>['run'], receiver: Receiver<Result>) {
    super(options, receiver)
    this.run = run
  }
}

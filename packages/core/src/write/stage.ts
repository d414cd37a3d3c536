import type { RetryingStore } from '../access/retrying-store.js'
import { abortable } from '../async/abort.js'
import { Deadline } from '../async/clock.js'
import { InvalidArgumentError } from '../errors.js'
import type { Proposal, Proposer } from '../events/proposal.js'
import { randomText } from '../format/tokens.js'
import type { LastEvent, StageKey } from '../store/session-store.js'
import type { Address } from '../values/address.js'
import { MIB } from '../values/limits.js'
import { buildFramesAlone, underBlocks } from './frame-builder.js'

export const PART_EVENTS = 5000
export const PART_SIZE = 2 * MIB

export type EventSource<Event> = Iterable<Event> | AsyncIterable<Event>

export function checkSource(events: unknown): void {
  const source = events as Partial<Iterable<unknown> & AsyncIterable<unknown>> | null
  if (typeof source === 'object' && typeof (source?.[Symbol.asyncIterator] ?? source?.[Symbol.iterator]) === 'function')
    return
  throw new InvalidArgumentError('events must be an array, an iterable or an async iterable.')
}

/** The next generation's content, uploaded in parts where no reader sees it. */
export class Stage {
  /** The number of events staged. */
  length = 0
  last: LastEvent | undefined
  readonly time = Date.now()
  readonly #backend: RetryingStore
  readonly #key: StageKey
  readonly #blocks = new Set<string>()
  #wasUsed = false

  /** Runs `work` with a new stage, and discards the stage if it fails. */
  static async during<T>(
    backend: RetryingStore,
    address: Address,
    generation: number,
    work: (stage: Stage) => Promise<T>,
  ) {
    const stage = new Stage(backend, address, generation)
    try {
      return await work(stage)
    } catch (error) {
      await stage.#discard()
      throw error
    }
  }

  private constructor(backend: RetryingStore, { key }: Address, generation: number) {
    this.#backend = backend
    this.#key = { key, stage: randomText(), generation }
  }

  /** Its name for the swap; absent if it is empty. */
  get name(): string | undefined {
    return this.length > 0 ? this.#key.stage : undefined
  }

  /** Holds one part in memory at a time. An abort does not wait for a source that is stuck. */
  fill<Event>(
    source: EventSource<Event>,
    proposer: Proposer,
    propose: (event: Event) => Proposal,
    { signal, overdue, progressed }: { signal: AbortSignal | undefined; overdue: AbortSignal; progressed: () => void },
  ): Promise<void> {
    let part: Proposal[] = []
    let size = 0
    const send = async () => {
      const invalid = await proposer.takeChecks()
      if (invalid) throw invalid
      overdue.throwIfAborted()
      if (part.length > 0) await this.#send(part, signal)
      part = []
      size = 0
    }
    const pump = async () => {
      for await (const event of source) {
        signal?.throwIfAborted()
        overdue.throwIfAborted()
        progressed()
        const proposal = propose(event)
        size += proposal.size
        if (part.push(proposal) >= PART_EVENTS || size >= PART_SIZE) await send()
      }
      await send()
    }
    return abortable(abortable(pump(), signal), overdue)
  }

  /** Tries once: what is left behind, the store collects later. */
  async #discard(): Promise<void> {
    if (!this.#wasUsed) return
    const backend = this.#backend
    try {
      await backend.attempt((timeoutMs) => backend.store.discard(this.#key, timeoutMs), Deadline.in(1000))
    } catch {}
  }

  async #send(part: readonly Proposal[], signal: AbortSignal | undefined): Promise<void> {
    const { frames, last } = buildFramesAlone(part, this.time, this.length)
    const request = { ...this.#key, after: this.length, frames: frames.map((each) => underBlocks(each, this.#blocks)) }
    this.#wasUsed = true
    await this.#backend.retry((timeoutMs) => this.#backend.store.stage(request, timeoutMs), { signal })
    this.length += part.length
    this.last = last
  }
}

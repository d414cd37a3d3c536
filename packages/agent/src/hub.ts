import { InvalidArgumentError, LimitExceededError } from '@journal/core'
import { checkInteger, checkOptions } from '@journal/core/layer'

/**
 * What a full buffer does with a new sample. `'backpressure'` refuses it and makes `emit` return false; the drop modes
 * lose a sample quietly; `'reject'` ends the subscription with `LIMIT_EXCEEDED` after what is buffered.
 */
export type Overflow = 'backpressure' | 'drop-oldest' | 'drop-newest' | 'reject'

const OVERFLOWS: readonly Overflow[] = ['backpressure', 'drop-oldest', 'drop-newest', 'reject']

export interface HubSubscribeOptions {
  /** Default 1,024. */
  capacity?: number
  /** Default `'backpressure'`. */
  overflow?: Overflow
}

/** The samples of one route, for one consumer. Iterate it with `for await`. */
export class HubSubscription<Sample> implements AsyncIterable<Sample> {
  /** How many samples this subscription has missed. */
  dropped = 0
  readonly #ring: (Sample | undefined)[] = []
  readonly #capacity: number
  readonly #overflow: Overflow
  readonly #leave: () => void
  #start = 0
  #length = 0
  #end: { error?: Error } | undefined
  readonly #waiting: (() => void)[] = []

  /** @internal */
  constructor(options: HubSubscribeOptions, leave: () => void) {
    const { capacity = 1024, overflow = 'backpressure' } = checkOptions(options, ['capacity', 'overflow'])
    checkInteger(capacity, 'capacity', 1)
    if (!OVERFLOWS.includes(overflow))
      throw new InvalidArgumentError(`overflow must be one of ${OVERFLOWS.join(', ')}.`)
    this.#capacity = capacity
    this.#overflow = overflow
    this.#leave = leave
  }

  /**
   * Takes all that is buffered, without waiting.
   * @example
   * import { Hub } from '@journal/agent'
   * const hub = new Hub<{ level: number }>()
   * const levels = hub.subscribe('level')
   * hub.emit('level', 0.4)
   * console.log(levels.drain()) // [ 0.4 ]
   */
  drain(): Sample[] {
    return Array.from({ length: this.#length }, () => this.#take())
  }

  /**
   * Unsubscribes. Iteration ends after what is buffered.
   * @example
   * import { Hub } from '@journal/agent'
   * new Hub<{ level: number }>().subscribe('level').close()
   */
  close(): void {
    this.#end ??= {}
    this.#leave()
    this.#wake()
  }

  // Not a generator, whose `return` would wait behind a `next` that no sample may ever answer.
  [Symbol.asyncIterator](): AsyncIterableIterator<Sample> {
    return {
      next: async () => {
        while (this.#length === 0 && !this.#end) await new Promise<void>((resolve) => this.#waiting.push(resolve))
        if (this.#length > 0) return { done: false, value: this.#take() }
        if (this.#end?.error) throw this.#end.error
        return { done: true, value: undefined }
      },
      return: async () => {
        this.close()
        return { done: true, value: undefined }
      },
      [Symbol.asyncIterator]() {
        return this
      },
    }
  }

  /** @internal Returns false to ask the emitter to slow down. */
  offer(sample: Sample): boolean {
    if (this.#length === this.#capacity) {
      this.dropped++
      if (this.#overflow === 'reject') {
        this.#end = { error: new LimitExceededError('This subscriber fell behind. Consume faster, or raise capacity.') }
        this.close()
      }
      if (this.#overflow !== 'drop-oldest') return this.#overflow !== 'backpressure'
      this.#take()
    }
    this.#ring[(this.#start + this.#length++) % this.#capacity] = sample
    this.#wake()
    return true
  }

  #wake(): void {
    while (this.#waiting.length > 0) this.#waiting.shift()!()
  }

  #take(): Sample {
    const sample = this.#ring[this.#start] as Sample
    this.#ring[this.#start] = undefined
    this.#start = (this.#start + 1) % this.#capacity
    this.#length--
    return sample
  }
}

/**
 * Carries samples that are not history, such as audio frames, within one process. It never waits, copies or stores.
 * `Routes` maps names to types.
 */
export class Hub<Routes extends object> {
  readonly #routes = new Map<keyof Routes, Set<HubSubscription<any>>>()
  #isClosed = false

  /**
   * Gives a sample to the route's subscribers. Returns false if one with backpressure was full; the others get it all
   * the same.
   * @example
   * import { Hub } from '@journal/agent'
   * const wasTaken = new Hub<{ level: number }>().emit('level', 0.4)
   */
  emit<Route extends keyof Routes>(route: Route, sample: Routes[Route]): boolean {
    let accepted = true
    for (const subscription of this.#routes.get(route) ?? []) accepted = subscription.offer(sample) && accepted
    return accepted
  }

  /**
   * Subscribes to a route, with a buffer of its own.
   * @throws `LIMIT_EXCEEDED` from the iteration, if the buffer overflows with `'reject'`.
   * @example
   * import { Hub } from '@journal/agent'
   * const hub = new Hub<{ depth: number }>()
   * const depths = hub.subscribe('depth', { capacity: 2, overflow: 'drop-oldest' })
   * for (const depth of [1, 2, 3]) hub.emit('depth', depth)
   * hub.close()
   * for await (const depth of depths) console.log(depth) // 2, 3
   */
  subscribe<Route extends keyof Routes>(
    route: Route,
    options: HubSubscribeOptions = {},
  ): HubSubscription<Routes[Route]> {
    const subscriptions = this.#routes.get(route) ?? new Set()
    const subscription: HubSubscription<Routes[Route]> = new HubSubscription(options, () => {
      if (subscriptions.delete(subscription) && subscriptions.size === 0) this.#routes.delete(route)
    })
    this.#routes.set(route, subscriptions.add(subscription))
    if (this.#isClosed) subscription.close()
    return subscription
  }

  /**
   * Ends every subscription, later ones too.
   * @example
   * import { Hub } from '@journal/agent'
   * new Hub<{ level: number }>().close()
   */
  close(): void {
    this.#isClosed = true
    for (const subscriptions of this.#routes.values()) for (const subscription of subscriptions) subscription.close()
  }
}

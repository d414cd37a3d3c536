import { setTimeout as sleep } from 'node:timers/promises'
import { InvalidArgumentError, StoreUnavailableError } from '@journal/core'
import type { SessionStore } from '@journal/core/store'
import { intercept, type Method, type StoreCall } from './harness/intercept.js'
import { seededRandom } from './harness/random.js'

/**
 * - `refused`: not sent, and known not to be.
 * - `lost-request`: not sent, with an error that leaves the outcome unknown.
 * - `late-request`: the same error, but the request arrives later after all.
 * - `lost-reply`: carried out, with an error in place of the answer.
 * - `late-reply`: carried out, and answered after a delay.
 */
export type Fault = (typeof FAULTS)[number]

export const FAULTS = ['refused', 'lost-request', 'late-request', 'lost-reply', 'late-reply'] as const

export interface FaultOptions {
  /** Default 1. */
  seed?: number | undefined
  /** The share of calls that get a fault. Default 0.2. */
  rate?: number | undefined
  /** Decides each call's fault, in place of `rate`. */
  choose?: ((method: Method) => Fault | undefined) | undefined
  /** The longest that a late request or reply takes. Default 20. */
  maxDelayMs?: number | undefined
  /** `'erratic'`, the default, drops a third of the wake-ups and repeats another third. */
  wakeUps?: 'erratic' | 'dropped' | 'intact' | undefined
}

export interface FaultyStore extends SessionStore {
  /** How many faults of each kind there have been. */
  readonly injected: Readonly<Record<Fault, number>>
  /** Ends the faults, and waits until every late request has arrived. `close` does this too. */
  heal(): Promise<void>
}

/**
 * Puts an unreliable network in front of a store. Every fault is one that a `Journal` must get through. It serves to
 * test an application too.
 * @example
 * import { withFaults } from '@journal/conformance'
 * import { Journal, memoryStore } from '@journal/memory'
 *
 * const store = withFaults(memoryStore(), { seed: 7, rate: 0.3 })
 * await using journal = new Journal(store)
 * const thread = journal.thread({ sessionId: 's1', threadId: 'main' })
 * for (let count = 0; count < 20; count++) await thread.append([{ type: 'TICK' }])
 *
 * await store.heal()
 * console.log(await thread.head(), store.injected) // 1:20, and a count for each fault
 */
export function withFaults(store: SessionStore, options: FaultOptions = {}): FaultyStore {
  const { seed = 1, rate = 0.2, maxDelayMs = 20, wakeUps = 'erratic' } = options
  if (!(rate >= 0 && rate <= 1)) throw new InvalidArgumentError('rate must be from 0 to 1.')
  const random = seededRandom(seed)
  const { choose = () => (random() < rate ? FAULTS[Math.floor(random() * FAULTS.length)] : undefined) } = options
  const injected = Object.fromEntries(FAULTS.map((fault) => [fault, 0])) as Record<Fault, number>
  const underWay = new Set<Promise<unknown>>()
  const delay = () => sleep(random() * maxDelayMs)
  let isHealed = false

  async function disturb({ method, send }: StoreCall): Promise<unknown> {
    const fault = isHealed ? undefined : choose(method)
    if (!fault) return send()
    injected[fault]++
    if (fault === 'refused') throw new StoreUnavailableError('Injected fault: refused.', { temporary: true })
    if (fault === 'late-reply') return send().finally(delay)
    if (fault === 'lost-reply') await send()
    if (fault === 'late-request') {
      const arrival = Promise.allSettled([delay().then(send)]).then(() => underWay.delete(arrival)) as Promise<unknown>
      underWay.add(arrival)
    }
    throw new Error(`Injected fault: ${fault}.`)
  }

  function disturbed(wake: () => void): void {
    const copies = isHealed || wakeUps === 'intact' ? 1 : wakeUps === 'dropped' ? 0 : Math.floor(random() * 3)
    for (let copy = 0; copy < copies; copy++) wake()
  }

  async function heal(): Promise<void> {
    isHealed = true
    await Promise.all(underWay)
  }

  return {
    ...intercept(store, disturb),
    watch: (key, wake) => store.watch?.(key, () => disturbed(wake)),
    close: () => heal().then(() => store.close?.()),
    injected,
    heal,
  }
}

import { type Warn, type Warning, warningsTo } from '../async/warnings.js'
import { InvalidArgumentError, JournalClosedError, ReadOnlyError } from '../errors.js'
import { checkOptions } from '../values/arguments.js'
import type { Awaitable, SessionStore } from './session-store.js'

/** Options that every durable store takes. */
export interface DurableStoreOptions {
  /**
   * The default, `'full'`, syncs each commit before it is acknowledged, and refuses a backend that could lose it.
   * `'trusted'` commits as durably as the backend allows, and skips those checks. `'relaxed'` allows losing the newest
   * acknowledged writes when a machine fails. Atomicity and order hold in each case.
   */
  durability?: 'full' | 'trusted' | 'relaxed' | undefined
  /** Creates and changes nothing; writes fail with `READ_ONLY`. */
  readOnly?: boolean | undefined
  /** Hears of trouble that no call is waiting for, such as a failed clean-up. Default: a process warning. */
  onWarning?: ((warning: Warning) => unknown) | undefined
}

export interface StoreSettings {
  readonly relaxed: boolean
  /** Commit as for `'full'`, but take the backend's word for it. */
  readonly trusted: boolean
  readonly readOnly: boolean
  readonly warn: Warn
}

/** The names of `DurableStoreOptions`, for a store that refuses options which it does not know. */
export const DURABLE_STORE_OPTIONS = ['durability', 'readOnly', 'onWarning'] as const

export const REQUIRED_CALLS = ['append', 'head', 'read', 'stage', 'swap', 'discard', 'list'] as const
const OPTIONAL_CALLS = ['watch', 'repack', 'listByTime', 'listChanges', 'purgeTombstone'] as const
const WRITES: readonly CallName[] = ['append', 'stage', 'swap', 'discard', 'repack', 'purgeTombstone']

type OptionalCall = (typeof OPTIONAL_CALLS)[number]
type CallName = (typeof REQUIRED_CALLS)[number] | OptionalCall

/** A store that is connected, with the optional calls that are named. */
export type OpenStore<Optional extends OptionalCall = never> = Omit<SessionStore, 'open'> &
  Required<Pick<SessionStore, Optional>>

/**
 * Checks the shared options, builds the store, and takes away its writes if it is read-only. Once closed it is built
 * afresh for the next journal, so `build` must acquire nothing before `open`.
 * @example
 * import { memoryStore } from '@journal/memory'
 *
 * const myStore = (options: helpers.DurableStoreOptions = {}) => helpers.durableStore(options, () => memoryStore())
 * const store = myStore({ readOnly: true }) // its writes fail with READ_ONLY
 */
export function durableStore(
  options: DurableStoreOptions,
  build: (settings: StoreSettings) => SessionStore,
): SessionStore {
  const { durability = 'full', readOnly = false, onWarning } = checkOptions(options)
  if (!['full', 'trusted', 'relaxed'].includes(durability)) {
    throw new InvalidArgumentError("durability must be 'full', 'trusted' or 'relaxed'.")
  }
  if (typeof readOnly !== 'boolean') throw new InvalidArgumentError('readOnly must be true or false.')
  const settings = {
    relaxed: durability === 'relaxed',
    trusted: durability === 'trusted',
    readOnly,
    warn: warningsTo(onWarning),
  }
  let built = build(settings)
  const optional = OPTIONAL_CALLS.filter((call) => built[call])
  const refused = readOnly ? WRITES.filter((call) => built[call]) : []
  return {
    ...built,
    ...forwarded(optional, () => built),
    ...Object.fromEntries(refused.map((call) => [call, refuse])),
    open: (timeoutMs) => built.open?.(timeoutMs),
    async close() {
      const closing = built
      built = build(settings)
      await closing.close?.()
    },
  }
}

/**
 * Makes a store of a function that connects, so that an adapter has no half-built state before it is open.
 * @example
 * import { memoryStore } from '@journal/memory'
 *
 * const store = helpers.storeOpenedBy(async () => {
 *   const connected = memoryStore() // connect here; this runs again after a close
 *   await connected.open?.(1000)
 *   return connected
 * })
 */
export function storeOpenedBy<const Optional extends OptionalCall = never>(
  open: (timeoutMs: number) => Awaitable<OpenStore<NoInfer<Optional>>>,
  optional: readonly Optional[] = [],
): SessionStore {
  let opened: OpenStore | undefined
  let closes = 0
  const current = () => {
    if (!opened) throw new JournalClosedError()
    return opened
  }
  return {
    ...forwarded(optional, current),
    async open(timeoutMs) {
      const before = closes
      const store = await open(timeoutMs)
      if (closes === before) opened = store
      else await store.close?.()
    },
    async close() {
      const closing = opened
      opened = undefined
      closes++
      await closing?.close?.()
    },
  }
}

function forwarded(optional: readonly OptionalCall[], target: () => OpenStore): OpenStore {
  const forward = (call: CallName) => (request: never, second: never) => target()[call]!(request, second)
  return Object.fromEntries(
    [...REQUIRED_CALLS, ...optional].map((call) => [call, forward(call)]),
  ) as unknown as OpenStore
}

function refuse(): never {
  throw new ReadOnlyError('This store was opened with readOnly: true. Open it without that option to write.')
}

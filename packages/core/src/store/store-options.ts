import { checkOptions } from '../arguments.js'
import { InvalidArgumentError, ReadOnlyError } from '../errors.js'
import type { DurableStoreOptions, SessionStore } from './session-store.js'

/** Checks the shared options, then builds the store, and takes away its writes if it is read-only. */
export function durableStore(
  options: DurableStoreOptions,
  build: (options: { relaxed: boolean; readOnly: boolean }) => SessionStore,
): SessionStore {
  const { durability = 'full', readOnly = false } = checkOptions(options)
  if (durability !== 'full' && durability !== 'relaxed') {
    throw new InvalidArgumentError("durability must be 'full' or 'relaxed'.")
  }
  if (typeof readOnly !== 'boolean') throw new InvalidArgumentError('readOnly must be true or false.')
  const store = build({ relaxed: durability === 'relaxed', readOnly })
  return readOnly ? { ...store, append: refuse, stage: refuse, swap: refuse, discard: refuse } : store
}

function refuse(): never {
  throw new ReadOnlyError('This store was opened with readOnly: true. Open it without that option to write.')
}

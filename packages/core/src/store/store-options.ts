import { checkOptions } from '../arguments.js'
import { InvalidArgumentError, ReadOnlyError } from '../errors.js'
import type { DurableStoreOptions, SessionStore } from './session-store.js'

/**
 * Checks the shared options, builds the store, and takes away its writes if it is read-only. Once closed it is built
 * afresh for the next journal, so `build` must acquire nothing before `open`.
 */
export function durableStore(
  options: DurableStoreOptions,
  build: (options: { relaxed: boolean; readOnly: boolean }) => SessionStore,
): SessionStore {
  const { durability = 'full', readOnly = false } = checkOptions(options)
  if (durability !== 'full' && durability !== 'relaxed') {
    throw new InvalidArgumentError("durability must be 'full' or 'relaxed'.")
  }
  if (typeof readOnly !== 'boolean') throw new InvalidArgumentError('readOnly must be true or false.')
  const store = {} as SessionStore
  const renew = (): SessionStore => {
    const built = build({ relaxed: durability === 'relaxed', readOnly })
    const close = async () => {
      try {
        await built.close?.()
      } finally {
        renew()
      }
    }
    return Object.assign(store, built, readOnly && { append: refuse, stage: refuse, swap: refuse, discard: refuse }, {
      close,
    })
  }
  return renew()
}

function refuse(): never {
  throw new ReadOnlyError('This store was opened with readOnly: true. Open it without that option to write.')
}

import type { Engine } from '../engine/engine.js'
import { decodeHeader, tryDecodeHeader } from '../format/header.js'
import type { ThreadState } from '../store/session-store.js'
import { type Address, addressOf, derivedAddress, SESSION_RECORD } from '../values/address.js'
import { type WriteOptions, withSeal } from './conditions.js'
import { currentLabels, formerLabels } from './derived.js'
import { assertConditions, swap } from './swap.js'

/** A mark that outlives its thread's delete. Once such a thread and its session are gone, no metadata starts that again. */
export const ENDS_SESSION = 'journal.endsSession'

export const DELETES_AT_ONCE = 32

export type DeleteOptions = Pick<WriteOptions, 'expected' | 'requireMarks' | 'signal'>

/**
 * Leaves a tombstone, then deletes the threads derived from this one. The tombstone still names them, so a rerun
 * finishes the work of a delete that died half way.
 */
export function deleteThread(
  engine: Engine,
  address: Address,
  options: DeleteOptions & { unless?: (state: ThreadState) => boolean; onEndsSession?: () => void },
  seal = false,
): Promise<void> {
  return engine.queue(address).exclusively(options, async () => {
    let derived: readonly string[] = []
    let endsSession = false
    await swap(engine, address, options, async (state) => {
      if (options.unless?.(state)) return undefined
      // A damaged header must not make a thread impossible to delete.
      const header = withSeal(tryDecodeHeader(state) ?? {}, address.key, state)
      if (!header.sealed) assertConditions(options, state, header, { name: address.name, store: engine.backend.store })
      await deleteDerived(engine, address, formerLabels(header))
      derived = currentLabels(header)
      endsSession = header.marks?.[ENDS_SESSION] === true
      if (!state.live && (header.sealed || !seal)) return undefined
      return {
        generation: state.generation + 1,
        header: {
          deleted: state.generation,
          derived: derived.length > 0 ? derived : undefined,
          marks: endsSession ? { [ENDS_SESSION]: true } : undefined,
          sealed: seal || undefined,
          writes: header.writes,
        },
        live: false,
        updatedAt: Date.now(),
      }
    })
    await deleteDerived(engine, address, derived)
    if (endsSession) options.onEndsSession?.()
  })
}

/** Deletes only this thread. If it ends its session, and that has no metadata, it gets none later. */
export async function deleteAlone(engine: Engine, address: Address, options: DeleteOptions): Promise<void> {
  let endsSession = false
  await deleteThread(engine, address, { ...options, onEndsSession: () => (endsSession = true) })
  if (!endsSession) return
  await deleteThread(
    engine,
    addressOf({ ...address.key, threadId: SESSION_RECORD }),
    { unless: ({ live }) => live },
    true,
  )
}

/** Lets a sealed tombstone take writes again. */
export function unseal(engine: Engine, address: Address): Promise<unknown> {
  return engine.queue(address).exclusively({}, () =>
    swap(engine, address, {}, (state) => {
      const { sealed, writes } = decodeHeader(state)
      if (!sealed) return undefined
      const header = { deleted: state.generation, writes }
      return { generation: state.generation + 1, header, live: false, updatedAt: Date.now() }
    }),
  )
}

/** Deletes and seals them, so that a write that is under way cannot bring one back. */
export function deleteDerived(engine: Engine, source: Address, labels: readonly string[]): Promise<unknown> {
  return Promise.all(labels.map((label) => deleteThread(engine, derivedAddress(source, label), {}, true)))
}

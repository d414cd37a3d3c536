// The source's header names its snapshots, so that a delete or replace finds them. It seals them before it swaps, and
// the swap fails if another was named meanwhile. So no crash and no saver can leave one behind.

import { Deadline } from '../async/clock.js'
import type { ThreadContext } from '../engine/engine.js'
import {
  assertWritable,
  decodeHeader,
  encodeHeader,
  type Header,
  headerStartOf,
  newHeaderToken,
} from '../format/header.js'
import { SNAPSHOT_LABEL } from '../values/address.js'
import type { Cursor } from '../values/event-types.js'
import { deleteDerived } from '../write/delete.js'
import { yieldToRivals } from '../write/deliver.js'
import { checkLabels, formerLabels } from '../write/derived.js'

const QUIET_ROUNDS = 2

export function snapshotLabel({ derived }: Header, name: string): string | undefined {
  return derived?.find((label) => SNAPSHOT_LABEL.exec(label)?.[1] === name)
}

/**
 * Gives the label of a snapshot, first naming one in the header if there is none, or only the `ruined` one. Gives
 * `undefined` if the cursor's generation has ended.
 */
export async function registerSnapshot(
  source: ThreadContext,
  name: string,
  { generation }: Cursor,
  ruined?: string,
): Promise<string | undefined> {
  const { engine, key } = source
  const { backend } = engine
  if (ruined !== undefined) await deleteDerived(engine, source, [ruined])
  const deadline = Deadline.in(backend.timeoutMs)
  for (let round = 0; ; round++) {
    const { state } = await backend.head(source, [], { deadline })
    if (!state.live || state.generation !== generation) return undefined
    const header = decodeHeader(state)
    const known = snapshotLabel(header, name)
    if (known !== undefined && known !== ruined) return known

    assertWritable(state)
    // A sealed label cannot be used again, so each has a random part.
    const label = `view:${crypto.randomUUID().slice(0, 8)}:${name}`
    const changed = { ...header, derived: [...(header.derived ?? []).filter((other) => other !== ruined), label] }
    checkLabels(formerLabels(changed))
    // The thread keeps its time, unless appends keep getting in first, which shows that it is active anyway.
    const isQuiet = round < QUIET_ROUNDS
    const request = {
      key,
      condition: {
        generation,
        revision: state.revision,
        headerStart: headerStartOf(state),
        sequence: isQuiet ? state.sequence : undefined,
      },
      frames: [],
      header: encodeHeader(changed, newHeaderToken()),
      time: isQuiet ? state.updatedAt : Date.now(),
    }
    // Its condition holds only once. If a reply was lost, the next round sees what became of it.
    const sequence = await backend.retry((timeoutMs) => backend.store.append(request, timeoutMs), { deadline })
    if (typeof sequence === 'number') return label
    await yieldToRivals(round, deadline)
  }
}

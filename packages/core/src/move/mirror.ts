import type { Journal } from '../api/journal.js'
import type { Engine } from '../engine/engine.js'
import { Registry } from '../events/registry.js'
import { type Header, listedHeader } from '../format/header.js'
import { headerOf, type Restorable } from '../listing/record.js'
import type { ThreadKey } from '../store/session-store.js'
import { DERIVED } from '../store/thread-state.js'
import { addressOf, checkKey, hasSource } from '../values/address.js'
import { checkCursor } from '../values/cursor.js'
import { currentLabels } from '../write/derived.js'
import { isConsumerRecord, type Original } from './original.js'
import { descendsFrom, isAsCopied, isRevived } from './receipt.js'
import { type EventsAfter, Refused, Replica } from './replica.js'

interface Mirrored {
  /**
   * `'skipped'`: the target needs nothing of it. The last four changed nothing: the target has a write of its own, it
   * has a delete that the original knows nothing of, the original does not go on from what was copied, or it has been
   * replaced or deleted and the target may not follow.
   */
  readonly outcome: 'copied' | 'updated' | 'unchanged' | 'skipped' | 'written' | 'deleted' | 'rewound' | 'kept'
  /** The original's record as the target should have it, which for a revived thread has a later generation. */
  readonly record: Restorable
}

interface MirrorOptions {
  /** Brings a thread that the target has deleted back, as a later generation. */
  readonly revive?: boolean | undefined
  /** Is asked before the target's thread gives way to a later generation. Without it, the answer is no. */
  readonly mayDiscard?: ((key: ThreadKey) => boolean | Promise<boolean>) | undefined
  readonly signal?: AbortSignal | undefined
}

/** Brings one thread of the target up to its original. A derived thread must come after its source. */
export async function mirror(
  target: Journal<any>,
  original: Original,
  eventsAfter: EventsAfter,
  { revive, mayDiscard, signal }: MirrorOptions,
): Promise<Mirrored> {
  const { engine } = target.scope
  engine.assertOpen()
  checkCursor(original.record.head, 'head')
  const key = await placeOf(engine, original.record)
  if (!key) return { outcome: 'skipped', record: original.record }
  const context = engine.context(addressOf(key), Registry.ANY)
  let record = { ...original.record, ...key }
  // Under another key it must not look like a copy of that key in the source.
  const origin = key.namespace === original.record.namespace ? original : { record }

  async function bringUp(progressed: () => void): Promise<Mirrored['outcome']> {
    const { state } = await engine.backend.head(context, [], { signal })
    const header = listedHeader(state)
    if (!header) return 'written'
    const isAhead = (header.deleted ?? 0) > (record.deleted ?? 0)
    // The seal on a deleted chat's metadata is only against a late update.
    const isSealed = header.sealed && hasSource(key!)
    const replica = new Replica(context, state, origin, eventsAfter, { signal, progressed })

    if (state.live) {
      if (isRevived(header) && isAhead) {
        record = revived(record, state.generation, header)
        return 'written'
      }
      if (!isAsCopied(state, header)) return 'written'
      if (!descendsFrom(origin, state, header)) return 'rewound'
      // A consumer rewrites its cursors as a matter of course, and the old ones are of no use to anyone.
      const discards = record.head.generation > state.generation && !isConsumerRecord(key!)
      if (discards && !(await mayDiscard?.(key!))) return 'kept'
    } else if (!record.live) {
      if (isAhead || (state.generation >= record.head.generation && state.generation > 1)) return 'skipped'
    } else if (isAhead || isSealed) {
      if (!revive || isSealed || (hasSource(key!) && state.revision === 0)) return 'deleted'
      record = revived(record, Math.max(state.generation + 1, record.head.generation), header)
    }
    const isUnused = state.revision === 0 && state.generation === 1
    if (isUnused || record.head.generation > state.generation) await replica.replace(record)
    else if (!(await replica.extend(record))) return 'unchanged'
    return state.live ? 'updated' : 'copied'
  }

  const outcome = await engine
    .queue(context)
    .exclusively({ signal }, bringUp)
    .catch((error) => (error instanceof Refused ? error.outcome : Promise.reject(error)))
  return { outcome, record }
}

function revived(record: Restorable, generation: number, { deleted }: Header): Restorable {
  const derived = currentLabels(headerOf(record)).map((label) => relabelled(label, deleted!))
  return { ...record, head: { ...record.head, generation }, deleted: deleted!, derived }
}

/**
 * A derived thread shares the fate of its source in the target. Its label starts with that one's last deleted
 * generation, so it moves if the source was revived. Gives `undefined` if it has no place there.
 */
async function placeOf(engine: Engine, record: Restorable): Promise<ThreadKey | undefined> {
  const key = checkKey(record)
  if (!hasSource(key)) return key
  const [namespace = '', label = '', ...inner] = key.namespace.split(DERIVED)
  const { state } = await engine.backend.head(addressOf({ ...key, namespace }))
  const header = listedHeader(state) ?? {}
  const [life, deleted] = [Number.parseInt(label, 10), header.deleted ?? 0]
  if (!state.live) return record.live && deleted > life ? undefined : key
  if (!isRevived(header) || life !== header.copied![1]) {
    return record.sealed && inner.length === 0 && life === deleted ? undefined : key
  }
  if (isConsumerRecord(key) || record.sealed) return undefined
  return { ...key, namespace: [namespace, relabelled(label, deleted), ...inner].join(DERIVED) }
}

function relabelled(label: string, deleted: number): string {
  return deleted + label.slice(label.indexOf(':'))
}

// When a view's snapshot is saved. `draft.ts` has how it is written.
import { isStale } from '../access/cursor-check.js'
import { abortable } from '../async/abort.js'
import { reasonOf } from '../async/warnings.js'
import type { Engine } from '../engine/engine.js'
import { EventIdConflictError, ReadOnlyError, ThreadAppendConflictError } from '../errors.js'
import type { Registry } from '../events/registry.js'
import { derivedAddress } from '../values/address.js'
import { type Draft, draftOf, writeDraft } from './draft.js'
import { behind, type Folded, load, type ViewContext } from './load.js'
import { FEWEST_POSITIONS } from './page.js'
import { PerView } from './per-view.js'

const readOnly = new WeakSet<Engine>()

/** Makes a draft once the saves before it are over, if one is still needed then. */
type Drafter = () => Promise<Draft | undefined>

interface Pending {
  readonly done: Promise<void>
  /** Present while it has yet to read the thread, so that it can serve later calls too. */
  waiting?: { readonly registry: Registry; minEvents: number } | undefined
}

/** The last save, until it is over. */
const pending = new PerView<Pending>()

function pendingOf(view: ViewContext<any>) {
  const { values: saves, key } = pending.placeOf(view)
  return {
    last: saves.get(key),
    add: (next: Pending): Promise<void> => {
      saves.set(key, next)
      return next.done.finally(() => saves.get(key) === next && saves.delete(key))
    },
  }
}

/** Saves a state, unless a save is pending: a draft that waited would hold a whole copy. A later load is due again. */
export function saveState<State>(view: ViewContext<State>, folded: Folded<State>): Promise<void> {
  const { last, add } = pendingOf(view)
  return last?.done ?? add({ done: save(view, () => draftOf(view, folded)) })
}

/** Saves the thread as it is when the save's turn comes, if that is `minEvents` past the snapshot. */
export function saveHead(view: ViewContext<any>, minEvents: number): Promise<void> {
  const { engine, registry } = view.source
  const { last, add } = pendingOf(view)
  if (last?.waiting?.registry === registry) {
    last.waiting.minEvents = Math.min(last.waiting.minEvents, minEvents)
    return last.done
  }
  const waiting = { registry, minEvents }
  const drafter = async () => {
    // Packed events are quicker to fetch and to read. A long backlog must not hold up `close`.
    await abortable(engine.packer.finishDue(view.source), engine.overdue)
    next.waiting = undefined
    const folded = await load(view, { last: view.definition.indexed && FEWEST_POSITIONS })
    return behind(folded) >= waiting.minEvents ? draftOf(view, folded) : undefined
  }
  const next: Pending = { waiting, done: save(view, () => drafter) }
  return add(next)
}

/**
 * Saves what `prepare` gives, which is called at once. It never rejects. A journal's saves of one snapshot take turns,
 * and its `close` waits for them.
 */
async function save(view: ViewContext<any>, prepare: () => Draft | Drafter): Promise<void> {
  const { source, definition } = view
  const { engine } = source
  if (readOnly.has(engine)) return
  try {
    engine.assertOpen()
    const prepared = prepare()
    await engine.queue(derivedAddress(source, `saving:${definition.name}`)).exclusively({}, async () => {
      const draft = typeof prepared === 'function' ? await prepared() : prepared
      if (!draft || draft.cursor.sequenceNumber === 0 || readOnly.has(engine)) return
      if (!(await writeDraft(view, draft))) await writeDraft(view, draftOf(view, await load(view, {})))
    })
  } catch (error) {
    if (error instanceof ReadOnlyError) readOnly.add(engine)
    else if (!isOvertaken(error)) {
      const { sessionId, threadId } = source.key
      const [name, thread] = [definition.name, `${sessionId}/${threadId}`].map((text) => JSON.stringify(text))
      const message = `The view ${name} of the thread ${thread} could not be saved, so it loads more slowly: ${reasonOf(error)}`
      engine.warn({ code: 'JOURNAL_SNAPSHOT_FAILED', message, cause: error })
    }
  }
}

/** Another saver came first, or the thread or the journal has ended. */
function isOvertaken(error: unknown): boolean {
  const { code } = (error ?? {}) as { code?: unknown }
  return (
    isStale(error) || code === ThreadAppendConflictError.code || code === EventIdConflictError.code || code === 'CLOSED'
  )
}

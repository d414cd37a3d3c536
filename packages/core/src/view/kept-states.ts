// The newest page of a busy thread is asked for many times a second, as by a tab that watches an answer. So its state is
// kept for a moment, and the next page reads only the events since.
import { isStale } from '../access/cursor-check.js'
import { unheld } from '../async/clock.js'
import type { Registry } from '../events/registry.js'
import { readEach } from '../read/read.js'
import { type Folded, foldIn, type ViewContext } from './load.js'
import { PerView } from './per-view.js'

const KEEP_MS = 3000
const MOST_KEPT = 1000

interface Kept {
  readonly folded: Folded<any>
  readonly registry: Registry
  /** False once an event has failed on it, or needed a row that it lacks. */
  isSound: boolean
  timer?: ReturnType<typeof setTimeout>
}

const states = new PerView<Kept>()

/** Later calls change `folded` in place. */
export function keepState(view: ViewContext<any>, folded: Folded<any>): void {
  folded.part?.lacked.clear()
  hold(view, { folded, registry: view.source.registry, isSound: true })
}

function hold(view: ViewContext<any>, kept: Kept): void {
  const { values, key } = states.placeOf(view)
  clearTimeout(values.get(key)?.timer)
  if (values.size >= MOST_KEPT && !values.has(key)) return
  kept.timer = unheld(setTimeout(() => values.delete(key), KEEP_MS))
  values.set(key, kept)
}

/** Brings a kept state up to the head, and calls `use` with it. Gives `undefined` if there is none that serves. */
export async function withKeptState<State, Result>(
  view: ViewContext<State>,
  signal: AbortSignal | undefined,
  use: (folded: Folded<State>) => Result,
): Promise<Result | undefined> {
  const { values, key } = states.placeOf(view)
  const kept = values.get(key)
  if (kept?.registry !== view.source.registry) return undefined
  try {
    while (kept.isSound && !(await advance(view, kept, signal)));
  } catch (error) {
    if (kept.isSound && !isStale(error)) throw error
    kept.isSound = false
  }
  if (!kept.isSound) return undefined
  hold(view, kept)
  return use(kept.folded)
}

/** Resolves with false if another call advanced the state meanwhile. No call waits for another, which may be stuck. */
async function advance(view: ViewContext<any>, kept: Kept, signal: AbortSignal | undefined): Promise<boolean> {
  const { folded } = kept
  let { cursor } = folded
  let isOvertaken = false
  await readEach(view.source, { after: cursor, signal }, (events) => {
    isOvertaken ||= folded.cursor !== cursor
    if (isOvertaken || !kept.isSound) return
    kept.isSound = false
    foldIn(view, folded, events)
    kept.isSound = !folded.part?.lacked.size
    cursor = folded.cursor
  })
  return !isOvertaken
}

import type { Thread } from '../api/thread.js'
import type { Cursor } from '../values/event-types.js'

/**
 * A reducer that has this as its `snapshot` property lets an HTTP client start from a state that its server has folded,
 * and not from the first event. Pass the handler `snapshots: [{ reduce }]`. The agent's `transcriptProjection` has one.
 */
export interface RemoteSnapshot<State> {
  /** Names the reducer and the version of its data. A client whose name the server lacks folds the events. */
  readonly name: string
  /** On the server: the state as JSON, with nothing that a client may not see. */
  readonly take: (thread: Thread<any>, options: { signal: AbortSignal }) => Promise<{ data: unknown; cursor: Cursor }>
  /** On the client. */
  readonly restore: (data: any) => State
}

const offered = new Map<string, RemoteSnapshot<unknown>>()

/** Makes a snapshot one that this process's handlers serve unasked. So a layer and a handler need not know each other. */
export function offerSnapshot(snapshot: RemoteSnapshot<unknown>): void {
  offered.set(snapshot.name, snapshot)
}

export function offeredSnapshots(): RemoteSnapshot<unknown>[] {
  return [...offered.values()]
}

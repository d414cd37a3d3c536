import type { LiveProjection, LiveProjectionOptions, ProjectionSnapshot } from '@journal/core'

/** The arguments of React's `useSyncExternalStore`. `getSnapshot` serves as `getServerSnapshot` too. */
export interface ProjectionStore<State> {
  readonly subscribe: (listener: () => void) => () => void
  readonly getSnapshot: () => ProjectionSnapshot<State>
}

type Saved<State> = LiveProjectionOptions<State>['from']

/** Runs a projection only while someone listens, and goes on from where it was. So making one in a render is free. */
export function projectionStore<State>(
  start: (from: Saved<State>) => LiveProjection<State, any>,
  first: Pick<ProjectionSnapshot<State>, 'state' | 'cursor'>,
): ProjectionStore<State> {
  const listeners = new Set<{ listener: () => void }>()
  let snapshot: ProjectionSnapshot<State> = { ...first, status: 'catching-up' }
  let running: LiveProjection<State, any> | undefined
  let isClosing = false

  function show(next: ProjectionSnapshot<State>) {
    snapshot = next.status === 'closed' ? { ...next, status: 'catching-up' } : next
    for (const { listener } of listeners) listener()
  }

  // The next projection waits for the last to close, whose reducer may still be at work on the state.
  function adjust() {
    if (isClosing) return
    if (listeners.size > 0 && !running) {
      const { state, cursor } = snapshot
      running = start(cursor && { state, cursor })
      running.subscribe(show)
      if (snapshot.status === 'failed') show(running.getSnapshot())
    } else if (listeners.size === 0 && running) {
      isClosing = true
      void running.close().then(() => {
        running = undefined
        isClosing = false
        adjust()
      })
    }
  }

  return {
    getSnapshot: () => snapshot,
    subscribe(listener) {
      const entry = { listener }
      listeners.add(entry)
      adjust()
      return () => {
        listeners.delete(entry)
        adjust()
      }
    },
  }
}

import type { BaseEvent, Committed, RemoteSnapshot } from '@journal/core'
import { OrderedMap } from 'immutable'
import { assertReadable } from '../events/misfit.js'
import { SHOWN_SNAPSHOT } from '../snapshot/shown-snapshot.js'
import { type Conversation, emptyConversation } from './conversation.js'
import { type Fold, foldAfter, foldOf, settle } from './fold.js'
import { type ModelContext, modelContextOf } from './model-context.js'
import { exportOf, type ThreadExport, type Transcript, transcriptOf } from './transcript.js'

/** A pure reducer, for `projectLive` or a browser, with the function that makes its state plain data. */
export interface Projection<View> {
  readonly initial: () => Fold
  readonly reduce: (state: Fold, event: Committed<BaseEvent>) => Fold
  readonly view: (state: Fold) => View
}

function projection<View>(viewOf: (conversation: Conversation) => View): Projection<View> {
  return {
    initial: () => foldOf(emptyConversation(() => OrderedMap())),
    reduce: (state, event) => (assertReadable(event), foldAfter(state, event)),
    view: (state) => viewOf(settle(state)),
  }
}

const shown = projection(transcriptOf)

/**
 * `transcript` as a pure reducer. Its state is opaque, and `view` turns it into plain data. Over HTTP it starts from
 * the server's snapshot. In a browser it takes about 51 kB gzipped, with the schemas by which it checks each event.
 * @example
 * import { transcriptProjection } from '@journal/agent'
 * const { reduce, initial, view } = transcriptProjection
 * await using live = thread.projectLive(reduce, initial)
 * await live.ready
 * console.log(view(live.state).messages)
 */
export const transcriptProjection: Projection<Transcript> & { reduce: { snapshot: RemoteSnapshot<Fold> } } = {
  ...shown,
  reduce: Object.assign(shown.reduce, { snapshot: SHOWN_SNAPSHOT }),
}
/** `modelContext` as a pure reducer. */
export const modelContextProjection: Projection<ModelContext> = projection(modelContextOf)
/** `exportThread` as a pure reducer. */
export const exportProjection: Projection<ThreadExport> = projection(exportOf)

import type { BaseEvent, Committed } from '@journal/core'
import { OrderedMap } from 'immutable'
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
    reduce: foldAfter,
    view: (state) => viewOf(settle(state)),
  }
}

export const transcriptProjection: Projection<Transcript> = projection(transcriptOf)
export const modelContextProjection: Projection<ModelContext> = projection(modelContextOf)
export const exportProjection: Projection<ThreadExport> = projection(exportOf)

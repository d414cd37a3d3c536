// For packages that build on the agent's state. Applications need none of it.

export { hasAgentType, problemWith, problemWithShown } from './events/misfit.js'
export { compactedIn } from './projection/checkpoints.js'
export {
  type Conversation,
  emptyConversation,
  messagesOf,
  retractedIds,
  wholeMessage,
} from './projection/conversation.js'
export { conversationAfter, messageIdOf } from './projection/conversation-after.js'
export { freshDecisions } from './projection/decisions.js'
export { canJoin } from './projection/deltas.js'
export { type Fold, foldAfter, foldOf, settle } from './projection/fold.js'
export { isTransient } from './projection/joined-steps.js'
export {
  CUT_OFF,
  isToolInput,
  NO_RESULT,
  uncheckedContextOf,
  uniqueId,
  wellFormed,
} from './projection/model-context.js'
export { stepsIn } from './projection/trace.js'
export { shownMessage, shownMessagesOf } from './projection/transcript.js'
export { type Stay, staysIn, versionsIn } from './projection/versions.js'
export { joinDeltas } from './runs/run.js'
export { finishWith, leaseOf } from './runs/start-run.js'
export { type Loaded, load, loadPage, type PageOptions, saveSnapshot } from './snapshot/conversation-view.js'

/**
 * Messages, runs and compaction on any thread. [The guide](../agent.md) shows how they fit together. Every function
 * adds `agentEvents` to the thread that you pass it.
 * @packageDocumentation
 * @example
 * import { startRun, textMessage } from '@journal/agent'
 * import { Journal, memoryStore } from '@journal/memory'
 *
 * const journal = new Journal(memoryStore())
 * const thread = journal.thread({ sessionId: 's1', threadId: 'main' })
 * await thread.append([textMessage('user', 'Hi', { messageId: 'u1' }), textMessage('assistant', 'Hello')])
 */

export { RunActiveError, RunEndedError } from './errors.js'
export type { RunOutcome } from './events/activity-events.js'
export { type AgentEvent, type AgentEventOf, agentEvents } from './events/agent-events.js'
export { type TextMessageOptions, textMessage } from './events/text-message.js'
export { type CompactResult, compact, type LosslessOptions, type SummaryOptions } from './history/compact.js'
export { type ForkOptions, fork, type Lineage } from './history/fork.js'
export { type SweepOptions, type SweepResult, sweepIdleSessions } from './history/retention.js'
export { Hub, type HubSubscribeOptions, type HubSubscription, type Overflow } from './hub.js'
export type { Activity } from './projection/activities.js'
export type { Checkpoint } from './projection/conversation.js'
export type { Fold } from './projection/fold.js'
export type { ContentPart, Message, Part, TextPart, ToolCallPart, ToolResult } from './projection/message.js'
export type { ModelContext, ModelMessage, ModelPart } from './projection/model-context.js'
export {
  type ExportOptions,
  exportThread,
  modelContext,
  type TranscriptPage,
  transcript,
  transcriptPage,
} from './projection/project.js'
export {
  exportProjection,
  modelContextProjection,
  type Projection,
  transcriptProjection,
} from './projection/reducers.js'
export type { ThreadExport, Transcript } from './projection/transcript.js'
export { type ActiveRun, activeRun, type ClockOptions, cancelRun } from './runs/lease.js'
export { type ObserveRunOptions, observeRun, type SuperviseOptions, superviseRuns } from './runs/observe-run.js'
export { type Recovery, recover } from './runs/recover.js'
export { type ResponseEvent, type ResponseResult, respond, waitForResponse } from './runs/requests.js'
export type { FinishOptions, Run } from './runs/run.js'
export { type StartRunOptions, startRun } from './runs/start-run.js'
export { type StatelessRunOptions, statelessRun } from './runs/stateless-run.js'
export type { PageOptions, ProjectOptions } from './snapshot/conversation-view.js'

import type { Cursor } from '@journal/core'
import type { AnyThread } from '../events/agent-events.js'
import type { Activity } from '../projection/activities.js'
import type { Fields, ToolCallPart } from '../projection/message.js'
import { exportOf } from '../projection/transcript.js'
import { load } from '../snapshot/conversation-view.js'
import { type ActiveRun, activeRun, type ClockOptions } from './lease.js'

export interface Recovery {
  activeRun: ActiveRun | undefined
  /** The latest run, active or not; `end.outcome` says how it ended. */
  lastRun: Activity | undefined
  /** Calls with complete arguments and no result. Each may or may not have run. */
  openToolCalls: (ToolCallPart & { messageId: string; runId?: string })[]
  pendingRequests: Activity[]
  backgroundTasks: Activity[]
  subagents: Activity[]
  /** Turns and compactions that were started and never ended. */
  turns: Activity[]
  compactions: Activity[]
  middlewareState: Fields
  cursor: Cursor
}

/**
 * Closes a run whose producer died, and reports what a crash or a cancel left open. It runs nothing again: you decide
 * what to carry on and what to end.
 * @throws `CORRUPT_EVENT` or `UNKNOWN_EVENT`, as in `transcript`.
 * @example
 * import { recover } from '@journal/agent'
 * const { lastRun, openToolCalls, pendingRequests } = await recover(thread)
 */
export async function recover(thread: AnyThread, options: ClockOptions = {}): Promise<Recovery> {
  const active = await activeRun(thread, options)
  const { conversation, cursor } = await load(thread)
  const { messages, activities, middlewareState } = exportOf(conversation)
  const open = (kind: Activity['kind']) => activities.filter((activity) => activity.kind === kind && !activity.end)
  return {
    activeRun: active,
    lastRun: activities.findLast(({ kind }) => kind === 'run'),
    openToolCalls: messages.flatMap(({ id: messageId, runId, parts }) =>
      parts.flatMap((part) =>
        part.type === 'tool-call' && part.done && !part.result && !part.orphan ? [{ ...part, messageId, runId }] : [],
      ),
    ),
    pendingRequests: open('request'),
    backgroundTasks: open('task'),
    subagents: open('subagent'),
    turns: open('turn'),
    compactions: open('compaction'),
    middlewareState,
    cursor,
  }
}

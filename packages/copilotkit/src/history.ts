import { type BaseEvent, EventType, type Message, type RunAgentInput } from '@ag-ui/client'
import type { Cursor, ViewDefinition } from '@journal/core'
import { equalJson, withoutEnvelope } from '@journal/core/layer'
import type { RunEvent, RunThread } from './events.js'
import { Replay } from './replay.js'

/** Each run's events, with its tokens joined, so that a replay costs what the conversation does. */
const RUNS: ViewDefinition<RunEvent[][], RunEvent> = {
  name: 'copilotkit',
  version: 1,
  initial: () => [],
  reduce(runs, committed) {
    const stored = withoutEnvelope(committed) as RunEvent
    if (stored.type === 'AGUI_RUN_OPENED') runs.push([])
    const run = runs.at(-1) ?? []
    const last = run.at(-1)
    // A provider's raw chunks come between the tokens, and change nothing in a client.
    if (stored.type === 'AGUI_EVENT' && stored.event.type === EventType.RAW) return runs
    if (stored.type === 'AGUI_EVENT' && last?.type === 'AGUI_EVENT' && continues(last.event, stored.event)) {
      last.event = { ...last.event, delta: `${last.event.delta as string}${stored.event.delta as string}` }
    } else run.push(stored)
    return runs
  },
  save: (runs) => ({ rows: runs.map((run, index) => [String(index), run]) }),
  load: ({ rows }) => [...rows.values()].map((run) => run.map((stored: RunEvent) => ({ ...stored }))),
}

function continues(former: BaseEvent, next: BaseEvent): boolean {
  if (former.type !== next.type || typeof former.delta !== 'string' || typeof next.delta !== 'string') return false
  const varying = { delta: '', timestamp: 0, rawEvent: null }
  return equalJson({ ...former, ...varying }, { ...next, ...varying })
}

export interface History {
  events: BaseEvent[]
  /** It goes on from `cursor`. */
  replay: Replay
  cursor: Cursor
}

export async function readHistory(thread: RunThread, signal?: AbortSignal): Promise<History> {
  const { state, cursor } = await thread.view(RUNS).refresh({ signal })
  const replay = new Replay()
  return { events: state.flat().flatMap((stored) => replay.next(stored)), replay, cursor }
}

const MAKES_MESSAGE = new Set([
  EventType.TEXT_MESSAGE_START,
  EventType.REASONING_MESSAGE_START,
  EventType.TOOL_CALL_RESULT,
  EventType.ACTIVITY_SNAPSHOT,
])

/** The ids of the messages that a client has after these events. */
export function messageIdsIn(events: BaseEvent[]): Set<string> {
  let ids = new Set<string>()
  for (const event of events) {
    if (MAKES_MESSAGE.has(event.type)) ids.add(event.messageId as string)
    else if (event.type === EventType.TOOL_CALL_START) ids.add((event.parentMessageId ?? event.toolCallId) as string)
    else if (event.type === EventType.MESSAGES_SNAPSHOT)
      ids = new Set((event.messages as Message[]).map(({ id }) => id))
    else if (event.type === EventType.RUN_STARTED) {
      for (const { id } of (event.input as RunAgentInput | undefined)?.messages ?? []) ids.add(id)
    }
  }
  return ids
}

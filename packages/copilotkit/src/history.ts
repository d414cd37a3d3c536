import { type BaseEvent, EventType, type Message, type RunAgentInput } from '@ag-ui/client'
import type { Cursor, ViewDefinition } from '@journal/core'
import { equalJson, withoutEnvelope } from '@journal/core/layer'
import type { RunEvent, RunThread } from './events.js'
import { asSequel } from './message-snapshots.js'
import { Replay } from './replay.js'
import { shorterState } from './state-snapshots.js'

/** `shorter` takes the event's place once it is superseded. */
type Said = Extract<RunEvent, { type: 'AGUI_EVENT' }> & { shorter?: BaseEvent | undefined }

interface Runs {
  runs: RunEvent[][]
  latest: { messages?: Said; state?: Said }
}

const SUBJECTS: Partial<Record<EventType, keyof Runs['latest']>> = {
  [EventType.MESSAGES_SNAPSHOT]: 'messages',
  [EventType.STATE_SNAPSHOT]: 'state',
  [EventType.STATE_DELTA]: 'state',
}

/** Each run's events, with its tokens joined and each earlier snapshot cut down to what it changed. */
const RUNS: ViewDefinition<Runs, RunEvent> = {
  name: 'copilotkit',
  version: 2,
  initial: () => ({ runs: [], latest: {} }),
  reduce(state, committed) {
    const stored = withoutEnvelope(committed) as RunEvent
    if (stored.type === 'AGUI_RUN_OPENED') state.runs.push([])
    const run = state.runs.at(-1)
    const last = run?.at(-1)
    // No client gets what lies between runs, so no snapshot may build on it.
    if (!run || last?.type === 'AGUI_RUN_CLOSED') return state
    // A provider's raw chunks come between the tokens, and change nothing in a client.
    if (stored.type === 'AGUI_EVENT' && stored.event.type === EventType.RAW) return state
    if (stored.type === 'AGUI_EVENT' && last?.type === 'AGUI_EVENT' && continues(last.event, stored.event)) {
      last.event = { ...last.event, delta: `${last.event.delta as string}${stored.event.delta as string}` }
    } else run.push(stored)
    if (stored.type === 'AGUI_EVENT') supersede(state, stored)
    return state
  },
  save: ({ runs }) => ({ rows: runs.map((run, index) => [String(index), run]) }),
  load({ rows }) {
    const runs: RunEvent[][] = [...rows.values()].map((run) => run.map((stored: RunEvent) => ({ ...stored })))
    const latest: Runs['latest'] = {}
    for (const stored of runs.flat()) {
      const subject = stored.type === 'AGUI_EVENT' && SUBJECTS[stored.event.type]
      if (subject) latest[subject] = stored
    }
    return { runs, latest }
  },
}

function supersede(state: Runs, said: Said): void {
  const { event } = said
  const subject = SUBJECTS[event.type]
  if (!subject) return
  const former = state.latest[subject]
  state.latest[subject] = said
  if (event.type !== EventType.STATE_DELTA) {
    if (subject === 'messages') said.shorter = asSequel((former?.event.messages ?? []) as Message[], event)
    else said.shorter = shorterState(former?.event, event)
  }
  if (!former?.shorter) return
  former.event = former.shorter
  delete former.shorter
}

function continues(former: BaseEvent, next: BaseEvent): boolean {
  if (former.type !== next.type || typeof former.delta !== 'string' || typeof next.delta !== 'string') return false
  const varying = { delta: '', timestamp: 0, rawEvent: null }
  return equalJson({ ...former, ...varying }, { ...next, ...varying })
}

export interface History {
  /** A client gets them through `withWholeSnapshots`. */
  events: BaseEvent[]
  /** It goes on from `cursor`. */
  replay: Replay
  cursor: Cursor
}

export async function readHistory(thread: RunThread, signal?: AbortSignal): Promise<History> {
  const { state, cursor } = await thread.view(RUNS).refresh({ signal })
  const replay = new Replay()
  return { events: state.runs.flat().flatMap((stored) => replay.next(stored)), replay, cursor }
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

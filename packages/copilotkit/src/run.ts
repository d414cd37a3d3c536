import { type BaseEvent, EventType, type RunAgentInput } from '@ag-ui/client'
import { type AgentRunnerRunRequest, ThreadAlreadyRunningError } from '@copilotkit/runtime/v2'
import {
  type Cursor,
  type Lease,
  MarkConflictError,
  ThreadAppendConflictError,
  ThreadDeletedError,
} from '@journal/core'
import { markHandled, onAbort, retrying } from '@journal/core/layer'
import { asJson, type Closed, INTERRUPTED, type RunEvent, type RunThread, storedInput } from './events.js'
import { messageIdsIn, readHistory } from './history.js'
import { claim } from './owner.js'

export const RUN_LEASE = 'copilotkit'
export const RUN_MARK = 'copilotkit.run'

/**
 * The agent is described by its calls. `AbstractAgent` has private fields, so that of an application in CommonJS would
 * not fit the one that this module sees.
 */
export interface RunRequest extends Omit<AgentRunnerRunRequest, 'agent'> {
  agent: {
    agentId?: string | undefined
    runAgent(
      input: RunAgentInput,
      subscriber: { onEvent(heard: { event: BaseEvent }): Promise<void> },
    ): Promise<unknown>
    abortRun(): void
    detachActiveRun(): Promise<void>
  }
}

export interface OpenRun {
  lease: Lease<RunEvent>
  /** Only the end of a dead run can lie between this and the run's first event. */
  after: Cursor
  /** The ids of the thread's messages, this run's input included. */
  known: Set<string>
}

/** Takes the thread and stores the new messages, in one commit. It closes a run whose process died. */
export function openRun(thread: RunThread, request: RunRequest, leaseMs: number): Promise<OpenRun> {
  const { agent, ownerId, persistedInputMessages: messages = request.input.messages } = request
  return retrying([ThreadAppendConflictError, ThreadDeletedError], async () => {
    const generation = await claim(thread, ownerId)
    const { events, cursor } = await readHistory(thread)
    const known = messageIdsIn(events)
    const input = asJson(storedInput({ ...request.input, messages }, known))
    const lease = await thread.lease(RUN_LEASE, {
      events: [{ type: 'AGUI_RUN_OPENED', agentId: agent.agentId, input }],
      expected: cursor.generation === generation ? cursor : { generation, sequenceNumber: 0 },
      marks: { [RUN_MARK]: input.runId },
      onLapse: { events: [INTERRUPTED] },
      ttlMs: leaseMs,
    })
    if (!lease) throw new ThreadAlreadyRunningError()
    for (const { id } of request.input.messages) known.add(id)
    return { lease, after: cursor, known }
  })
}

/** Stores what the agent says until it ends or `halt` aborts, and closes the run. It rejects if output was lost. */
export async function produce(
  thread: RunThread,
  { agent, input }: RunRequest,
  { lease, known }: OpenRun,
  halt: AbortController,
): Promise<void> {
  const publisher = thread.publisher(lease.conditions)
  const store = (given: BaseEvent) => {
    const echoes = given.type === EventType.RUN_STARTED && given.input
    const event = echoes ? { ...given, input: storedInput(given.input as RunAgentInput, known) } : given
    return publisher.publish({ type: 'AGUI_EVENT', event: asJson(event) })
  }
  let lost: unknown
  const onEvent = async ({ event }: { event: BaseEvent }) => {
    try {
      if (!halt.signal.aborted) await store(event)
    } catch (error) {
      halt.abort((lost = error))
    }
  }

  const closed = await new Promise<Closed>((resolve) => {
    if (halt.signal.aborted) return resolve(INTERRUPTED)
    const stopListening = onAbort(halt.signal, () => {
      resolve(INTERRUPTED)
      // Many agents ignore `abortRun`, and whether it works changes nothing that is stored.
      void markHandled((async () => agent.abortRun())().finally(() => agent.detachActiveRun()))
    })
    void (async () => agent.runAgent(input, { onEvent }))()
      .finally(stopListening)
      .then(
        () => resolve({ type: 'AGUI_RUN_CLOSED', reason: 'ended' }),
        (error) => resolve(failed(String(error?.message ?? error))),
      )
  })
  await publisher.flush().catch((error) => (lost ??= error))
  if (isEndedByAnother(lost)) return
  await lease.release([lost ? failed("The agent's output could not be stored.") : closed])
  if (lost) throw lost
}

export function isEndedByAnother(error: unknown): boolean {
  return error instanceof MarkConflictError || error instanceof ThreadDeletedError
}

function failed(message: string): Closed {
  return { type: 'AGUI_RUN_CLOSED', reason: 'failed', message: message.slice(0, 16_384) }
}

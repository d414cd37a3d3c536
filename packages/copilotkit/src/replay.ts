import { type BaseEvent, EventType, type RunAgentInput } from '@ag-ui/client'
import { createRunEventFinalizer } from '@copilotkit/runtime/v2'
import { type Closed, INTERRUPTED, type RunEvent } from './events.js'

const INTERRUPTION = 'The run was interrupted before it finished.'

/** Turns stored events into AG-UI's. Whoever closed a run may not have seen it, so what it left open is ended here. */
export class Replay {
  #run: RunReplay | undefined

  get isRunOpen(): boolean {
    return this.#run !== undefined
  }

  next(stored: RunEvent): BaseEvent[] {
    if (stored.type === 'AGUI_EVENT') return this.#run?.next(stored.event) ?? []
    // The application may give the thread a title, say.
    if (stored.type !== 'AGUI_RUN_OPENED' && stored.type !== 'AGUI_RUN_CLOSED') return []
    const ending = this.#run?.close(stored.type === 'AGUI_RUN_CLOSED' ? stored : INTERRUPTED) ?? []
    this.#run = stored.type === 'AGUI_RUN_OPENED' ? new RunReplay(stored.input) : undefined
    return ending
  }
}

class RunReplay {
  readonly #input: RunAgentInput
  /** The ends of the steps that are under way, which CopilotKit's finalizer leaves out. */
  readonly #stepEnds = new Map<string, BaseEvent>()
  #finalizer: ReturnType<typeof createRunEventFinalizer> | undefined

  constructor(input: RunAgentInput) {
    this.#input = input
  }

  next(event: BaseEvent): BaseEvent[] {
    if (event.type === EventType.RUN_STARTED) return [this.#start(event)]
    const start = this.#startIfMissing()
    this.#finalizer!.observe(event)
    if (event.type === EventType.STEP_STARTED || event.type === EventType.STEP_FINISHED) this.#noteStep(event)
    return [...start, event]
  }

  close({ reason, message }: Closed): BaseEvent[] {
    const start = this.#startIfMissing()
    const ending = this.#finalizer!.finalize({
      stopRequested: reason === 'stopped',
      protocolVersion: this.#input.protocolVersion,
      interruptionMessage: reason === 'interrupted' ? INTERRUPTION : message,
    })
    return ending.length === 0 ? [] : [...start, ...this.#stepEnds.values(), ...ending]
  }

  #startIfMissing(): BaseEvent[] {
    const { threadId, runId } = this.#input
    return this.#finalizer ? [] : [this.#start({ type: EventType.RUN_STARTED, threadId, runId })]
  }

  /** The first start carries the messages that the client sent. An agent may begin further runs in the same stream. */
  #start(event: BaseEvent): BaseEvent {
    const isFirst = !this.#finalizer
    this.#stepEnds.clear()
    this.#finalizer = createRunEventFinalizer()
    this.#finalizer.observe(event)
    if (!isFirst) return event
    const added = (event.input as RunAgentInput | undefined)?.messages ?? []
    return { ...event, input: { ...this.#input, messages: [...this.#input.messages, ...added] } }
  }

  #noteStep({ type, stepName, subagentRunId }: BaseEvent): void {
    const key = JSON.stringify([subagentRunId, stepName])
    const end = { type: EventType.STEP_FINISHED, stepName, ...(subagentRunId !== undefined && { subagentRunId }) }
    if (type === EventType.STEP_STARTED) this.#stepEnds.set(key, end)
    else this.#stepEnds.delete(key)
  }
}

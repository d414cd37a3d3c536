import { type Committed, type EventOf, type EventRegistry, localPublisher, type Publisher } from '@journal/core'
import { checkOptions } from '@journal/core/layer'
import { type AgentEvent, agentEvents } from '../events/agent-events.js'
import { terminalEvent } from './lease.js'
import { Run } from './run.js'
import type { RunIdentity } from './start-run.js'

export interface StatelessRunOptions<Events extends EventRegistry> extends RunIdentity {
  /** Your own types, beside the agent events. */
  events?: Events
  /** Hears every event, the run's start and end included. */
  onEvent?: (event: Committed<AgentEvent | EventOf<Events>>) => unknown
}

const KNOWN = ['id', 'agentId', 'metadata', 'events', 'onEvent'] as const

/**
 * Gives a run with no journal. It has the same calls and events, at sequence 0, and stores nothing.
 * @example
 * import { statelessRun } from '@journal/agent'
 * const run = statelessRun({ onEvent: (event) => console.log(event.type) })
 * await run.finish()
 */
export function statelessRun<Events extends EventRegistry = {}>(
  options: StatelessRunOptions<Events> = {},
): Run<AgentEvent | EventOf<Events>, AgentEvent | EventOf<Events>> {
  const { id = crypto.randomUUID(), agentId, metadata, onEvent, events: own } = checkOptions(options, KNOWN)
  const events = { ...own, ...agentEvents }
  const open = () => {
    const publisher = localPublisher({ events }) as Publisher<any>
    if (onEvent) publisher.subscribe(onEvent)
    return publisher
  }
  const output = open()
  void output.publish({ type: 'THREAD_RUN_STARTED', runId: id, agentId, startedAt: Date.now(), metadata })
  return new Run(id, output, async (outcome, ending) => {
    // The end has a publisher of its own, since a bad event stops one for good.
    const ends = open()
    await ends.publish(terminalEvent(id, outcome, Date.now(), ending))
    await ends.flush()
    return true
  })
}

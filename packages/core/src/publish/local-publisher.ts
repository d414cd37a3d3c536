import { warningsTo } from '../async/warnings.js'
import { Proposer } from '../events/proposal.js'
import { type EventOf, type EventRegistry, Registry } from '../events/registry.js'
import { stamp } from '../format/envelope.js'
import { generatedId, newCountedToken } from '../format/tokens.js'
import { checkOptions } from '../values/arguments.js'
import { checkId } from '../values/ids.js'
import { type Limits, resolveLimits } from '../values/limits.js'
import { Publisher } from './publisher.js'

export interface LocalPublisherOptions<Events extends EventRegistry> {
  /** Default `'local'`, like `threadId`. */
  sessionId?: string
  threadId?: string
  events?: Events
  limits?: Partial<Limits>
}

/**
 * Gives a publisher without a journal, for a stateless agent. Its events are checked, stand at `1:0`, and are not
 * stored.
 * @example
 * const publisher = localPublisher()
 * publisher.subscribe(console.log)
 * await publisher.publish({ type: 'TOKEN', text: 'Hi' })
 */
export function localPublisher<Events extends EventRegistry = EventRegistry>(
  options: LocalPublisherOptions<Events> = {},
): Publisher<EventOf<Events>> {
  const {
    sessionId = 'local',
    threadId = 'local',
    events,
    limits,
  } = checkOptions(options, ['sessionId', 'threadId', 'events', 'limits'])
  const key = { sessionId: checkId(sessionId, 'sessionId'), threadId: checkId(threadId, 'threadId') }
  const scope = { key, registry: Registry.of(events), limits: resolveLimits(limits) }
  const cursor = { generation: 1, sequenceNumber: 0 }
  let previous: Promise<void> = Promise.resolve()
  return new Publisher({
    send(event, _options, chain, receiver) {
      const proposer = new Proposer(scope)
      const { payload, size, version, eventId = generatedId(newCountedToken(), 0, 0) } = proposer.propose(event)
      const checks = proposer.takeChecks()
      previous = previous.then(async () => {
        const invalid = await checks
        if (chain.failure || invalid) return receiver.reject(chain.failure?.error ?? invalid)
        receiver.resolve({ events: [stamp(payload, key, eventId, version, 1, 0, Date.now())], cursor, duplicates: 0 })
      })
      return size
    },
    key,
    warn: warningsTo(undefined),
    head: async () => ({ ...cursor }),
  })
}

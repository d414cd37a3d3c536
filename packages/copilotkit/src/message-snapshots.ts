import { type BaseEvent, EventType, type Message, type RunAgentInput } from '@ag-ui/client'
import { equalJson } from '@journal/core/layer'

/** A snapshot without its first `repeats` messages, which are those of the snapshot before. No client gets one. */
type Sequel = BaseEvent & { repeats: number; messages: Message[] }

export function asSequel(former: readonly Message[], { rawEvent: _rawEvent, ...event }: BaseEvent): Sequel {
  const messages = event.messages as Message[]
  let repeats = 0
  while (repeats < former.length && equalJson(former[repeats], messages[repeats])) repeats++
  return { ...event, repeats, messages: messages.slice(repeats) } as Sequel
}

/**
 * A history, whose message snapshots are sequels but for the last, as a client gets it.
 *
 * A client merges a snapshot: the messages that it has keep their order, the others go last, and each that has no run
 * yet is given this one. That much outlasts the next snapshot, and an empty text message does the same. So those stand
 * in for a snapshot if the stretches on both sides of it are plain.
 */
export function withFewSnapshots(events: BaseEvent[]): BaseEvent[] {
  if (!events.some(({ type }) => type === EventType.MESSAGES_SNAPSHOT)) return events
  const stretches = new Stretches()
  const ends = events.flatMap((event) => stretches.next(event) ?? [])
  const messages: Message[] = []
  let index = 0
  return events.flatMap((event): BaseEvent[] => {
    if (event.type !== EventType.MESSAGES_SNAPSHOT) return [event]
    const { sequel, isPlain, unannounced } = ends[index++]!
    if (index === ends.length) return [event]
    extend(messages, sequel)
    const { repeats: _repeats, ...whole } = sequel
    // A client in this process would change the messages that two snapshots share.
    if (!isPlain || !ends[index]!.isPlain) return [{ ...whole, messages: structuredClone(messages) } as BaseEvent]
    return unannounced.flatMap(({ id: messageId }) => [
      { type: EventType.TEXT_MESSAGE_START, messageId },
      { type: EventType.TEXT_MESSAGE_END, messageId },
    ])
  })
}

function extend(messages: Message[], sequel: Sequel): void {
  messages.length = sequel.repeats
  for (const message of sequel.messages) messages.push(message)
}

/** At these a client gives the message a run. */
const ANNOUNCES = new Set([
  EventType.TEXT_MESSAGE_END,
  EventType.REASONING_MESSAGE_END,
  EventType.TOOL_CALL_RESULT,
  EventType.ACTIVITY_SNAPSHOT,
])

interface StretchEnd {
  sequel: Sequel
  isPlain: boolean
  unannounced: Message[]
}

/**
 * A stretch is a snapshot and the events since the one before. It is plain if it only adds to the conversation, so that
 * its outcome does not depend on what a client holds of earlier stretches.
 */
class Stretches {
  readonly #messages: Message[] = []
  /** For each id of a message or a tool call, the stretch that first named it. */
  readonly #origins = new Map<unknown, number>()
  readonly #announced = new Set<unknown>()
  readonly #openTexts = new Set<unknown>()
  readonly #results = new Map<unknown, { content: unknown; isListed: boolean }>()
  #count = 0
  #metadata: unknown
  #isPlain = true
  /** A tool call has two results, of which CopilotKit's client picks one whenever a run ends, until one finishes. */
  #hasRivals = false

  next(event: BaseEvent): StretchEnd | undefined {
    const { type, messageId } = event
    if (type === EventType.MESSAGES_SNAPSHOT) return this.#end(event)
    for (const id of [messageId, event.parentMessageId, event.toolCallId, event.entityId]) this.#name(id)
    if (ANNOUNCES.has(type)) this.#announced.add(messageId)
    if (type === EventType.TEXT_MESSAGE_START) this.#openTexts.add(messageId)
    else if (type === EventType.TEXT_MESSAGE_END) this.#openTexts.delete(messageId)
    else if (type === EventType.TOOL_CALL_RESULT) this.#noteResult(event.toolCallId, event.content, false)
    else if (type === EventType.RUN_STARTED) {
      for (const message of (event.input as RunAgentInput | undefined)?.messages ?? []) this.#note(message, false)
    }
    // A snapshot also ends the messages that come in chunks.
    if (this.#hasRivals || type.endsWith('_CHUNK')) this.#isPlain = false
    if (type === EventType.RUN_FINISHED) this.#hasRivals = false
    return undefined
  }

  #end(event: BaseEvent): StretchEnd {
    const sequel = 'repeats' in event ? (event as Sequel) : asSequel(this.#messages, event)
    for (const message of sequel.messages) this.#note(message, true)
    const unannounced = sequel.messages.filter(({ id }) => !this.#announced.has(id))
    // The metadata says which activities a snapshot removes.
    const onlyAdds =
      this.#count === 0 || (sequel.repeats === this.#messages.length && equalJson(event.metadata, this.#metadata))
    const isPlain = this.#isPlain && !this.#hasRivals && onlyAdds && this.#openTexts.size === 0
    extend(this.#messages, sequel)
    this.#metadata = event.metadata
    this.#openTexts.clear()
    this.#isPlain = true
    this.#count++
    return { sequel, isPlain, unannounced }
  }

  #note(message: Message, isListed: boolean): void {
    this.#name(message.id)
    // Only a snapshot can give a run to an activity that came as input.
    if (message.role === 'activity' && !isListed) this.#isPlain = false
    if (message.role === 'assistant') for (const { id } of message.toolCalls ?? []) this.#name(id)
    else if (message.role === 'tool') this.#noteResult(message.toolCallId, message.content, isListed)
  }

  #name(id: unknown): void {
    if (typeof id !== 'string') return
    if (!this.#origins.has(id)) this.#origins.set(id, this.#count)
    else if (this.#origins.get(id) !== this.#count) this.#isPlain = false
  }

  /** A snapshot may list a result once more, under any id. */
  #noteResult(toolCallId: unknown, content: unknown, isListed: boolean): void {
    const former = this.#results.get(toolCallId)
    if (former && (former.isListed || !isListed || !equalJson(former.content, content))) this.#hasRivals = true
    this.#results.set(toolCallId, { content, isListed })
  }
}

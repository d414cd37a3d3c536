// Each snapshot repeats the conversation, so the view keeps only what it adds. A client still gets every one whole: a
// snapshot also removes messages, and a page that sends in mid-replay would give those to the agent as new ones.
import { type BaseEvent, EventType, type Message } from '@ag-ui/client'
import { equalJson } from '@journal/core/layer'

/** A snapshot without its first `repeats` messages, which are those of the snapshot before. */
type Sequel = BaseEvent & { repeats: number; messages: Message[] }

export function asSequel(former: readonly Message[], { rawEvent: _rawEvent, ...event }: BaseEvent): Sequel {
  const messages = event.messages as Message[]
  let repeats = 0
  while (repeats < former.length && equalJson(former[repeats], messages[repeats])) repeats++
  return { ...event, repeats, messages: messages.slice(repeats) } as Sequel
}

export function* withWholeSnapshots(events: readonly BaseEvent[]): Generator<BaseEvent> {
  let messages: Message[] = []
  for (const event of events) {
    if (event.type !== EventType.MESSAGES_SNAPSHOT) yield event
    else {
      const { repeats = 0, ...snapshot } = event as Partial<Sequel>
      messages = [...messages.slice(0, repeats), ...snapshot.messages!]
      // A client in this process would change the messages that two snapshots share.
      yield { ...snapshot, messages: structuredClone(messages) } as BaseEvent
    }
  }
}

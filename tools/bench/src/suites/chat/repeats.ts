import type { Thread } from '@journal/core'
import { withoutEnvelope } from '@journal/core/layer'

const ID_FIELD = /(message|run|call)Id$/i

/** Gives a function that appends the chat's tool turns again, one after another, under new ids. */
export async function repeaterOf(thread: Thread): Promise<() => Promise<unknown>> {
  const turns: string[] = []
  let turn: object[] = []
  for (const event of (await thread.read().toArray()).events) {
    turn.push(withoutEnvelope(event))
    if (event.type !== 'THREAD_RUN_COMPLETED') continue
    const json = JSON.stringify(turn)
    if (json.includes('"TOOL_CALL_START"')) turns.push(json)
    turn = []
  }
  let taken = 0
  return () => {
    const ids = new Map<string, string>()
    const renamed = (id: string) => ids.get(id) ?? ids.set(id, crypto.randomUUID().slice(-id.length)).get(id)
    const events = JSON.parse(turns[taken++ % turns.length]!, (key, value) =>
      ID_FIELD.test(key) ? renamed(value) : value,
    )
    // A run's start has an id of its own, which takes an index entry.
    for (const event of events) if (event.type === 'THREAD_RUN_STARTED') event.eventId = `run:${event.runId}`
    return thread.append(events)
  }
}

// The checkpoints of @journal/langgraph. That package decodes them, and this tells how each one changes the conversation.
import type { Committed } from '@journal/core'
import { langgraphEvents, MessageReader, type StoredMessage } from '@journal/langgraph/stored'
import { count } from '../wording.js'
import { call, listOf, partsOf, reasoning } from './parts.js'
import { isText, message, note, result, roleOf, type Step, type Steps } from './step.js'

const OWN_CHANNEL = /^(__|branch:|messages$)/

/** A message as it was last shown. One with no id is known by its index. */
interface Shown {
  readonly id: string
  readonly json: string
  readonly answers: string | undefined
}

export function isGraphEvent({ type }: Committed): boolean {
  return type.startsWith('LANGGRAPH_') && Object.hasOwn(langgraphEvents, type)
}

export class GraphReading {
  readonly #reader = new MessageReader()
  readonly #shown: Shown[] = []
  readonly #lacksStart: boolean
  /** Since the last checkpoint: how many messages tasks wrote readably, and whether others rest on earlier events. */
  #written = { readable: 0, hasUnread: false }

  constructor({ lacksStart }: { lacksStart: boolean }) {
    this.#lacksStart = lacksStart
  }

  read(stored: Committed): Steps {
    const event =
      langgraphEvents[stored.type as keyof typeof langgraphEvents].safeParse(stored).success && (stored as any)
    if (!event) return undefined
    const before = this.#shown.length
    const steps = this.#changesAfter(this.#reader.add(event, stored.threadSequenceNumber))
    if (event.namespace !== '') return steps
    const { writes = [], values = [] } = event.serverOnly
    for (const { channel, value } of event.type === 'LANGGRAPH_WRITES' ? writes : []) {
      if (channel === 'messages' && this.#lacksStart) this.#noteWritten(value)
      if (channel === '__error__') steps.push(note('bad', 'Error', this.#reader.read(value)?.message))
      for (const each of channel === '__interrupt__' ? listOf(this.#reader.read(value)) : []) {
        steps.push(note('plain', 'Interrupted', isText(each?.value) ? each.value : JSON.stringify(each?.value)))
      }
    }
    if (event.type === 'LANGGRAPH_CHECKPOINT') {
      const { readable, hasUnread } = this.#written
      this.#written = { readable: 0, hasUnread: false }
      // The checkpoint's own list may have brought them, whole or at its end.
      const list = values.find(([channel]: [string]) => channel === 'messages')?.[1]
      if (hasUnread && this.#shown.length - before <= readable && !this.#reader.read(list))
        steps.push(note('plain', 'Not shown', 'What was said here rests on earlier events'))
    }
    // A graph that keeps no messages has only its state to show.
    const hasState =
      event.type === 'LANGGRAPH_CHECKPOINT' && values.some(([channel]: [string]) => !OWN_CHANNEL.test(channel))
    return steps.length === 0 && this.#shown.length === 0 && hasState ? undefined : steps
  }

  #noteWritten(value: { at?: number; type?: string }): void {
    const messages = this.#reader.read(value)
    this.#written.readable += listOf(messages).length
    // What a graph's own serializer wrote cannot be read either, from any start.
    if (!messages && value.at !== undefined && !value.type) this.#written.hasUnread = true
  }

  #changesAfter(kept: number): Step[] {
    const gone = new Map(this.#shown.splice(kept).map((shown) => [shown.id, shown]))
    const changed = this.#reader.messages.slice(kept)
    // A whole list brings messages from before the start, which would be shown as the newest.
    const lastShown = this.#lacksStart ? changed.findLastIndex(({ id }) => gone.has(id!)) : -1
    const steps = changed.flatMap((each, index) => {
      const id = isText(each.id) ? each.id : `#${this.#shown.length}`
      const json = JSON.stringify(each)
      const isOld = gone.has(id) ? gone.get(id)!.json === json : index < lastShown
      gone.delete(id)
      this.#shown.push({ id, json, answers: each.role === 'tool' ? each.toolCallId : undefined })
      return isOld ? [] : stepsOfMessage(id, each)
    })
    if (gone.size === 0) return steps
    const unanswered = [...gone.values()].flatMap(({ answers }): Step[] =>
      isText(answers) ? [{ kind: 'unanswer', callId: answers }] : [],
    )
    const retraction: Step = { kind: 'agent', event: { type: 'MESSAGES_RETRACTED', messageIds: [...gone.keys()] } }
    return [retraction, ...unanswered, note('plain', `Removed ${count(gone.size, 'message')}`), ...steps]
  }
}

function stepsOfMessage(
  id: string,
  { role, name, content, toolCalls = [], toolCallId, isError }: StoredMessage,
): Step[] {
  const answer = role === 'tool' && result(toolCallId, content, isError === true)
  if (answer) return answer
  const said = partsOf(content, (block) => {
    // A provider's own block for a call repeats one of `toolCalls`.
    if (toolCalls.some((each) => each.id !== undefined && each.id === block.id)) return []
    return block.type === 'reasoning' && isText(block.reasoning) ? reasoning(block.reasoning) : undefined
  })
  const calls = toolCalls.map((each) => call(each.id, each.name, each.args))
  const authorName = isText(name) ? name : roleOf(role) ? undefined : role
  return message(roleOf(role) ?? 'assistant', [...said, ...calls], { id, authorName })
}

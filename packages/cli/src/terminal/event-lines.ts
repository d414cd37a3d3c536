import type { Message, Part } from '@journal/agent'
import type { AnyEvent, Committed, Thread } from '@journal/core'
import { isGraphEvent } from '../readings/langgraph.js'
import { partsOf } from '../readings/parts.js'
import { threadReading, timeOf } from '../readings/reading.js'
import type { Step } from '../readings/step.js'
import { jsonOf, labelOf, outputOf, textOf } from '../transcript/text.js'
import { clip } from '../wording.js'
import type { Line, Style } from './terminal.js'
import { formatTime } from './text.js'
import { ROLE_STYLES, SHOWN_WIDTH, styleOfNote } from './transcript.js'

const BOOKKEEPING_WIDTH = 100

/** Deltas that have the same `stream` continue one text. */
type Saying = { style: Style; label: string; text: string; stream?: string | undefined }
type Role = Message['role']

/** Prints one line for each thing that a thread's events say, in the marks of `show`. It never goes back to a line. */
export class EventLines {
  readonly #thread: Thread
  #stepsOf = threadReading()
  /** Whether the reading has had every event from the first. */
  #hasAll = false
  /** The latest agent event that named a role. */
  #opened: AnyEvent | undefined

  constructor(thread: Thread) {
    this.#thread = thread
  }

  async of(events: readonly Committed[]): Promise<Line[]> {
    const [first] = events
    if (first?.threadSequenceNumber === 1 || (!this.#hasAll && events.some(isGraphEvent))) {
      await this.#readUpTo(first!)
    }
    const said: (Saying & { event: Committed })[] = []
    for (const event of events) {
      for (const saying of this.#sayingsOf(event)) {
        const last = said.at(-1)
        if (saying.stream && last?.stream === saying.stream) last.text += saying.text
        else said.push({ ...saying, event })
      }
    }
    return said.map(({ event, style, label, text }) => [
      ['dim', `${event.threadGeneration}:${event.threadSequenceNumber}  ${formatTime(timeOf(event))}  `],
      [style, label],
      [undefined, `  ${text}`],
    ])
  }

  async #readUpTo({ threadGeneration: generation, threadSequenceNumber: at }: Committed): Promise<void> {
    this.#stepsOf = threadReading()
    this.#hasAll = true
    if (at === 1) return
    for await (const { events } of this.#thread.read({ through: { generation, sequenceNumber: at - 1 } })) {
      for (const event of events) this.#stepsOf(event)
    }
  }

  #sayingsOf(event: Committed): Saying[] {
    const label = labelOf(event)
    const steps = this.#stepsOf(event)
    if (!steps) return [{ style: 'bold', label, text: clip(jsonOf(event), SHOWN_WIDTH) }]
    const sayings = steps.flatMap((step) => {
      if (step.kind !== 'agent') return sayingsOfStep(step)
      if (step.event.role) this.#opened = step.event
      const isOpened = this.#opened && this.#opened.messageId === step.event.messageId
      return sayingsOfAgentEvent(step.event, isOpened ? this.#opened!.role : 'assistant')
    })
    return sayings.length > 0 ? sayings : [{ style: 'dim', label, text: clip(jsonOf(event), BOOKKEEPING_WIDTH) }]
  }
}

const speech = (role: Role, text: string, mark = ''): Saying => ({ style: ROLE_STYLES[role], label: role + mark, text })
const called = (role: Role, text: string) => speech(role, clip(text, SHOWN_WIDTH), ' >')

function answered(output: string, isError: boolean): Saying {
  return {
    style: isError ? 'red' : 'dim',
    label: 'tool <',
    text: clip((isError ? 'error: ' : '') + output, SHOWN_WIDTH),
  }
}

function sayingsOfStep(step: Step): Saying[] {
  if (step.kind === 'message') return step.parts.flatMap((part) => sayingsOfPart(part, step.role))
  if (step.kind === 'result') return [answered(textOf(step.output), step.isError)]
  if (step.kind !== 'note') return []
  return [{ style: styleOfNote(step), label: `-- ${step.title}`, text: clip(step.detail, SHOWN_WIDTH) }]
}

function sayingsOfPart(part: Part, role: Role): Saying[] {
  if (part.type === 'content') return [speech(role, clip(textOf(part.content), SHOWN_WIDTH))]
  if (part.type !== 'tool-call') return [speech(role, part.text, part.type === 'text' ? '' : ' ~')]
  const call = called(role, `${part.name} ${part.argsJson}`)
  return part.result ? [call, answered(outputOf(part.result), part.result.isError)] : [call]
}

function sayingsOfAgentEvent(event: AnyEvent, role: Role): Saying[] {
  const { type, messageId, partId, callId, text, name, argsJson, serverOnly } = event
  const stream = JSON.stringify([type, messageId, partId, callId])
  switch (type) {
    case 'TEXT_DELTA':
      return [{ ...speech(role, text), stream }]
    case 'REASONING_DELTA':
      return [{ ...speech(role, text, ' ~'), stream }]
    case 'TOOL_CALL_ARGS_DELTA':
      return [{ ...called(role, text), stream }]
    case 'CONTENT_ADDED':
      return partsOf(event.content ?? serverOnly?.content).flatMap((part) => sayingsOfPart(part, role))
    case 'TOOL_CALL_START':
    case 'TOOL_CALL_ARGS':
    case 'TOOL_CALL_END':
      return name || argsJson ? [called(role, [name, argsJson].filter(Boolean).join(' '))] : []
    case 'TOOL_CALL_RESULT':
      return [answered(textOf(serverOnly?.result ?? event.result), event.isError === true)]
    default:
      return []
  }
}

import type { Message, Part } from '@journal/agent'
import type { AnyEvent, Committed } from '@journal/core'
import { withoutServerOnly } from '@journal/core/layer'
import { partsOf } from '../readings/parts.js'
import { isHidden, stepsOf, timeOf } from '../readings/reading.js'
import type { Step } from '../readings/step.js'
import { jsonOf, labelOf, outputOf, textOf } from '../transcript/text.js'
import { clip } from '../wording.js'
import type { Line, Style } from './terminal.js'
import { formatTime } from './text.js'
import { ROLE_STYLES, SHOWN_WIDTH, styleOfNote } from './transcript.js'

/** Deltas that have the same `stream` continue one text. */
type Saying = { style: Style; label: string; text: string; stream?: string | undefined }
type Role = Message['role']

/**
 * Gives a function that prints a batch as one line for each thing said, in the marks of `show`. Unlike a transcript it
 * never goes back to a line, and keeps next to nothing, so it can follow a thread for ever.
 */
export function eventLines(serverOnly: boolean): (events: readonly Committed[]) => Line[] {
  let opened: AnyEvent | undefined

  function sayingsOf(event: Committed): Saying[] {
    const plain = (text: string): Saying[] => [{ style: 'bold', label: labelOf(event), text }]
    if (!serverOnly && isHidden(event)) return plain('Pass --server-only to see it.')
    const sayings = (stepsOf(event) ?? []).flatMap((step) => {
      if (step.kind !== 'agent') return sayingsOfStep(step)
      if (step.event.role) opened = step.event
      const role = opened && opened.messageId === step.event.messageId ? opened.role : 'assistant'
      return sayingsOfAgentEvent(step.event, role)
    })
    return sayings.length > 0 ? sayings : plain(clip(jsonOf(event), SHOWN_WIDTH))
  }

  return (events) => {
    const said: (Saying & { event: Committed })[] = []
    for (const stored of events) {
      const event = serverOnly ? stored : withoutServerOnly(stored)
      for (const saying of sayingsOf(event)) {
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

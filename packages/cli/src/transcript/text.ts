import type { Message, Part, ToolCallPart } from '@journal/agent'
import type { AnyEvent } from '@journal/core'
import { withoutEnvelope } from '@journal/core/layer'
import { listOf, wordsOf } from '../readings/parts.js'
import { isText } from '../readings/step.js'
import { clip, count, describeDamage } from '../wording.js'
import type { Row } from './row.js'

const MEDIA = /^(input_|reasoning-)?(image|image_url|file|audio|video|document|binary|computer_screenshot)$/

/** What to call an event of any shape. A foreign record goes by its own type. */
export function labelOf({ type, payload }: AnyEvent): string {
  return type === 'RECORD' && isText(payload?.type) ? `${type} ${clip(payload.type, 80)}` : type
}

/** Whether an event holds a line of an imported log. */
export function isRecord(event: AnyEvent): boolean {
  return event.type === 'RECORD' && 'payload' in event
}

/** An event without its envelope, or a foreign record as it was written. */
export function jsonOf(event: AnyEvent, indent?: number): string {
  if (isRecord(event)) return isText(event.source) ? event.source : JSON.stringify(event.payload, null, indent)
  const { type, ...fields } = withoutEnvelope(event)
  return JSON.stringify(fields, null, indent)
}

/** Content or a tool's output: text as it is, images and files by a label, and the rest as JSON. */
export function textOf(value: unknown, indent?: number): string {
  if (isText(value)) return value
  const texts = listOf(value).map((block) => (isText(block) ? undefined : (wordsOf(block) ?? mediaLabel(block))))
  return texts.length > 0 && texts.every(isText) ? texts.join('\n') : (JSON.stringify(value, null, indent) ?? '')
}

/** Only a block with its bytes inside gets one, so that no other field of a tool's output is lost. */
function mediaLabel(block: any): string | undefined {
  if (!isText(block?.type) || !MEDIA.test(block.type)) return undefined
  const { source, image, image_url: link, url, data, file, audio } = block
  const bytes = [source?.data, source?.value, image?.data, image, link?.url, link, url, data, file?.data, file, audio]
  if (!bytes.some((each) => isText(each) && /^(data:|[\w+/]{64})/.test(each))) return undefined
  const details = [block.filename, block.mediaType, block.mimeType, source?.media_type].filter(isText)
  return `[${[block.type, ...details].join(' ')}]`
}

/** Where the model got another result than users see, and that one is here, it is the one shown. */
export function outputOf({ output, serverOnly }: NonNullable<ToolCallPart['result']>, indent?: number): string {
  return textOf(serverOnly?.result ?? output, indent)
}

/** A call whose message was cut short is not waited for. */
export function stateOf({ result }: ToolCallPart, status: Message['status']) {
  if (result) return result.isError ? 'error' : 'done'
  return status === 'incomplete' ? 'unanswered' : 'pending'
}

export function describeHidden({ at, last }: { at: number; last: number }): string {
  return `${count(last - at + 1, 'event')} ${last === at ? 'holds' : 'hold'} only what is serverOnly`
}

/** All that a row says, whole and with no escapes. */
export function searchTextOf(row: Row): string {
  switch (row.kind) {
    case 'message':
      return [row.message.authorName ?? row.message.role, ...row.message.parts.flatMap(textsOf)].join('\n')
    case 'note':
      return `${row.title}\n${row.detail}`
    case 'event':
      return [labelOf(row.event), ...withUnescaped(jsonOf(row.event))].join('\n')
    case 'hidden':
      return describeHidden(row)
    case 'damage':
      return describeDamage(row.damage)
  }
}

function textsOf(part: Part): string[] {
  if (part.type === 'content') return withUnescaped(textOf(part.content))
  if (part.type !== 'tool-call') return [part.text]
  return [part.name, ...withUnescaped(part.argsJson), ...(part.result ? withUnescaped(outputOf(part.result)) : [])]
}

/** People look for a quotation mark or a backslash both as JSON spells it and as it was meant. */
function withUnescaped(json: string): string[] {
  const plain = json.replace(/\\(["\\])/g, '$1')
  return plain === json ? [json] : [json, plain]
}

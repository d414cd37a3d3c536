import type { Part, ToolCallPart } from '@journal/agent'
import { isText } from './step.js'

const TEXT_TYPES = new Set(['text', 'input_text', 'output_text', 'summary_text', 'reasoning_text'])

/** The words of a block of content, as any of the providers spell one. */
export function wordsOf(block: any): string | undefined {
  if (isText(block)) return block
  const words = block?.type === 'refusal' ? block.refusal : TEXT_TYPES.has(block?.type) && block.text
  return isText(words) ? words : undefined
}

export function reasoning(text: unknown): Part[] {
  return isText(text) && text !== '' ? [{ type: 'reasoning', text, done: true }] : []
}

export function call(callId: unknown, name: unknown, args: unknown): ToolCallPart {
  const argsJson = isText(args) ? args : (JSON.stringify(args) ?? '')
  return {
    type: 'tool-call',
    callId: isText(callId) ? callId : '',
    name: isText(name) ? name : '',
    argsJson,
    done: true,
  }
}

export function listOf(value: unknown): any[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value]
}

/** A string or a list of blocks. `special` reads the blocks that only one format has. Any other is kept as it is. */
export function partsOf(content: unknown, special?: (block: any) => Part[] | undefined): Part[] {
  return listOf(content).flatMap((block): Part[] => {
    const text = wordsOf(block)
    if (text !== undefined) return text === '' ? [] : [{ type: 'text', text, done: true }]
    if (!isText(block?.type)) return [{ type: 'content', content: { type: 'json', value: block }, done: true }]
    if (block.type === 'thinking' && isText(block.thinking)) return reasoning(block.thinking)
    return special?.(block) ?? [{ type: 'content', content: block, done: true }]
  })
}

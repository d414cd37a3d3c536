import type { Part } from '@journal/agent'
import type { Note } from '../readings/step.js'
import type { Row } from '../transcript/row.js'
import { describeHidden, jsonOf, labelOf, outputOf, textOf } from '../transcript/text.js'
import { clip, count, describeDamage } from '../wording.js'
import type { Line, Style } from './terminal.js'
import { formatTime } from './text.js'

const SHOWN_LINES = 8
export const SHOWN_WIDTH = 400
export const ROLE_STYLES = { user: 'cyan', assistant: 'green', system: 'yellow' } as const

export const styleOfNote = ({ tone }: Note): Style => (tone === 'bad' ? 'red' : 'yellow')

/** Unless `isFull`, what tools and unknown events hold is cut to its first lines. What people and models say never is. */
export function rowLines(row: Row, generation: number, isFull: boolean): Line[] {
  const heading = (style: Style, title: string, ...details: (string | false | undefined)[]): Line => [
    [style, title],
    ['dim', `  ${[`${generation}:${row.at}`, ...details].filter(Boolean).join('  ')}`],
  ]
  switch (row.kind) {
    case 'message': {
      const { role, authorName, createdAt, status, parts } = row.message
      const title = heading(ROLE_STYLES[role], role, formatTime(createdAt), authorName, status !== 'complete' && status)
      return [title, ...parts.flatMap((part) => partLines(part, isFull)), '']
    }
    case 'note': {
      const title = heading(styleOfNote(row), `-- ${row.title}`, formatTime(row.time))
      return [title, ...(row.detail ? block(row.detail, '   ', isFull) : []), '']
    }
    case 'event': {
      const title = heading('bold', labelOf(row.event), formatTime(row.time))
      return [title, ...block(jsonOf(row.event, isFull ? 2 : 0), '  ', isFull), '']
    }
    case 'hidden':
      return [heading('yellow', `-- ${describeHidden(row)}`), '   Pass --server-only to see it.', '']
    case 'damage':
      return [[['red', `!! ${describeDamage(row.damage)}`]], '']
  }
}

function partLines(part: Part, isFull: boolean): Line[] {
  switch (part.type) {
    case 'text':
      return part.text === '' ? [] : block(part.text, '  ', true)
    case 'reasoning':
      return part.text === '' ? [] : block(part.text, '  ~ ', true, 'dim')
    case 'content':
      return block(textOf(part.content), '  ', isFull || part.content.type === 'text')
    case 'tool-call': {
      const call = block(`${part.name || part.callId} ${part.argsJson}`, '  > ', isFull, 'magenta')
      if (!part.result) return call
      const { isError } = part.result
      return [
        ...call,
        ...block((isError ? 'error: ' : '') + outputOf(part.result), '  < ', isFull, isError ? 'red' : 'dim'),
      ]
    }
  }
}

/** Every line is indented, so stored text cannot pass for a heading. */
function block(text: string, prefix: string, isWhole: boolean, style?: Style): Line[] {
  const all = text.trimEnd().split(/\r?\n/)
  const shown = isWhole ? all : all.slice(0, SHOWN_LINES).map((line) => clip(line, SHOWN_WIDTH))
  const lines = shown.map((line): Line => [[style, prefix + line]])
  if (shown.length < all.length) lines.push([['dim', `${prefix}… ${count(all.length - shown.length, 'more line')}`]])
  return lines
}

// The entries of a Claude Code transcript, which are also what the Claude Agent SDK stores.
import type { Part } from '@journal/agent'
import { call, listOf, partsOf, wordsOf } from './parts.js'
import { isText, message, note, result, type Steps } from './step.js'

const BOOKKEEPING = new Set([
  'agent-name',
  'ai-title',
  'attachment',
  'custom-title',
  'file-history-snapshot',
  'last-prompt',
  'mode',
  'permission-mode',
  'progress',
  'queue-operation',
  'summary',
  'tag',
])

export function readClaudeEntry(entry: any): Steps {
  const { type, uuid, attachment } = entry ?? {}
  if (isText(uuid)) {
    if (type === 'user' || type === 'assistant') return entry.message?.role === type ? readMessage(entry) : undefined
    if (type === 'system' && isText(entry.subtype)) return readSystemEntry(entry)
    // What a user types while the model works.
    if (attachment?.type === 'queued_command') return message('user', partsOf(attachment.prompt), { id: uuid })
  }
  return BOOKKEEPING.has(type) && isText(entry.sessionId ?? entry.leafUuid ?? entry.messageId) ? [] : undefined
}

function readMessage({ type, uuid, message: { content }, ...flags }: any): Steps {
  const blocks = listOf(content)
  if (flags.isApiErrorMessage) return [note('bad', 'Error', ...blocks.map(wordsOf))]
  if (flags.isCompactSummary) return [note('plain', 'Summary', ...blocks.map(wordsOf))]
  const results = blocks.flatMap((block) => result(block?.tool_use_id, block?.content, block?.is_error === true) ?? [])
  // An entry that is written again under its uuid takes the place of the first.
  const more = { id: uuid, authorName: flags.isSidechain ? 'sub-agent' : undefined }
  const said = message(flags.isMeta ? 'system' : type, partsOf(blocks, toolParts), more)
  // A tool that the provider runs has its result in the same message as its call.
  return type === 'user' ? [...results, ...said] : [...said, ...results]
}

function toolParts(block: any): Part[] | undefined {
  if (isText(block.tool_use_id) || block.type === 'redacted_thinking') return []
  return block.type.endsWith('tool_use') ? [call(block.id, block.name, block.input)] : undefined
}

function readSystemEntry({ subtype, content, level, error }: any): Steps {
  if (subtype === 'compact_boundary') return [note('compaction', 'Compacted')]
  if (subtype === 'api_error') return [note('bad', 'Error', content ?? JSON.stringify(error))]
  return isText(content) ? [note(level === 'error' ? 'bad' : 'plain', 'System', content)] : []
}

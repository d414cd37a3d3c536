// The session files of the pi coding agent.
import { call, partsOf } from './parts.js'
import { isText, message, note, result, type Steps } from './step.js'

/** Each type, with a field that tells it from another log's record of the same name. */
const BOOKKEEPING = new Map([
  ['session', 'cwd'],
  ['session_info', 'parentId'],
  ['thinking_level_change', 'thinkingLevel'],
  ['label', 'targetId'],
  ['custom', 'customType'],
])

export function readPiRecord(record: any): Steps {
  const { type, timestamp, summary } = record
  if (!isText(timestamp)) return undefined
  if (type === 'message') return readMessage(record.message ?? {})
  if (type === 'custom_message' && isText(record.customType)) return message('system', partsOf(record.content))
  if (type === 'model_change' && isText(record.modelId)) return [note('plain', 'Model changed', record.modelId)]
  if (type === 'compaction' && isText(summary)) return [note('compaction', 'Compacted', summary)]
  if (type === 'branch_summary' && isText(summary)) return [note('plain', 'Left a branch', summary)]
  return BOOKKEEPING.has(type) && BOOKKEEPING.get(type)! in record ? [] : undefined
}

function readMessage({ role, content, stopReason, errorMessage, ...fields }: any): Steps {
  if (role === 'toolResult') return result(fields.toolCallId, content, fields.isError === true)
  if (role === 'bashExecution') {
    const ran = { output: fields.output, isError: fields.exitCode !== 0 }
    return message('user', [{ ...call('', 'bash', fields.command), result: ran }])
  }
  if ((role !== 'user' && role !== 'assistant') || content === undefined) return undefined
  const parts = partsOf(content, ({ type, id, name, arguments: args }) =>
    type === 'toolCall' ? [call(id, name, args)] : undefined,
  )
  if (stopReason !== 'error' && stopReason !== 'aborted') return message(role, parts)
  const ending = stopReason === 'error' ? note('bad', 'Error', errorMessage) : note('plain', 'Aborted', errorMessage)
  return [...message(role, parts, { isCut: true }), ending]
}

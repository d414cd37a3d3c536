// Items of OpenAI's Responses API. Codex logs them as they are sent, and the Agents SDK with some names changed.
import { count } from '../wording.js'
import { call, listOf, partsOf, reasoning, wordsOf } from './parts.js'
import { isText, message, note, result, roleOf, type Steps } from './step.js'

export function readOpenAiItem(item: any): Steps {
  const { type = 'message', name, status } = item ?? {}
  if (!isText(type)) return undefined
  const callId = item?.callId ?? item?.call_id
  if (type === 'message') {
    const role = roleOf(item?.role)
    return role && message(role, partsOf(item.content), { isCut: status === 'incomplete' })
  }
  if (type === 'reasoning') {
    const blocks = [item.summary, item.content, item.rawContent].flatMap(listOf)
    return message('assistant', blocks.map(wordsOf).flatMap(reasoning))
  }
  if (type === 'compaction') return [note('compaction', 'Compacted')]
  if (/_(result|output)$/.test(type)) return result(callId, item.output ?? item.tools, hasFailed(item))
  if (type !== 'program' && !type.endsWith('_call')) return undefined
  const args = item.arguments ?? item.input ?? item.action ?? item.actions ?? item.operation ?? item.code
  const part = call(callId, name ?? type.replace(/_call$/, ''), args)
  // A tool that the provider runs has no item for its result.
  const isAnswered = !isText(callId) && (status === 'completed' || status === 'failed')
  return message('assistant', [
    isAnswered ? { ...part, result: { output: item.output, isError: hasFailed(item) } } : part,
  ])
}

function hasFailed({ status, output }: any): boolean {
  const endedBadly = ({ outcome }: any) =>
    outcome?.type === 'timeout' || (outcome?.type === 'exit' && outcome.exitCode !== 0)
  return status === 'failed' || status === 'incomplete' || listOf(output).filter(Boolean).some(endedBadly)
}

export function readOpenAiRemoval(span: unknown): Steps {
  if (typeof span !== 'number') return undefined
  return [{ kind: 'undo', span }, note('plain', `Removed the items of the ${count(span, 'event')} before`)]
}

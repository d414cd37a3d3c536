import type { MessageEntry } from './conversation.js'
import { stepsIn } from './trace.js'

/** The ids of a chat message's decisions that no run has had yet. After one, the tool may have run, though its result was lost. */
export function freshDecisions(entry: MessageEntry | undefined): Set<string> {
  const chunks = entry?.trace ? stepsIn(entry.trace).flatMap(({ uiChunk }) => uiChunk ?? []) : []
  const unheard = chunks.slice(chunks.findLastIndex(({ type }) => type === 'start') + 1)
  return new Set(unheard.flatMap(({ type, approvalId }) => (type === 'tool-approval-response' ? approvalId : [])))
}

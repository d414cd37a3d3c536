import type { MessageEntry } from './conversation.js'
import { stepsIn } from './trace.js'

/** The ids of a chat message's decisions that have had no effect. Once a run has had one, its tool may have run. */
export function freshDecisions(entry: MessageEntry | undefined): Set<string> {
  const fresh = new Set<string>()
  const approvalIds = new Map<string, string>()
  for (const { type, callId, uiChunk } of entry?.trace ? stepsIn(entry.trace) : []) {
    if (type === 'TOOL_CALL_RESULT') fresh.delete(approvalIds.get(callId)!)
    else if (uiChunk?.type === 'start') fresh.clear()
    else if (uiChunk?.type === 'tool-approval-request') approvalIds.set(uiChunk.toolCallId, uiChunk.approvalId)
    else if (uiChunk?.type === 'tool-approval-response') fresh.add(uiChunk.approvalId)
  }
  return fresh
}

// The events of @journal/agent, which @journal/ai-sdk writes too.
import { hasAgentType, problemWithShown } from '@journal/agent/layer'
import type { AnyEvent } from '@journal/core'
import { count } from '../wording.js'
import { note, type Step, type Steps } from './step.js'

const NOTED = /^(BACKGROUND_TASK|SUBAGENT|PERMISSION|CONTINUATION|CLARIFICATION|REQUEST)_|_ERROR$/
const FAILED = /(ERROR|FAULTED|FAILED)$/

/** An application may use the same types with other fields, and those are not read. */
export function readAgentEvent(event: AnyEvent): Steps {
  const isHeader = event.type === 'THREAD_CREATED' || event.type === 'THREAD_UPDATED'
  if (!isHeader && (!hasAgentType(event) || problemWithShown(event) !== undefined)) return undefined
  // The AI SDK's mark between two calls of the model.
  if (event.type === 'CONTENT_ADDED' && event.content?.type === 'step-start') return []
  const noted = noteOf(event)
  return noted ? [{ kind: 'agent', event }, noted] : [{ kind: 'agent', event }]
}

function noteOf(event: AnyEvent): Step | false {
  const { type, serverOnly } = event
  switch (type) {
    case 'TEXT_DELTA':
      return false
    case 'THREAD_RUN_COMPLETED': {
      const { outcome, errorType, errorMessage } = event
      const isUnexplained = outcome === 'failed' && !errorMessage && !serverOnly
      const hint = isUnexplained && 'The message of a thrown error is serverOnly.'
      return endNote(outcome, errorType, errorMessage, serverOnly?.errorMessage, hint)
    }
    case 'THREAD_HISTORY_COMPACTION_CHECKPOINT':
      return note(
        'compaction',
        `Compacted ${count(event.compactedCount, 'message')}`,
        serverOnly?.summary ?? event.summary,
      )
    case 'COMPACTION':
      return event.status === 'failed' && note('bad', 'Compaction failed', event.reason, serverOnly?.errorMessage)
    case 'MESSAGES_RETRACTED':
      return note('plain', `${event.removed ? 'Removed' : 'Retracted'} ${count(event.messageIds.length, 'message')}`)
    case 'MESSAGE_UPDATED':
      return chunkNote(event.uiChunk)
  }
  if (!NOTED.test(type)) return false
  const title = type[0] + type.slice(1).toLowerCase().replaceAll('_', ' ')
  const verdict = typeof event.approved === 'boolean' && (event.approved ? 'approved' : 'denied')
  const { name, agentName, functionName, description, question, answer, summary, reason, errorMessage } = event
  const details = [verdict, name, agentName, functionName, description, question, answer, summary, reason, errorMessage]
  return note(FAILED.test(type) ? 'bad' : 'plain', title, ...details)
}

export function endNote(outcome: string, ...details: unknown[]): Step | false {
  return outcome !== 'succeeded' && note(outcome === 'failed' ? 'bad' : 'plain', `Run ${outcome}`, ...details)
}

/** What the AI SDK's stream says beside the parts of a message. */
function chunkNote(chunk: any): Step | false {
  if (chunk?.type === 'tool-approval-request') return note('plain', 'Approval requested', chunk.toolCallId)
  if (chunk?.type === 'tool-approval-response')
    return note('plain', chunk.approved ? 'Approved' : 'Denied', chunk.reason)
  return chunk?.type === 'error' && note('bad', 'Error', chunk.errorText)
}

// A reply is a decision, or the result of a client tool, that a page gives to a call in the last answer.
import type { UIMessage } from 'ai'
import type { UIPart } from '../codec/chunk.js'

/** A client tool takes its result after its approval. */
function isOpen({ state, approval }: UIPart): boolean {
  return state === 'approval-responded'
    ? approval.approved
    : state === 'approval-requested' || state === 'input-available'
}

export function awaitsReply({ parts }: UIMessage): boolean {
  return parts.some(isOpen)
}

/**
 * The stored messages, keeping the decisions and tool results that the page has given the last one and not yet sent.
 * One that the server had `listed` is another page's, and has been taken back.
 */
export function withReplies(stored: UIMessage[], shown: UIMessage[], listed: UIMessage[] = []): UIMessage[] {
  const last = stored.at(-1)
  const callIn = (messages: UIMessage[], { toolCallId }: UIPart) => {
    const parts: UIPart[] = messages.findLast(({ id }) => id === last?.id)?.parts ?? []
    return parts.findLast((part) => part.toolCallId === toolCallId)
  }
  const parts = last?.parts.map((part: UIPart) => {
    if (!isOpen(part)) return part
    const own = callIn(shown, part)
    if (own?.state === part.state || own?.state === callIn(listed, part)?.state) return part
    return own?.state === 'approval-responded' || own?.state.startsWith('output-') ? own : part
  })
  if (!last || parts!.every((part, index) => part === last.parts[index])) return stored
  return [...stored.slice(0, -1), { ...last, parts: parts as UIMessage['parts'] }]
}

/** It differs once a call has a reply or a result, or the answer has gone on. A page shows a step's start late. */
export function progressOf({ id, parts }: UIMessage): string {
  return [id, ...parts.flatMap((part: UIPart) => (part.type === 'step-start' ? [] : (part.state ?? part.type)))].join()
}

/** Whether the chat has moved on from an answer that a page failed to send back, and waits for none of its replies. */
export function isOvertaken(sent: UIMessage, stored: UIMessage[]): boolean {
  const last = stored.at(-1)
  return withReplies(stored, [sent]) === stored && (!last || progressOf(last) !== progressOf(sent))
}

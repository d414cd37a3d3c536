import {
  CUT_OFF,
  compactedIn,
  freshDecisions,
  isToolInput,
  messagesOf,
  NO_RESULT,
  uncheckedContextOf,
  uniqueId,
  wellFormed,
} from '@journal/agent/layer'
import type { UIMessage } from 'ai'
import { isToolPart, type UIPart } from '../codec/chunk.js'
import type { ChatTurn } from './begin.js'

const NOT_APPROVED = 'This tool did not run, since the user has not approved it.'
const NOT_RUN = 'This tool did not run, since the user sent another message first.'

/** The messages for the model: those of the model context, so with summaries and hidden text, in the SDK's form. */
export async function promptOf({ history, answerId }: ChatTurn): Promise<UIMessage[]> {
  const stored = new Map(messagesOf(history.conversation).map((message) => [message.id, message]))
  const prompt: UIMessage[] = []
  const due: UIPart[] = []
  const context = uncheckedContextOf(history.conversation)
  const { starts } = compactedIn(history.conversation)
  const lastParts = new Map(context.map(({ messageId, parts }) => [messageId, parts.at(-1)]))
  for (const { messageId: id, parts } of context) {
    if (prompt.at(-1)?.id === id) continue
    const message = stored.get(id)
    // Only a summary has no message of its own.
    const built = message ? history.uiMessage(message, 'model') : ({ id, role: 'user', parts } as UIMessage)
    const whole = built instanceof Promise ? await built : built
    let fresh: Set<string> | undefined
    const isFresh = ({ approval }: UIPart) =>
      (fresh ??= freshDecisions(history.conversation.messages.get(id))).has(approval.id)
    const isDue = (part: UIPart) =>
      id === answerId && part.state === 'approval-responded' && (!part.approval.approved || isFresh(part))
    const summarised = starts.has(id) ? whole.parts.findIndex((part: UIPart) => part.toolCallId === starts.get(id)) : -1
    const kept = (whole.parts as UIPart[])
      .slice(summarised + 1)
      .map((part) => (isDue(part) ? part : acceptable(part, isFresh)))
      .filter((part) => part !== undefined)
    if (id === answerId) due.push(...kept.filter((part) => part.state === 'approval-responded'))
    const sent = withoutLooseEnds(id === answerId ? inLastStep(kept, due) : kept)
    const last = lastParts.get(id)
    if (id !== answerId && last?.type === 'text' && last.text === CUT_OFF) sent.push({ type: 'text', text: CUT_OFF })
    prompt.push({ ...whole, parts: sent as any })
  }
  return withUniqueCallIds(prompt, due).filter(({ parts }) => parts.length > 0)
}

/** Whether the SDK runs a tool as soon as it is given this prompt. */
export function hasDueApproval(prompt: UIMessage[]): boolean {
  const parts = (prompt.at(-1)?.parts ?? []) as UIPart[]
  return parts.some(({ state, approval }) => state === 'approval-responded' && approval.approved)
}

/** A stopped answer can end anywhere, and providers refuse most such endings on every later turn. */
function acceptable(part: UIPart, isFresh: (decision: UIPart) => boolean): UIPart | undefined {
  if (part.type === 'text' && !/\S/.test(part.text)) return undefined
  if (part.type === 'text' || part.type === 'reasoning') return { ...part, text: part.text.toWellFormed() }
  if (part.type === 'step-start') return part
  if (!isToolPart(part)) return wellFormed(part)
  if (part.state === 'input-streaming') return undefined
  const whole = wellFormed({ ...part, input: isToolInput(part.input) ? part.input : {} } as UIPart)
  if (part.state.startsWith('output-') && !part.preliminary) return whole
  if (part.approval?.approved === false) return { ...whole, state: 'output-denied' }
  const { approval, output, preliminary, ...call } = whole
  if (part.state === 'approval-requested') return { ...call, state: 'output-error', errorText: NOT_APPROVED }
  const hasNotRun = part.state === 'approval-responded' && isFresh(part)
  return { ...call, state: 'output-error', errorText: hasNotRun ? NOT_RUN : NO_RESULT }
}

/** The SDK acts only on the decisions of the last step, and the model may have gone on since it asked. */
function inLastStep(parts: UIPart[], due: UIPart[]): UIPart[] {
  const lastStep = withoutLooseEnds(parts).findLast(({ type }) => type === 'step-start')
  if (!lastStep || due.every((part) => parts.indexOf(part) > parts.indexOf(lastStep))) return parts
  return [...parts.filter((part) => !due.includes(part)), { type: 'step-start' }, ...due]
}

/** Without empty steps, and reasoning that leads to nothing in its step. */
function withoutLooseEnds(parts: UIPart[]): UIPart[] {
  const kept: UIPart[] = []
  const endStep = () => {
    while (kept.at(-1)?.type === 'reasoning' || kept.at(-1)?.type === 'step-start') kept.pop()
  }
  for (const part of parts) {
    if (part.type === 'step-start') endStep()
    kept.push(part)
  }
  endStep()
  return kept
}

/** Some providers number their calls anew in each answer. A call that is due keeps its id, which its result will name. */
function withUniqueCallIds(prompt: UIMessage[], due: UIPart[]): UIMessage[] {
  const taken = new Set<string>(due.map(({ toolCallId }) => toolCallId))
  for (const { parts } of prompt) {
    for (const part of parts as UIPart[]) {
      if (isToolPart(part) && !due.includes(part)) part.toolCallId = uniqueId(part.toolCallId, taken)
    }
  }
  return prompt
}

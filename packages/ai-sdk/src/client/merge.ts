import type { UIMessage } from 'ai'
import type { UIPart } from '../codec/chunk.js'

/** `known` brought up to date by the newest page, or `undefined` if the two do not meet. Unchanged messages stay the same objects. */
export function joined(known: UIMessage[], page: UIMessage[]): UIMessage[] | undefined {
  const at = known.findLastIndex(({ id }) => id === page[0]?.id)
  if (at < 0) return undefined
  const isSame = (message: UIMessage, index: number) => JSON.stringify(message) === JSON.stringify(known[at + index])
  return [
    ...known.slice(0, at),
    ...page.map((message, index) => (isSame(message, index) ? known[at + index]! : message)),
  ]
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
    if (part.state !== 'approval-requested' && part.state !== 'input-available') return part
    const own = callIn(shown, part)
    if (own?.state === callIn(listed, part)?.state) return part
    return own?.state === 'approval-responded' || own?.state.startsWith('output-') ? own : part
  })
  if (!last || parts!.every((part, index) => part === last.parts[index])) return stored
  return [...stored.slice(0, -1), { ...last, parts: parts as UIMessage['parts'] }]
}

/** The messages that are not stored, up to the one with `lastId` or the end, and the stored one before them, if any. */
export function newsIn(shown: UIMessage[], stored: UIMessage[], lastId: string | undefined) {
  const meant = shown.slice(0, shown.findLastIndex(({ id }) => id === lastId) + 1 || shown.length)
  const storedIds = new Set(stored.map(({ id }) => id))
  const storedCount = meant.findLastIndex(({ id }) => storedIds.has(id)) + 1
  return { anchor: meant.slice(0, storedCount).slice(-1), added: meant.slice(storedCount) }
}

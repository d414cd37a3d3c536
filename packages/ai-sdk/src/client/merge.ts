import type { UIMessage } from 'ai'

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

/** The messages that are not stored, up to the one with `lastId` or the end, and the stored one before them, if any. */
export function newsIn(shown: UIMessage[], stored: UIMessage[], lastId: string | undefined) {
  const meant = shown.slice(0, shown.findLastIndex(({ id }) => id === lastId) + 1 || shown.length)
  const storedIds = new Set(stored.map(({ id }) => id))
  const storedCount = meant.findLastIndex(({ id }) => storedIds.has(id)) + 1
  return { anchor: meant.slice(0, storedCount).slice(-1), added: meant.slice(storedCount) }
}

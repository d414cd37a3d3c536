// The versions of a message are the messages that have followed the same one. A chat marks those that it retracts and
// may come back to with `uiKept`, and the copies that bring them back with `uiVersion`.
import type { Conversation, MessageEntry } from './conversation.js'
import { shownMessage } from './transcript.js'

/** A stretch of the thread in which a message was part of the conversation. */
export interface Stay {
  readonly entry: MessageEntry
  /** Where it was retracted, or `Infinity`. */
  readonly at: number
  /** A copy has the key of what it was copied from. No key has a position in it, since a fork moves those. */
  readonly key: string
  /** The key of the shown message that it followed, or '' for the first. */
  readonly parent: string
  readonly isShown: boolean
}

/** Oldest first. */
export function staysIn({ messages, retracted }: Conversation): Stay[] {
  const all = [...retracted.values(), ...Array.from(messages.values(), (entry) => ({ entry, at: Infinity }))]
  const keys = new Set<string>()
  const path: Stay[] = []
  return all
    .sort((a, b) => a.entry.firstAt - b.entry.firstAt)
    .map(({ entry, at }) => {
      const { id, createdAt, metadata } = entry.message
      const copied = metadata?.uiVersion as string | undefined
      let key = copied ?? `${createdAt} ${id}`
      // An edit keeps the id, and may come within a millisecond.
      while (copied === undefined && keys.has(key)) key = `+${key}`
      keys.add(key)
      while (path.length > 0 && path.at(-1)!.at < entry.firstAt) path.pop()
      const stay = { entry, at, key, parent: path.at(-1)?.key ?? '', isShown: shownMessage(entry.message) !== null }
      if (stay.isShown) path.push(stay)
      return stay
    })
}

export function isMarkedKept({ entry }: Pick<Stay, 'entry'>): boolean {
  return entry.message.metadata?.uiKept === true
}

/** The retracted messages that a copy must have, for the current ones that it takes to keep their other versions. */
export function otherVersions(conversation: Conversation, takes: (messageId: string) => boolean): MessageEntry[] {
  const marked = new Set([...conversation.retracted.values()].filter(isMarkedKept).map(({ at }) => at))
  if (marked.size === 0) return []
  const stays = staysIn(conversation)
  // One that was brought back and then retracted by the application is no version any more.
  const lastEnds = new Map(stays.map(({ key, at }) => [key, at]))
  const taken = stays.filter(({ entry, at, isShown }) => at === Infinity && isShown && takes(entry.message.id))
  const parents = new Set(taken.map(({ parent }) => parent))
  const others: MessageEntry[] = []
  for (const { entry, key, parent } of stays) {
    const { id } = entry.message
    const isLeftOut = conversation.messages.get(id) !== undefined && !takes(id)
    if (isLeftOut || !marked.has(lastEnds.get(key)!) || !parents.has(parent)) continue
    parents.add(key)
    others.push(entry)
  }
  return others
}

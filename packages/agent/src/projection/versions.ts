// The versions of a message are the messages that have followed the same one. A chat marks the first of those that it
// retracts and may come back to with `uiKept`, and the copies that bring them back with `uiVersion`.
import type { Conversation, MessageEntry } from './conversation.js'
import { shownMessage } from './transcript.js'

/** A stretch of the thread in which a message was part of the conversation. */
export interface Stay {
  readonly entry: MessageEntry
  /** Where it was retracted, or `Infinity`. */
  readonly at: number
  /** A copy has the key of what it was copied from. No key has a position in it, since a fork moves those. */
  readonly key: string
  /** The key of the shown message that it follows, or '' for the first. */
  readonly parent: string
  readonly isShown: boolean
  /** Whether it was retracted once more while it was away, so that it may not come back. */
  readonly isWithdrawn: boolean
}

/** Oldest first. */
export function staysIn({ messages, retracted, withdrawn }: Conversation): Stay[] {
  const all = [...retracted.values(), ...Array.from(messages.values(), (entry) => ({ entry, at: Infinity }))]
  const withdrawnAt = new Map([...withdrawn.values()].flatMap(({ messageIds, at }) => messageIds.map((id) => [id, at])))
  const keys = new Set<string>()
  const stays = all
    .sort((a, b) => a.entry.firstAt - b.entry.firstAt)
    .map(({ entry, at }) => {
      const { id, createdAt, metadata } = entry.message
      const copied = metadata?.uiVersion as string | undefined
      let key = copied ?? `${createdAt} ${id}`
      // An edit keeps the id, and may come within a millisecond.
      while (copied === undefined && keys.has(key)) key = `+${key}`
      keys.add(key)
      const isShown = shownMessage(entry.message) !== null
      return { entry, at, key, parent: '', isShown, isWithdrawn: at < (withdrawnAt.get(id) ?? 0) }
    })
  setParents(stays)
  return stays
}

/** Where a message is taken out of the middle, the next one moves up, and its versions with it. */
function setParents(stays: readonly (Stay & { parent: string })[]): void {
  const path: Stay[] = []
  const heirs = new Map<string, string>()
  for (const stay of stays) {
    while (path.length > 0 && path.at(-1)!.at < stay.entry.firstAt) path.pop()
    const first = path.at(-1)
    while (path.length > 0 && isOutlived(path.at(-1)!, stay.at)) path.pop()
    stay.parent = path.at(-1)?.key ?? ''
    if (first && first !== path.at(-1)) heirs.set(first.key, stay.parent)
    if (stay.isShown) path.push(stay)
  }
  for (const stay of stays) {
    for (let left = heirs.size; left > 0 && heirs.has(stay.parent); left--) stay.parent = heirs.get(stay.parent)!
  }
}

/** A withdrawn message leaves its version, unless it is the first, which takes all of it along. */
function isOutlived({ entry, at, isWithdrawn }: Stay, until: number): boolean {
  return at < until || (at === until && isWithdrawn && !entry.message.metadata?.uiKept)
}

/** Whether it starts a version to come back to, which is it and all that was retracted with it. */
function startsVersion({ entry, isWithdrawn }: Stay): boolean {
  return entry.message.metadata?.uiKept === true && !isWithdrawn
}

/** By parent, oldest message first. Only a message's latest stay counts, since it may have come back and gone for good. */
function followersIn(stays: readonly Stay[]): Map<string, Stay[]> {
  const followers = new Map<string, Stay[]>()
  for (const stay of new Map(stays.map((each) => [each.key, each])).values()) {
    if (!followers.has(stay.parent)) followers.set(stay.parent, [])
    followers.get(stay.parent)!.push(stay)
  }
  return followers
}

/** For each current message that is shown, the latest stay of each of its versions, oldest version first. */
export function versionsIn(stays: readonly Stay[]): Map<string, Stay[]> {
  const versions = new Map<string, Stay[]>()
  for (const followers of followersIn(stays.filter(({ isShown }) => isShown)).values()) {
    const current = followers.find(({ at }) => at === Infinity)
    // Their roles may differ, as when a question that was followed by another gets an answer.
    const isOffered = (stay: Stay) => stay === current || startsVersion(stay)
    if (current) versions.set(current.entry.message.id, followers.filter(isOffered))
  }
  return versions
}

/** The stays of the current messages that a copy takes, and of all their other versions. */
export function staysWithVersions(conversation: Conversation, takes: (messageId: string) => boolean): Stay[] {
  const stays = staysIn(conversation).filter(({ entry: { message }, isWithdrawn }) => {
    return !isWithdrawn && (takes(message.id) || !conversation.messages.get(message.id))
  })
  const current = stays.filter(({ at }) => at === Infinity)
  const versionEnds = new Set(stays.filter(startsVersion).map(({ at }) => at))
  const followers = followersIn(stays)
  const kept = new Set(current.map(({ key }) => key))
  const parents = new Set(current.filter(({ isShown }) => isShown).map(({ parent }) => parent))
  for (const parent of parents) {
    for (const { key, at } of followers.get(parent) ?? []) {
      if (kept.has(key) || !versionEnds.has(at)) continue
      kept.add(key)
      parents.add(key)
    }
  }
  return stays.filter(({ key }) => kept.has(key))
}

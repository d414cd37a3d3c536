import type { Committed } from '@journal/core'
import { type Conversation, wholeMessage } from '../projection/conversation.js'
import { type Stay, staysWithVersions } from '../projection/versions.js'

// A chat stores an attachment once for all versions of its message, in an event whose id is the rest of the link.
const FILE_LINK = /^journal-(file:.+)/

type Span = Pick<Stay, 'entry' | 'at'>

const callIdsIn = ({ entry }: Span) =>
  wholeMessage(entry).parts.flatMap((part) => (part.type === 'tool-call' ? part.callId : []))

/** The messages that a copy takes, with their versions. An edit keeps its id, so they are told apart by position. */
export class KeptMessages {
  readonly #spans = new Map<string, Span[]>()
  readonly #retractions = new Map<number, Set<string>>()
  readonly #fileEventIds = new Set<string>()

  constructor(conversation: Conversation, takes: (messageId: string) => boolean) {
    for (const stay of staysWithVersions(conversation, takes)) this.#add(stay)
    // A result finds its message through its call, also if that was retracted.
    for (const span of conversation.retracted.values()) {
      const later = this.#spans.get(span.entry.message.id)?.findLast(({ at }) => at === Infinity)
      if (later && callIdsIn(span).some((callId) => callIdsIn(later).includes(callId))) this.#add(span)
    }
  }

  has(messageId: string): boolean {
    return this.#spans.has(messageId)
  }

  /** Whether an event of this message is needed. */
  includes({ eventId, threadSequenceNumber: position }: Committed, messageId: string): boolean {
    const isWithin = ({ entry, at }: Span) => entry.firstAt <= position && position < at
    return this.#spans.get(messageId)?.some(isWithin) || this.#fileEventIds.has(eventId)
  }

  /** It may name only what the copy has, since any other id would withdraw versions. */
  retractionAt(position: number): { messageIds: string[] } | false {
    const ids = this.#retractions.get(position)
    return ids !== undefined && { messageIds: [...ids] }
  }

  #add(span: Span): void {
    const { id, parts } = wholeMessage(span.entry)
    this.#spans.set(id, [...(this.#spans.get(id) ?? []), span])
    this.#retractions.set(span.at, (this.#retractions.get(span.at) ?? new Set<string>()).add(id))
    for (const part of parts) {
      const link = part.type === 'content' && typeof part.content.url === 'string' && FILE_LINK.exec(part.content.url)
      if (link) this.#fileEventIds.add(link[1]!)
    }
  }
}

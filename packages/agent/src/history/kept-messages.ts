import type { Committed } from '@journal/core'
import { type Conversation, wholeMessage } from '../projection/conversation.js'
import { type Stay, staysWithVersions } from '../projection/versions.js'

// A chat stores an attachment once for all versions of its message, in an event whose id is the rest of the link.
const FILE_LINK = /^journal-(file:.+)/

type Span = Pick<Stay, 'entry' | 'at'>

/** The messages that a copy takes, with their versions. An edit keeps its id, so they are told apart by position. */
export class KeptMessages {
  readonly #spans = new Map<string, Span[]>()
  readonly #retractions = new Set<number>()
  readonly #fileEventIds = new Set<string>()

  constructor(conversation: Conversation, takes: (messageId: string) => boolean) {
    for (const stay of staysWithVersions(conversation, takes)) this.#add(stay)
    // A result finds its message through its call, also if that was retracted.
    for (const span of conversation.retracted.values()) {
      const hasCall = () => wholeMessage(span.entry).parts.some(({ type }) => type === 'tool-call')
      if (this.has(span.entry.message.id) && hasCall()) this.#add(span)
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

  includesRetraction(position: number): boolean {
    return this.#retractions.has(position)
  }

  #add(span: Span): void {
    const { id, parts } = wholeMessage(span.entry)
    this.#spans.set(id, [...(this.#spans.get(id) ?? []), span])
    this.#retractions.add(span.at)
    for (const part of parts) {
      const link = part.type === 'content' && typeof part.content.url === 'string' && FILE_LINK.exec(part.content.url)
      if (link) this.#fileEventIds.add(link[1]!)
    }
  }
}

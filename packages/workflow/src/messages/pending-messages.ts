import { OrderedMap, OrderedSet, Map as Table } from 'immutable'
import { MODES, type Stored } from '../events.js'
import { type Front, Fronts } from './fronts.js'

export interface Lease {
  owner: string
  fence: number
  expiresAt: number
  isPresented: boolean
}

/** A message that awaits its acknowledgement. Its payload stays in the journal, at the position that is its id. */
export interface Pending {
  messageId: number
  from: string
  to: string
  mode: (typeof MODES)[number]
  /** The conversation's id together with its pair. */
  conversation: string
  recipientFence?: number | undefined
  expiresAt: number
  attempts: number
  maxAttempts: number
  notBefore?: number | undefined
  lease?: Lease | undefined
}

type MessageEvent = Extract<Stored, { type: `MESSAGE_${string}` }>

// No id holds a control character.
const keyOf = (...parts: string[]) => parts.join('\n')

const inboxOf = ({ mode, to }: Pending) => keyOf(mode, to)

function linesOf({ to, mode, conversation, lease }: Pending): string[] {
  const lines = [keyOf(mode, to), keyOf('conversation', conversation)]
  return lease ? [...lines, keyOf('owner', to, lease.owner)] : lines
}

export function lapsesAt({ expiresAt, attempts, maxAttempts, lease }: Pending): number {
  return attempts < maxAttempts ? expiresAt : Math.min(expiresAt, lease?.expiresAt ?? 0)
}

/** A message that lapses must be closed, for the next of its conversation to come forward. */
function restsUntil(message: Pending): number {
  return Math.min(Math.max(message.notBefore ?? 0, message.lease?.expiresAt ?? 0), lapsesAt(message))
}

const frontOf = (message: Pending): Front => ({ messageId: message.messageId, restsUntil: restsUntil(message) })

/** The pending messages, oldest first, by recipient, conversation and claimant. It never changes in place. */
export class PendingMessages {
  readonly #messages: OrderedMap<number, Pending>
  readonly #lines: Table<string, OrderedSet<number>>
  readonly #fronts: Table<string, Fronts>

  #nextLapse: number | undefined

  private constructor(
    messages: OrderedMap<number, Pending>,
    lines: Table<string, OrderedSet<number>>,
    fronts: Table<string, Fronts>,
  ) {
    this.#messages = messages
    this.#lines = lines
    this.#fronts = fronts
  }

  static of(messages: readonly Pending[]): PendingMessages {
    return messages.reduce(
      (pending, message) => pending.#put(message.messageId, message),
      new PendingMessages(OrderedMap(), Table(), Table()),
    )
  }

  get size(): number {
    return this.#messages.size
  }

  /** When the first message can no longer be delivered, if nothing else happens. */
  get nextLapse(): number {
    return (this.#nextLapse ??= this.#messages.reduce((first, message) => Math.min(first, lapsesAt(message)), Infinity))
  }

  inboxSize(participantId: string): number {
    return MODES.reduce((size, mode) => size + (this.#lines.get(keyOf(mode, participantId))?.size ?? 0), 0)
  }

  get(messageId: number): Pending | undefined {
    return this.#messages.get(messageId)
  }

  all(): Iterable<Pending> {
    return this.#messages.values()
  }

  /** In the order of delivery. */
  *inbox(participantId: string): Iterable<Pending> {
    for (const mode of MODES) yield* this.#line(mode, participantId)
  }

  /** The inbox without the messages that are delayed or leased, or plainly wait for another in it. */
  *fronts(participantId: string, now: number): Generator<Pending> {
    for (const mode of MODES) {
      for (const messageId of this.#fronts.get(keyOf(mode, participantId))?.ids(now) ?? []) yield this.get(messageId)!
    }
  }

  conversationOf({ conversation }: Pending): Iterable<Pending> {
    return this.#line('conversation', conversation)
  }

  claimedBy(participantId: string, owner: string): Iterable<Pending> {
    return this.#line('owner', participantId, owner)
  }

  withoutClaimsOf(participantId: string): PendingMessages {
    return [...this.inbox(participantId)]
      .filter(({ lease }) => lease)
      .reduce<PendingMessages>(
        (pending, message) => pending.#put(message.messageId, { ...message, lease: undefined }),
        this,
      )
  }

  after(event: MessageEvent): PendingMessages {
    if (event.type === 'MESSAGE_SENT') {
      if (event.purpose === 'progress') return this
      const { threadSequenceNumber: messageId, to, mode, recipientFence, maxAttempts } = event
      const conversation = keyOf(event.conversationId, ...[event.participantId, to].sort())
      return this.#put(messageId, {
        messageId,
        from: event.participantId,
        to,
        mode,
        conversation,
        recipientFence,
        expiresAt: 0,
        attempts: 0,
        maxAttempts,
      })
    }
    const message = this.get(event.messageId)!
    const changed = (change: Partial<Pending>) => this.#put(event.messageId, { ...message, ...change })
    switch (event.type) {
      case 'MESSAGE_ADMITTED':
        return changed({ expiresAt: event.expiresAt })
      case 'MESSAGE_CLAIMED': {
        const { serverOnly, fence, leaseExpiresAt } = event
        const lease = { owner: serverOnly.owner, fence, expiresAt: leaseExpiresAt, isPresented: false }
        return changed({ attempts: message.attempts + 1, lease })
      }
      case 'MESSAGE_RENEWED':
        return changed({ lease: { ...message.lease!, expiresAt: event.leaseExpiresAt } })
      case 'MESSAGE_RELEASED':
        return changed({ attempts: message.attempts - (event.countAttempt ? 0 : 1), lease: undefined })
      case 'MESSAGE_DELAYED':
        return changed({ notBefore: event.notBefore })
      case 'MESSAGE_PRESENTED':
        return changed({ lease: { ...message.lease!, isPresented: true } })
      default:
        return this.#put(event.messageId, undefined)
    }
  }

  *#line(...key: string[]): Iterable<Pending> {
    for (const messageId of this.#lines.get(keyOf(...key)) ?? []) yield this.get(messageId)!
  }

  #put(messageId: number, message: Pending | undefined): PendingMessages {
    const before = this.get(messageId)
    const [left, joined] = [before ? linesOf(before) : [], message ? linesOf(message) : []]
    let lines = this.#lines
    for (const key of left.filter((one) => !joined.includes(one))) {
      const line = lines.get(key)!
      lines = line.size === 1 ? lines.delete(key) : lines.set(key, line.delete(messageId))
    }
    for (const key of joined.filter((one) => !left.includes(one))) {
      lines = lines.set(key, (lines.get(key) ?? OrderedSet<number>()).add(messageId))
    }
    return new PendingMessages(
      message ? this.#messages.set(messageId, message) : this.#messages.delete(messageId),
      lines,
      this.#fronts.update(inboxOf((before ?? message)!), (fronts = Fronts.EMPTY) =>
        this.#moved(fronts, before, message),
      ),
    )
  }

  /** An inbox's fronts once a message has arrived, changed or ended. */
  #moved(fronts: Fronts, before: Pending | undefined, message: Pending | undefined): Fronts {
    if (!message) return fronts.without(before!.messageId, (id) => this.get(id) && frontOf(this.get(id)!))
    if (!before) {
      const last = this.get(this.#lines.get(keyOf('conversation', message.conversation))?.last() ?? 0)
      fronts = fronts.with(message.messageId, last && inboxOf(last) === inboxOf(message) ? last.messageId : undefined)
    }
    return restsUntil(message) === (before ? restsUntil(before) : 0) ? fronts : fronts.resting(frontOf(message))
  }
}

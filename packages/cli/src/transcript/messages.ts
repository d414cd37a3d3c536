import type { Message, Part, ToolCallPart } from '@journal/agent'
import { messageIdOf, shownMessage } from '@journal/agent/layer'
import type { Committed } from '@journal/core'
import type { WholeMessage } from '../readings/step.js'
import { type Change, ChangeFold, isCall, Rewrite } from './changes.js'
import type { Row } from './row.js'
import type { RowList, Slot } from './row-list.js'

export interface TranscriptOptions {
  /** Includes what is `serverOnly`. */
  readonly serverOnly?: boolean
  /** Keeps each message's events, so that `rows` can tell how it stood earlier. */
  readonly keepsPast?: boolean
  /** Gives a row of JSON to the events that a reading knows to say nothing, such as a count of tokens. */
  readonly bookkeeping?: boolean
}

interface MessageSlot extends Slot {
  readonly id: string
  readonly changes: Change[]
  changedAt: number
  removedAt: number
  /** The start of the latest run among its changes. */
  run?: Committed
  latest?: Row | undefined
}

/** The messages of a thread, each of which has a place in the rows. */
export class Messages {
  /** Where a user speaks. */
  readonly prompts: number[] = []
  readonly #fold = new ChangeFold()
  readonly #slots = new Map<string, MessageSlot>()
  /** What an undo may take back, oldest first. */
  readonly #undoable: { at: number; id: string; callId?: string }[] = []
  readonly #list: RowList
  readonly #options: TranscriptOptions
  #run: Committed | undefined

  constructor(list: RowList, options: TranscriptOptions) {
    this.#list = list
    this.#options = options
  }

  has(id: string): boolean {
    return this.#slots.has(id)
  }

  addEvent(event: Committed): void {
    const { calls, run } = this.#fold.conversation
    const id = messageIdOf(event, calls)
    this.#fold.apply(event)
    if (id !== undefined) return this.#record(id, event)
    if (event.type === 'THREAD_RUN_STARTED') this.#run = event
    if (event.type === 'THREAD_RUN_COMPLETED') {
      for (let link = run?.messages; link; link = link.earlier) this.#record(link.value, event)
    }
    if (event.type === 'MESSAGES_RETRACTED' && !event.removed) {
      for (const each of event.messageIds) this.#remove(each, event.threadSequenceNumber)
    }
  }

  /** A message that is written again keeps its place, and the results of its calls. */
  addWhole(at: number, createdAt: number, id: string, { role, parts, authorName, isCut }: WholeMessage): void {
    const known = this.#fold.message(id)
    const results = new Map(known?.parts.filter(isCall).map(({ callId, result }) => [callId, result]))
    const answered = (part: Part) => {
      const result = isCall(part) && results.get(part.callId)
      return result ? { ...part, result } : part
    }
    const status = isCut ? 'incomplete' : 'complete'
    const author = authorName !== undefined && { authorName }
    this.#rewrite(at, {
      id,
      role,
      status,
      parts: parts.map(answered),
      createdAt: known?.createdAt ?? createdAt,
      ...author,
    })
    if (!known) this.#undoable.push({ at, id })
  }

  addResult(event: Committed, ifNew: boolean): void {
    const { callId, threadSequenceNumber: at } = event
    const id = messageIdOf(event, this.#fold.conversation.calls)!
    if (ifNew && this.#fold.message(id)?.parts.some((part) => isCall(part) && part.callId === callId && part.result))
      return
    this.#undoable.push(this.has(id) ? { at, id, callId } : { at, id })
    this.addEvent(event)
  }

  /** Takes back the whole messages and the results from a sequence number on. */
  undo(event: Committed, from: number): void {
    while (this.#undoable.length > 0 && this.#undoable.at(-1)!.at >= from) {
      const { id, callId } = this.#undoable.pop()!
      if (callId === undefined) this.addEvent({ ...event, type: 'MESSAGES_RETRACTED', messageIds: [id] })
      else this.unanswer(event.threadSequenceNumber, callId, id)
    }
  }

  unanswer(at: number, callId: string, id = this.#fold.conversation.calls.get(callId)?.messageId): void {
    const message = id !== undefined && this.#fold.message(id)
    if (!message) return
    const unanswered = ({ result, ...call }: ToolCallPart) => call
    const parts = message.parts.map((part) => (isCall(part) && part.callId === callId ? unanswered(part) : part))
    this.#rewrite(at, { ...message, parts })
  }

  #rewrite(at: number, message: Message): void {
    const change = new Rewrite(at, message)
    this.#fold.apply(change)
    this.#record(message.id, change)
  }

  #record(id: string, change: Change): void {
    const at = change.threadSequenceNumber
    const slot = this.#slots.get(id) ?? this.#open(id, at)
    if (!slot) return
    this.#touch(slot, at)
    if (!this.#options.keepsPast) return
    // The end of a run finishes only the messages that were written in it.
    if (this.#run && slot.run !== this.#run) slot.changes.push((slot.run = this.#run))
    slot.changes.push(change)
  }

  #open(id: string, at: number): MessageSlot | undefined {
    const entry = this.#fold.conversation.messages.get(id)
    if (!entry) return undefined
    const rowAt = (through: number) => this.#rowAt(slot, through)
    const slot: MessageSlot = { id, at, changes: [], changedAt: at, removedAt: Infinity, position: 0, rowAt }
    if (entry.message.role === 'user') this.prompts.push(at)
    this.#slots.set(id, slot)
    this.#list.add(slot, { isFinal: false })
    return slot
  }

  #remove(id: string, at: number): void {
    const slot = this.#slots.get(id)
    if (!slot) return
    this.#touch(slot, (slot.removedAt = at))
    this.#slots.delete(id)
  }

  #touch(slot: MessageSlot, at: number): void {
    slot.changedAt = at
    slot.latest = undefined
    this.#list.touch(slot)
  }

  #rowAt(slot: MessageSlot, through: number): Row | undefined {
    if (slot.removedAt !== Infinity && through >= slot.removedAt) return undefined
    if (through >= slot.changedAt) return (slot.latest ??= this.#rowOf(slot, this.#fold))
    const earlier = new ChangeFold()
    for (const change of slot.changes) if (change.threadSequenceNumber <= through) earlier.apply(change)
    return this.#rowOf(slot, earlier)
  }

  #rowOf({ id, at }: MessageSlot, fold: ChangeFold): Row | undefined {
    const whole = fold.message(id)
    const message = whole && !this.#options.serverOnly ? shownMessage(whole) : whole
    return message ? { kind: 'message', key: `message ${id}`, at, message } : undefined
  }
}

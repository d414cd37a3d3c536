import type { Message } from '@journal/agent'
import type { Committed, Damage } from '@journal/core'
import { count } from '../wording.js'

/** One entry of a readable thread. `at` is the sequence number where it starts. */
export type Row = { readonly at: number } & (
  | { readonly kind: 'message'; readonly message: Message }
  /** An agent event that is no part of a message, and worth a line. */
  | { readonly kind: 'note'; readonly event: Committed }
  /** Any other event. */
  | { readonly kind: 'event'; readonly event: Committed }
  | { readonly kind: 'damage'; readonly damage: Damage }
)

const NOTED =
  /^(BACKGROUND_TASK|SUBAGENT|PERMISSION|CONTINUATION|CLARIFICATION|REQUEST|THREAD_HISTORY|MESSAGES)_|_ERROR$/

/** Puts a transcript's messages in order with all else that a thread holds. */
export class Story {
  readonly #others: Row[] = []
  /** Where each message starts. An id starts again after a retraction, which is marked by a negative number. */
  readonly #starts = new Map<string, number[]>()

  addAgentEvent(event: Committed): void {
    const at = event.threadSequenceNumber
    const { type, messageId } = event
    if (typeof messageId === 'string') {
      const starts = this.#starts.get(messageId)
      if (!starts) this.#starts.set(messageId, [at])
      else if (starts.at(-1)! < 0) starts[starts.length - 1] = at
    }
    if (type === 'MESSAGES_RETRACTED') for (const id of event.messageIds) this.#retract(id)
    const endsBadly = type === 'THREAD_RUN_COMPLETED' && event.outcome !== 'succeeded'
    if (endsBadly || NOTED.test(type)) this.#others.push({ kind: 'note', at, event })
  }

  add(row: Row): void {
    this.#others.push(row)
  }

  /** The rows up to a sequence number, given the transcript's messages at that point. */
  rows(messages: readonly Message[], through: number): Row[] {
    const others = this.#others
    const rows: Row[] = []
    let next = 0
    let at = 0
    for (const message of messages) {
      // The message of a result without a call has an id that no event names.
      at = this.#starts.get(message.id)?.findLast((start) => start > 0 && start <= through) ?? at + 1
      while (next < others.length && others[next]!.at < at) rows.push(others[next++]!)
      rows.push({ kind: 'message', at, message })
    }
    while (next < others.length && others[next]!.at <= through) rows.push(others[next++]!)
    return rows
  }

  #retract(id: string): void {
    const starts = this.#starts.get(id)
    if (starts && starts.at(-1)! > 0) starts.push(-1)
  }
}

/** A note as a sentence, with its details. */
export function describeNote(event: Committed): { title: string; detail: string } {
  const details = (...values: unknown[]) => values.filter((value) => typeof value === 'string' && value).join(' · ')
  if (event.type === 'THREAD_RUN_COMPLETED') {
    return { title: `Run ${event.outcome}`, detail: details(event.errorType, event.errorMessage) }
  }
  if (event.type === 'THREAD_HISTORY_COMPACTION_CHECKPOINT') {
    return { title: `Compacted ${count(event.compactedCount, 'message')}`, detail: details(event.summary) }
  }
  if (event.type === 'MESSAGES_RETRACTED') {
    return { title: `Retracted ${count(event.messageIds.length, 'message')}`, detail: '' }
  }
  const verdict = typeof event.approved === 'boolean' && (event.approved ? 'approved' : 'denied')
  const { name, agentName, functionName, description, question, answer, summary, reason, errorMessage } = event
  return {
    title: event.type[0] + event.type.slice(1).toLowerCase().replaceAll('_', ' '),
    detail: details(
      verdict,
      name,
      agentName,
      functionName,
      description,
      question,
      answer,
      summary,
      reason,
      errorMessage,
    ),
  }
}

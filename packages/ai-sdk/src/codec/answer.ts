import type { RunOutcome } from '@journal/agent'
import type { AnyEvent } from '@journal/core'
import { type Chunk, deltaField, FOR_DISPLAY, targetOf } from './chunk.js'
import { chunksOfEvent } from './chunk-events.js'
import { OpenParts } from './open-parts.js'

/** Why an answer is not whole, in its `metadata.cutOff`, which is `null` once it is carried on. Its unfinished tool calls show an error. */
export type CutOff = 'stopped' | 'interrupted' | 'failed'

/** The chunks that build one assistant message, over all of the runs that wrote it, with deltas merged. */
export class Answer {
  readonly id: string
  readonly chunks: Chunk[] = []
  /** The deltas at the end of `chunks`, which later ones may join. */
  readonly #tail = new Map<string, Chunk>()
  #versions: Map<Chunk, number> | undefined
  readonly #callIds = new Set<string>()
  #isMarked = false
  #sealed = 0

  constructor(id: string) {
    this.id = id
  }

  /** From the steps of a message's trace. */
  static of(id: string, steps: readonly AnyEvent[]): Answer {
    const answer = new Answer(id)
    for (const step of steps) {
      if (step.type === 'THREAD_RUN_COMPLETED') answer.endRun(step.outcome)
      else for (const chunk of chunksOfEvent(step)) answer.#add(chunk)
      if (step.versions) answer.#versions = (answer.#versions ?? new Map()).set(answer.chunks.at(-1), step.versions)
    }
    return answer
  }

  /** How many chunks this one stands for, as the newest version of something, or as a count of transient data. */
  versionsIn(chunk: Chunk): number {
    return this.#versions?.get(chunk) ?? 1
  }

  /** Ignores the events of other messages. */
  take(event: AnyEvent): void {
    const isOwn = event.messageId === undefined ? this.#callIds.has(event.callId) : event.messageId === this.id
    if (isOwn) for (const chunk of chunksOfEvent(event)) this.#add(chunk)
  }

  /** Ends the parts that a run left open, so that none looks busy, and marks the message as cut off. */
  endRun(outcome: RunOutcome): void {
    if (outcome === 'succeeded' || this.chunks.length === 0) return
    const { textEndings, callEndings, stepHasCalls } = new OpenParts(this.chunks)
    for (const ending of textEndings) this.#add(ending)
    for (const ending of callEndings) this.#add({ ...ending, [FOR_DISPLAY]: true })
    // A client on version 6 would send this step's results on by itself, and undo the stop. An empty step keeps it from
    // that, and the mark makes it take note of the step.
    if (outcome === 'cancelled' && stepHasCalls) this.#add({ type: 'start-step' })
    this.#mark(outcome === 'cancelled' ? 'stopped' : outcome)
  }

  /** The chunks that have come since the last call. They will not grow any more. */
  seal(): Chunk[] {
    this.#endTail()
    const from = this.#sealed
    this.#sealed = this.chunks.length
    return this.chunks.slice(from)
  }

  #add(chunk: Chunk): void {
    const field = deltaField(chunk)
    if (field) {
      const target = targetOf(chunk)
      const joined = this.#tail.get(target)
      if (joined) joined[field] += chunk[field]
      else this.#tail.set(target, chunk)
      if (joined) return
    } else {
      this.#endTail()
      if (chunk.toolCallId !== undefined) this.#callIds.add(chunk.toolCallId)
      if (chunk.messageMetadata?.cutOff !== undefined) this.#isMarked = chunk.messageMetadata.cutOff !== null
    }
    this.chunks.push(chunk)
    if (this.#isMarked && chunk.type === 'start') this.#mark(null)
  }

  #mark(cutOff: CutOff | null): void {
    this.#add({ type: 'message-metadata', messageMetadata: { cutOff }, [FOR_DISPLAY]: true })
  }

  /** Clearing a map allocates, even an empty one. */
  #endTail(): void {
    if (this.#tail.size > 0) this.#tail.clear()
  }
}

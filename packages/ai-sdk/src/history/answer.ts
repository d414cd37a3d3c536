import type { RunOutcome } from '@journal/agent'
import type { AnyEvent } from '@journal/core'
import { type Chunk, deltaField } from './chunk.js'
import { chunksOfEvent } from './chunk-events.js'

/** The chunks that build one assistant message, over all of the runs that wrote it, with deltas merged. */
export class Answer {
  readonly id: string
  readonly chunks: Chunk[] = []
  /** The deltas at the end of `chunks`, which later ones may join. */
  readonly #tail = new Map<string, Chunk>()
  readonly #callIds = new Set<string>()
  /** The chunk that would end each open text or reasoning part. */
  readonly #endings = new Map<string, Chunk>()
  #stepHasCalls = false

  constructor(id: string) {
    this.id = id
  }

  copy(): Answer {
    const copy = new Answer(this.id)
    for (const chunk of this.chunks) copy.#add({ ...chunk })
    return copy
  }

  /** Ignores the events of other messages. */
  take(event: AnyEvent): void {
    const isOwn = event.messageId === undefined ? this.#callIds.has(event.callId) : event.messageId === this.id
    if (isOwn) for (const chunk of chunksOfEvent(event)) this.#add(chunk)
  }

  /** Ends the parts that a run left open, so that none looks as if it were still being written. */
  endRun(outcome: RunOutcome): void {
    if (outcome === 'succeeded') return
    for (const ending of this.#endings.values()) this.#add(ending)
    if (outcome !== 'cancelled' || !this.#stepHasCalls) return
    // A client on version 6 would send this step's results on by itself, and undo the stop. An empty step keeps it from
    // that, and the start makes it take note of the step.
    this.#add({ type: 'start-step' })
    this.#add({ type: 'start', messageId: this.id })
  }

  /** The chunks from `index` on. They will not grow any more. */
  sealedFrom(index: number): Chunk[] {
    this.#tail.clear()
    return this.chunks.slice(index)
  }

  /** What this answer has beyond an earlier state of itself, however the deltas of either were merged. */
  beyond(earlier: Answer): Chunk[] {
    const known = new Map<string, number>()
    for (const chunk of earlier.chunks) known.set(targetOf(chunk), (known.get(targetOf(chunk)) ?? 0) + sizeOf(chunk))
    return this.sealedFrom(0).flatMap((chunk) => {
      const skipped = known.get(targetOf(chunk)) ?? 0
      known.set(targetOf(chunk), Math.max(0, skipped - sizeOf(chunk)))
      if (skipped >= sizeOf(chunk)) return []
      const field = deltaField(chunk)
      return field ? { ...chunk, [field]: chunk[field].slice(skipped) } : chunk
    })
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
      this.#tail.clear()
      this.#track(chunk)
    }
    this.chunks.push(chunk)
  }

  #track({ type, id, toolCallId }: Chunk): void {
    if (toolCallId !== undefined) this.#callIds.add(toolCallId)
    if (toolCallId !== undefined || type === 'start-step') this.#stepHasCalls = type !== 'start-step'
    if (type === 'text-start' || type === 'reasoning-start') {
      const ending = type.replace('start', 'end')
      this.#endings.set(`${ending} ${id}`, { type: ending, id })
    } else if (type === 'text-end' || type === 'reasoning-end') this.#endings.delete(`${type} ${id}`)
    // After these the SDK forgets its open parts, and would refuse their ends.
    else if (type === 'finish-step' || type === 'reset-step') this.#endings.clear()
  }
}

function targetOf(chunk: Chunk): string {
  return deltaField(chunk) ? `${chunk.type} ${chunk.id ?? chunk.toolCallId}` : ''
}

function sizeOf(chunk: Chunk): number {
  const field = deltaField(chunk)
  return field ? chunk[field].length : 1
}

import { type Chunk, deltaField } from './chunk.js'
import { IS_VERSION_7 } from './sdk-version.js'

export const CUT_OFF = 'The answer ended before this tool gave a result.'

/** The parts of an answer that look busy to a user. A call that waits for the user's decision is not one. */
export class OpenParts {
  /** The chunk that would end each text or reasoning part. */
  readonly #texts = new Map<string, Chunk>()
  /** The step that each call began in. */
  readonly #calls = new Map<string, number>()
  readonly #asked = new Map<string, [callId: string, step: number]>()
  #step = 0
  /** Whether the last step has a tool call, open or not. */
  stepHasCalls = false

  constructor(chunks: readonly Chunk[]) {
    for (const chunk of chunks) if (!deltaField(chunk)) this.#take(chunk)
  }

  get textEndings(): Chunk[] {
    return [...this.#texts.values()]
  }

  get callEndings(): Chunk[] {
    return Array.from(this.#calls.keys(), (toolCallId) => ({
      type: 'tool-output-error',
      toolCallId,
      errorText: CUT_OFF,
    }))
  }

  #take({ type, id, toolCallId, approvalId, preliminary }: Chunk): void {
    if (toolCallId !== undefined || type === 'start-step') this.stepHasCalls = type !== 'start-step'
    switch (type) {
      case 'text-start':
      case 'reasoning-start': {
        const ending = type.replace('start', 'end')
        return void this.#texts.set(`${ending} ${id}`, { type: ending, id })
      }
      case 'text-end':
      case 'reasoning-end':
        return void this.#texts.delete(`${type} ${id}`)
      case 'start-step':
        this.#step++
        return
      case 'finish-step':
        // Version 6 forgets its open parts here, and would refuse their ends.
        return IS_VERSION_7 ? undefined : this.#texts.clear()
      case 'reset-step':
        for (const [callId, step] of this.#calls) if (step === this.#step) this.#calls.delete(callId)
        return this.#texts.clear()
      case 'tool-input-start':
      case 'tool-input-available':
        return void this.#calls.set(toolCallId, this.#step)
      case 'tool-approval-request':
        this.#asked.set(approvalId, [toolCallId, this.#step])
        return void this.#calls.delete(toolCallId)
      case 'tool-approval-response': {
        const asked = this.#asked.get(approvalId)
        if (asked) this.#calls.set(...asked)
        return
      }
      case 'tool-output-available':
      case 'tool-output-error':
      case 'tool-output-denied':
      case 'tool-input-error':
        if (!preliminary) this.#calls.delete(toolCallId)
    }
  }
}

import type { AnyEvent, Committed, Damage, JsonObject } from '@journal/core'
import { withoutServerOnly } from '@journal/core/layer'
import { endNote } from '../readings/agent.js'
import { isHidden, threadReading, timeOf } from '../readings/reading.js'
import type { Step } from '../readings/step.js'
import { ChangeFold } from './changes.js'
import { Messages, type TranscriptOptions } from './messages.js'
import type { Row } from './row.js'
import { RowList, type Slot } from './row-list.js'

export interface Run {
  readonly id: string
  readonly from: number
  to?: number
  outcome?: string
}

/** Neighbouring positions that share one row. */
interface Stretch extends Slot {
  readonly kind: 'hidden' | 'damage'
  last: number
}

/** Turns the events of any thread into rows. It takes them in order, from any position of one generation. */
export class Transcript {
  readonly runs: Run[] = []
  readonly compactions: number[] = []
  readonly #stepsOf = threadReading()
  readonly #list = new RowList()
  readonly #headers: Committed[] = []
  readonly #options: TranscriptOptions
  readonly #messages: Messages
  #stretch: Stretch | undefined
  #end = 0

  constructor(options: TranscriptOptions = {}) {
    this.#options = options
    this.#messages = new Messages(this.#list, options)
  }

  /** Where a user speaks. */
  get prompts(): readonly number[] {
    return this.#messages.prompts
  }

  add(stored: Committed): void {
    const event = this.#options.serverOnly ? stored : withoutServerOnly(stored)
    const at = (this.#end = event.threadSequenceNumber)
    if (!this.#options.serverOnly && isHidden(event)) {
      return this.#extend('hidden', at, at, (last) => ({ kind: 'hidden', key: String(at), at, last }))
    }
    const steps = this.#stepsOf(event)
    if (!steps || (steps.length === 0 && this.#options.bookkeeping)) {
      return this.#addRow({ kind: 'event', key: `event ${event.eventId}`, at, time: timeOf(event), event })
    }
    for (let index = 0; index < steps.length; index++) this.#take(steps[index]!, event, index)
  }

  addDamage({ generation, first: at, last }: Damage): void {
    this.#end = last
    const key = String(at)
    this.#extend('damage', at, last, (last) => ({ kind: 'damage', key, at, damage: { generation, first: at, last } }))
  }

  /** The newest rows are one array that changes in place. Earlier ones need `keepsPast`. */
  rows(through = Infinity): readonly Row[] {
    return through >= this.#end ? this.#list.latest() : this.#list.through(through)
  }

  /** Gives and forgets the rows that cannot change, so that a thread without messages needs no memory. */
  takeFinalRows(): Row[] {
    return this.#list.takeFinal()
  }

  metadata(through = Infinity): JsonObject {
    const fold = new ChangeFold()
    for (const header of this.#headers) if (header.threadSequenceNumber <= through) fold.apply(header)
    return fold.conversation.metadata as JsonObject
  }

  #take(step: Step, event: Committed, index: number): void {
    const at = event.threadSequenceNumber
    switch (step.kind) {
      case 'agent':
        return this.#addAgentEvent(step.event === event ? event : placed(step.event, event))
      case 'message': {
        const id = step.id ?? `${event.eventId}.${index}`
        if (!step.ifNew || !this.#messages.has(id)) this.#messages.addWhole(at, timeOf(event), id, step)
        return
      }
      case 'result': {
        const { callId, output: result, isError, ifNew = false } = step
        return this.#messages.addResult(placed({ type: 'TOOL_CALL_RESULT', callId, result, isError }, event), ifNew)
      }
      case 'note':
        if (step.tone === 'compaction') this.compactions.push(at)
        return this.#addRow({ ...step, key: `note ${event.eventId}.${index}`, at, time: timeOf(event), event })
      case 'unanswer':
        return this.#messages.unanswer(at, step.callId)
      case 'undo':
        return this.#messages.undo(event, at - step.span)
      case 'end': {
        const run = this.runs.at(-1)
        if (run?.outcome) return
        if (run)
          this.#addAgentEvent(placed({ type: 'THREAD_RUN_COMPLETED', runId: run.id, outcome: step.outcome }, event))
        const note = endNote(step.outcome, step.detail)
        if (note) this.#take(note, event, index)
      }
    }
  }

  #addAgentEvent(event: Committed): void {
    const { type, runId, outcome, threadSequenceNumber: at } = event
    if (type === 'THREAD_CREATED' || type === 'THREAD_UPDATED') return void this.#headers.push(event)
    this.#messages.addEvent(event)
    if (type === 'THREAD_RUN_STARTED') this.runs.push({ id: runId, from: at })
    const run = type === 'THREAD_RUN_COMPLETED' && this.runs.at(-1)
    if (run && run.id === runId && !run.outcome) Object.assign(run, { to: at, outcome })
  }

  #addRow(row: Row): void {
    this.#list.add({ at: row.at, position: 0, rowAt: () => row }, { isFinal: true })
  }

  #extend(kind: Stretch['kind'], at: number, last: number, rowUpTo: (last: number) => Row): void {
    if (this.#stretch?.kind === kind && this.#stretch.last === at - 1) {
      this.#stretch.last = last
      return this.#list.touch(this.#stretch)
    }
    let shown = { last, row: rowUpTo(last) }
    const rowAt = (through: number) => {
      const last = Math.min(stretch.last, through)
      if (last !== shown.last) shown = { last, row: rowUpTo(last) }
      return shown.row
    }
    const stretch: Stretch = (this.#stretch = { kind, at, last, position: 0, rowAt })
    this.#list.add(stretch, { isFinal: true })
  }
}

/** An agent event that stands in the place of a stored one. */
function placed(event: AnyEvent, stored: Committed): Committed {
  return { ...event, threadSequenceNumber: stored.threadSequenceNumber, committedAt: timeOf(stored) } as Committed
}

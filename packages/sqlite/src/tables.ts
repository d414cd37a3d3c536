import { LimitExceededError, StoreUnavailableError } from '@journal/core'
import {
  type AppendRequest,
  countEvents,
  type Frame,
  type Head,
  type HeadRequest,
  type Page,
  type ReadRequest,
  type StageRequest,
  type SwapRequest,
  satisfies,
  stateAfter,
} from '@journal/core/store'
import { Changes } from './changes.js'
import type { Connection } from './connection.js'
import { Garbage } from './garbage.js'
import { Ids } from './ids.js'
import { Logs, NO_LOG } from './logs.js'
import { MAX_SEQUENCE } from './schema.js'
import { Stages } from './stages.js'
import { Threads } from './threads.js'

/** What each store call does inside its transaction. A write that returns an error has changed nothing. */
export class Tables {
  readonly threads: Threads
  readonly garbage: Garbage
  readonly stages: Stages
  readonly changes: Changes
  readonly #logs: Logs
  readonly #ids: Ids

  constructor(connection: Connection, prefix: string) {
    this.threads = new Threads(connection, prefix)
    this.garbage = new Garbage(connection, prefix)
    this.stages = new Stages(connection, prefix, this.garbage)
    this.changes = new Changes(connection, prefix)
    this.#logs = new Logs(connection, prefix)
    this.#ids = new Ids(connection, prefix)
  }

  append(request: AppendRequest): number | undefined | Error {
    const { key, condition, frames } = request
    const thread = this.threads.find(key)
    if (!satisfies(thread.state, condition)) return undefined
    const state = stateAfter(thread.state, request)
    if (state.sequence > MAX_SEQUENCE) return tooLong()
    const log = thread.log === NO_LOG && frames.length > 0 ? this.#logs.create() : thread.log
    if (!this.#add(log, thread.state.sequence, frames)) return undefined
    this.changes.note(this.threads.save(key, thread, log, state))
    return state.sequence
  }

  head({ key, ids }: HeadRequest): Head {
    const { log, state } = this.threads.find(key)
    return { state, found: this.#ids.find(log, ids) }
  }

  read({ key, after, through, maxBytes }: ReadRequest): Page {
    const { log, state } = this.threads.find(key)
    if (after >= state.sequence) return { state, frames: [] }
    return { state, frames: this.#logs.read(log, { after, through: Math.min(through, state.sequence), maxBytes }) }
  }

  stage(request: StageRequest): undefined | Error {
    const { key, stage, generation, after, frames } = request
    const { state } = this.threads.find(key)
    const staged = this.stages.find(key, stage)
    const isOvertaken = state.revision > 0 && state.generation >= generation
    if (isOvertaken || after !== (staged?.length ?? 0)) return undefined
    const length = after + countEvents(frames)
    if (length > MAX_SEQUENCE) return tooLong()
    const log = staged?.log ?? this.#logs.create()
    if (this.#add(log, after, frames)) this.stages.save(request, { log, length })
    return undefined
  }

  swap({ key, condition, state, stage }: SwapRequest): boolean | Error {
    const thread = this.threads.find(key)
    if (!satisfies(thread.state, condition)) return false
    const { log, length } = (stage && this.stages.find(key, stage)) || { log: NO_LOG, length: 0 }
    if (length !== state.sequence) return new StoreUnavailableError('The staged events are gone. Replace again.')
    this.changes.note(this.threads.save(key, thread, log, state))
    this.stages.settle(key, state.generation, log)
    this.garbage.remove(thread.log)
    return true
  }

  /** Returns false, with nothing changed, if one of the frames' ids is taken. */
  #add(log: number, after: number, frames: readonly Frame[]): boolean {
    if (!this.#ids.claim(log, after, frames)) return false
    this.#logs.add(log, after, frames)
    return true
  }
}

function tooLong(): LimitExceededError {
  return new LimitExceededError(
    `A thread in this store holds at most ${MAX_SEQUENCE} events. Replace its journal, or start another thread.`,
  )
}

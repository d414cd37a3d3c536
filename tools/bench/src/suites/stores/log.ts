// What the workloads ask of us and of each rival.
import type { Place } from '../../harness/backend.js'

export type Event = { type: string; n: number; eventId?: string }
export type Each = (events: readonly Event[]) => void

/** A position is whatever `head` gives. */
export interface Log<Position = any> {
  /** Resolves once the events are durable. */
  append(events: Event[]): Promise<unknown>
  read(each: Each, after?: Position): Promise<unknown>
  head?(): Promise<Position>
  /** Reads from the start until aborted. */
  observe?(each: Each, signal: AbortSignal): Promise<unknown>
  /** Does now what the log would do in the background, during another's turn. */
  settle?(): Promise<unknown>
  /** Called when writing is over. */
  seal?(): Promise<unknown>
  /** Called once the observers are aborted. */
  release?(): Promise<unknown>
  /** Frees a thread that is held in memory. */
  forget?(): Promise<unknown>
}

export interface Instance {
  thread(name: string, isNew?: boolean): Log | Promise<Log>
  close(): unknown
  /** Whether appends that overlap stay in order. */
  pipelines?: boolean
  /** Whether it should get new threads for each turn. */
  slowsWithLength?: boolean
}

export interface Driver {
  /** Makes the schema. */
  prepare?(place: Place): Promise<unknown>
  open(place: Place, observers: number): Promise<Instance>
}

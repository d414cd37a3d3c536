// What the page asks for and is told. The server reads and holds a thread; the page has only the part near the reader.
import type { Cursor } from '@journal/core'

export interface ThreadName {
  namespaces: string[]
  sessionId: string
  threadId: string
}

export interface ListedThread extends ThreadName {
  title: string | undefined
  events: number
  activeAt: number
}

export interface ListedSession extends Omit<ThreadName, 'threadId'> {
  title: string | undefined
}

export interface SessionList {
  store: string
  showsServerOnly: boolean
  /** Each session and then its threads, the latest first. */
  entries: (ListedSession | ListedThread)[]
  /** How many match, also past the end of `entries`. */
  sessions: number
  threads: number
  /** True until the store has been listed once. */
  isListing: boolean
  problem: string | undefined
}

/** A list of sessions is never longer. The rest is found by searching. */
export const MOST_ENTRIES = 5000

export interface Item<Value> {
  key: string
  at: number
  digest: string
  /** Left out if the request named the digest under `have`. */
  value?: Value
}

/** The part of a list around the reader's place. */
export interface Slice<Value> {
  items: Item<Value>[]
  /** The index of the item at the place that was asked for. Absent for the end. */
  top: number | undefined
  hasLater: boolean
  /** The length of the whole list. */
  length: number
}

/** An event as a line of the list. Without a `type` it cannot be read. */
export type EventLine = { type: string; time: number; fields: string } | { type?: undefined }

export interface Mark {
  from: number
  to: number
  /** A run's outcome, or `'running'`, `'prompt'`, `'damage'` or `'compaction'`. */
  kind: string
}

export interface Timeline {
  marks: Mark[]
  runs: number
  compactions: number
}

export interface SelectedEvent {
  place: string
  at: number
  time: number
  json: string
  /** Whether something that is `serverOnly` was taken out. */
  isPartial: boolean
}

export type Status = 'reading' | 'live' | 'offline' | 'failed' | 'missing'

export interface ThreadView<Value = unknown> {
  status: Status
  title: string | undefined
  sessionTitle: string | undefined
  notices: string[]
  head: Cursor
  /** The sequence number whose state is shown, and its event and run. */
  at: number
  moment: EventLine | undefined
  run: string | undefined
  /** How far the thread has been read from its start, and how many of those events had something `serverOnly`. */
  read: number
  serverOnlyEvents: number
  timeline: Timeline
  /** Absent until the reading gets there. */
  slice: Slice<Value> | undefined
  isSearching: boolean
  selected: SelectedEvent | undefined
}

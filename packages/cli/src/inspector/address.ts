// A place in the inspector as a query. The page keeps it in its address, and sends the same to the server.
import type { Cursor } from '@journal/core'
import type { ThreadName } from './protocol.js'

export type Tab = 'transcript' | 'events'

/** Each field but the tab is `''` while it is not set. */
export interface Address extends ThreadName {
  tab: Tab
  /** The cursor whose state is shown. */
  at: string
  filter: string
  /** The place of the selected event. */
  event: string
  /** The place at the top of each tab. Without one the tab follows its end. */
  transcript: string
  events: string
}

export interface Place extends Cursor {
  /** How many pixels of the row are above the top. */
  offset: number
  /** A row's key or an event's id, which finds it again after a compaction has renumbered the thread. */
  key: string | undefined
}

const FIELDS = ['at', 'filter', 'event', 'transcript', 'events'] as const

export function parseAddress(query: string): Address {
  const pairs = new URLSearchParams(query)
  const [at, filter, event, transcript, events] = FIELDS.map((field) => pairs.get(field) ?? '')
  return {
    namespaces: pairs.getAll('namespace'),
    sessionId: pairs.get('session') ?? '',
    threadId: pairs.get('thread') ?? '',
    tab: pairs.get('tab') === 'events' ? 'events' : 'transcript',
    ...({ at, filter, event, transcript, events } as Pick<Address, (typeof FIELDS)[number]>),
  }
}

export function formatName({ namespaces, sessionId, threadId }: ThreadName): string {
  return queryOf([...namespaces.map((name) => ['namespace', name]), ['session', sessionId], ['thread', threadId]])
}

export function formatAddress(address: Address): string {
  const rest = [['tab', address.tab === 'events' ? 'events' : ''], ...FIELDS.map((field) => [field, address[field]])]
  return [formatName(address), queryOf(rest)].filter(Boolean).join('&')
}

function queryOf(pairs: string[][]): string {
  const query = new URLSearchParams(pairs.filter(([, value]) => value !== '') as [string, string][])
  return String(query).replace(/%3A|%40|%2C/g, decodeURIComponent)
}

/** A place is a cursor such as `1:42`, which may go on as `1:42,80@key`. */
export function parsePlace(text: string): Place | undefined {
  const [, generation, at, offset = 0, key] = /^(\d{1,15}):(\d{1,15})(?:,(-?\d{1,9}))?(?:@(.+))?$/s.exec(text) ?? []
  if (generation === undefined) return undefined
  return { generation: Number(generation), sequenceNumber: Number(at), offset: Number(offset), key }
}

export function formatPlace(generation: number, at: number, key?: string, offset = 0): string {
  return `${generation}:${at}${offset === 0 ? '' : `,${offset}`}${key === undefined ? '' : `@${key}`}`
}

import type { Journal } from '@journal/core'
import { type ChangedRecords, recordsChangedSince } from '@journal/core/layer'
import { explain } from '../failure.js'
import { viewOf } from '../keys.js'
import { patternOf } from './pattern.js'
import type { ListedSession, ListedThread, SessionList } from './protocol.js'
import { titleOf } from './thread-view.js'

const REFRESH_MS = 700
/** The store is listed for at most a tenth of the time. */
const RESTS_A_LISTING = 9
const FIRST_SESSIONS = 30

type Listed = Pick<
  ChangedRecords['records'][number],
  'namespaces' | 'sessionId' | 'threadId' | 'head' | 'live' | 'metadata' | 'activeAt'
>

interface Entry extends ListedThread {
  /** The number of the last listing that had it. */
  listing: number
}

interface Session {
  readonly heading: ListedSession
  readonly threads: ListedThread[]
}

/** The sessions of a namespace and of those inside it. It asks the store only while a page asks it. */
export class Catalog {
  readonly #journal: Journal
  readonly #namespaces: readonly string[]
  readonly #signal: AbortSignal
  /** Every live thread, and under the thread id `''` each session's metadata. */
  readonly #entries = new Map<string, Entry>()
  #sessions: Session[] | undefined
  #listings = 0
  #token: string | undefined
  #listingDueAt = 0
  #refreshDueAt = 0
  #refreshing = Promise.resolve()
  #isListing = true
  #problem: string | undefined

  constructor(journal: Journal, namespaces: readonly string[], signal: AbortSignal) {
    this.#journal = journal
    this.#namespaces = namespaces
    this.#signal = signal
  }

  /** Never rejects. */
  refresh(): Promise<void> {
    if (performance.now() < this.#refreshDueAt) return this.#refreshing
    this.#refreshDueAt = Infinity
    return (this.#refreshing = this.#read()
      .catch((error) => `Cannot list the sessions: ${explain(error).message}`)
      .then((problem) => {
        this.#problem = problem ?? undefined
        this.#refreshDueAt = performance.now() + REFRESH_MS
      }))
  }

  list(find: string, limit: number): Omit<SessionList, 'store' | 'showsServerOnly'> {
    const pattern = patternOf(find)
    const isMatch = (...texts: (string | undefined)[]) => !pattern || pattern.test(texts.join(' '))
    this.#sessions ??= sessionsOf(this.#entries.values())
    const list = { entries: [] as SessionList['entries'], sessions: 0, threads: 0 }
    for (const { heading, threads: all } of this.#sessions) {
      const isWhole = isMatch(heading.title, ...heading.namespaces, heading.sessionId)
      const threads = isWhole ? all : all.filter(({ title, threadId }) => isMatch(title, threadId))
      if (!isWhole && threads.length === 0) continue
      list.sessions++
      list.threads += threads.length
      const room = limit - list.entries.length
      if (room > 0) list.entries.push(heading, ...threads.slice(0, room))
    }
    return { ...list, isListing: this.#isListing, problem: this.#problem }
  }

  /** The store's feed has new events at once. Only a listing finds a session's new title. */
  async #read(): Promise<void> {
    const startedAt = performance.now()
    const token = startedAt < this.#listingDueAt ? this.#token : undefined
    if (token === undefined && startedAt < this.#listingDueAt) return
    let hasListed = false
    for await (const page of recordsChangedSince(this.#journal, this.#namespaces, token, this.#signal)) {
      const startsListing = page.isListing && !hasListed
      if (startsListing) this.#listings++
      hasListed ||= page.isListing
      for (const record of page.records) if (record.derivedName === undefined) this.#put(record)
      if (startsListing && this.#isListing && page.hasFeed) await this.#readRecent()
      if (page.token !== undefined) this.#token = page.token ?? undefined
    }
    if (!hasListed) return
    for (const [id, { listing }] of this.#entries) if (listing < this.#listings) this.#remove(id)
    this.#isListing = false
    this.#listingDueAt = performance.now() + RESTS_A_LISTING * (performance.now() - startedAt)
  }

  /** A store with a feed also has an index by time, which gives the top of the list long before a large listing ends. */
  async #readRecent(): Promise<void> {
    const [namespaces, signal] = [this.#namespaces, this.#signal]
    const journal = viewOf(this.#journal, namespaces)
    const { items } = await journal.sessions({ order: 'recent', signal }).page({ limit: FIRST_SESSIONS })
    const readings = items.map(async ({ sessionId, metadata, activeAt = 0, createdAt }) => {
      const threads = (await journal.threads({ sessionId, order: 'recent', signal }).page({ limit: 10 })).items
      const own = { threadId: '', head: { generation: 1, sequenceNumber: 0 }, metadata, updatedAt: createdAt }
      for (const thread of [own, ...threads]) {
        if (this.#entries.has(idOf({ ...thread, namespaces, sessionId }))) continue
        this.#put({ ...thread, namespaces, sessionId, live: true, activeAt: Math.min(activeAt, thread.updatedAt) })
      }
    })
    await Promise.all(readings)
  }

  #put(record: Listed): void {
    const { namespaces, sessionId, threadId, head, live, metadata = {}, activeAt } = record
    const id = idOf(record)
    if (!live || (threadId === '' && Object.keys(metadata).length === 0)) return this.#remove(id)
    const [known, title, events] = [this.#entries.get(id), titleOf(metadata), head.sequenceNumber]
    const listing = this.#listings
    if (known && known.title === title && known.events === events && known.activeAt === activeAt) {
      known.listing = listing
      return
    }
    this.#entries.set(id, { namespaces: [...namespaces], sessionId, threadId, title, events, activeAt, listing })
    this.#sessions = undefined
  }

  #remove(id: string): void {
    if (this.#entries.delete(id)) this.#sessions = undefined
  }
}

function idOf({ namespaces, sessionId, threadId }: Pick<Listed, 'namespaces' | 'sessionId' | 'threadId'>): string {
  return [...namespaces, sessionId, threadId].join('\0')
}

/** A session stands where its latest thread does, or without any where it was created. */
function sessionsOf(entries: Iterable<Entry>): Session[] {
  const sessions = new Map<string, Session & { createdAt: number }>()
  for (const { listing, ...entry } of entries) {
    const { namespaces, sessionId, threadId, title, activeAt } = entry
    const id = idOf({ namespaces, sessionId, threadId: '' })
    const heading: ListedSession = { namespaces, sessionId, title: undefined }
    const session = sessions.get(id) ?? sessions.set(id, { heading, threads: [], createdAt: activeAt }).get(id)!
    if (threadId === '') session.heading.title = title
    else session.threads.push(entry)
  }
  for (const { threads } of sessions.values()) threads.sort((one, other) => other.activeAt - one.activeAt)
  const timeOf = ({ threads, createdAt }: Session & { createdAt: number }) => threads[0]?.activeAt ?? createdAt
  return [...sessions.values()].sort((one, other) => timeOf(other) - timeOf(one))
}

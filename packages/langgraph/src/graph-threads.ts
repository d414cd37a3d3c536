import { createHash } from 'node:crypto'
import { InvalidArgumentError, type Journal, type Thread } from '@journal/core'
import { isId } from '@journal/core/layer'
import { LRUCache } from 'lru-cache'
import type { EventCache } from './event-cache.js'
import { GraphThread } from './graph-thread.js'
import { langgraphEvents } from './stored/events.js'

const THREAD_ID = 'langgraph'
const HASHED = 'sha256:'
// What an open thread takes, and each event in its catalog.
const THREAD_BYTES = 4096
const ENTRY_BYTES = 300

/** The session of a `thread_id` has the same id, unless the journal cannot take that. */
export function sessionIdOf(threadId: unknown): string {
  if (!['string', 'number', 'bigint'].includes(typeof threadId) || threadId === '') {
    throw new InvalidArgumentError('A checkpoint needs a thread_id, as in { configurable: { thread_id: "chat-1" } }.')
  }
  const id = String(threadId)
  if (isId(id) && !id.startsWith(HASHED)) return id
  return HASHED + createHash('sha256').update(id, 'utf16le').digest('hex')
}

/** A saver's threads. It keeps the catalogs of those used last, up to `maxBytes`. */
export class GraphThreads {
  readonly #journal: Journal<any>
  readonly #events: EventCache
  readonly #recent: LRUCache<string, GraphThread>
  /** These are not dropped, so that a thread's calls keep their order. */
  readonly #busy = new Map<string, { thread: GraphThread; calls: number }>()

  constructor(journal: Journal<any>, maxBytes: number, events: EventCache) {
    this.#journal = journal
    this.#events = events
    this.#recent = new LRUCache({
      maxSize: maxBytes,
      // A catalog that is too large stays by itself, or else each call would load it again.
      sizeCalculation: ({ eventCount }) => Math.min(maxBytes, THREAD_BYTES + ENTRY_BYTES * eventCount),
    })
  }

  async use<T>(sessionId: string, work: (thread: GraphThread) => Promise<T>): Promise<T> {
    const busy = this.#busy.get(sessionId) ?? { thread: this.#recent.get(sessionId) ?? this.#open(sessionId), calls: 0 }
    this.#busy.set(sessionId, busy)
    busy.calls++
    try {
      return await work(busy.thread)
    } finally {
      if (--busy.calls === 0) this.#busy.delete(sessionId)
      // The cache measures only a value that is new to it.
      this.#recent.delete(sessionId)
      this.#recent.set(sessionId, busy.thread)
    }
  }

  async *sessionIds(): AsyncGenerator<string> {
    for await (const { sessionId, threadId } of this.#journal.threads()) if (threadId === THREAD_ID) yield sessionId
  }

  #open(sessionId: string): GraphThread {
    const thread: Thread<any> = this.#journal.thread({ sessionId, threadId: THREAD_ID })
    return new GraphThread(thread.withEvents(langgraphEvents), this.#events)
  }
}

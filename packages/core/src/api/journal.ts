/// <reference lib="esnext.disposable" preserve="true" />

import { type Warning, warningsTo } from '../async/warnings.js'
import { Engine } from '../engine/engine.js'
import { InvalidArgumentError } from '../errors.js'
import { type EventOf, type EventRegistry, Registry } from '../events/registry.js'
import {
  listSessions,
  listThreads,
  type SessionDescriptor,
  type SessionsOptions,
  type ThreadDescriptor,
  type ThreadsOptions,
} from '../listing/descriptors.js'
import type { Listing } from '../listing/listing.js'
import { listRecentSessions } from '../listing/recent-sessions.js'
import { listThreadsByTime } from '../listing/threads-by-time.js'
import { REQUIRED_CALLS } from '../store/durable-store.js'
import type { SessionStore } from '../store/session-store.js'
import { addressOf, nestedNamespace } from '../values/address.js'
import { checkInteger, checkOptions } from '../values/arguments.js'
import { checkId } from '../values/ids.js'
import { type Limits, MAX_DELAY_MS, resolveLimits } from '../values/limits.js'
import { erase } from '../write/erase.js'
import { Maintenance } from './maintenance.js'
import { Session } from './session.js'
import { Thread } from './thread.js'

export interface JournalOptions<Events extends EventRegistry = EventRegistry> {
  /** The event types, with their schemas. Without it any type is accepted. */
  events?: Events | undefined
  /** Changes the limits on an event and on an append. */
  limits?: Partial<Limits> | undefined
  /**
   * How long a call keeps trying a store that fails or does not answer. Default 30,000. A store that cannot be opened
   * fails at once.
   */
  timeoutMs?: number | undefined
  /**
   * How often observers reread a quiet thread. Default 3,000. On a store that sends no notifications it is 1,000, and a
   * busy thread is polled as often as every 25 ms. The journal's own commit to the thread takes the place of a poll.
   */
  pollIntervalMs?: number | undefined
  /** Hears of trouble that no call is waiting for, such as a publisher's lost events. Default: a process warning. */
  onWarning?: ((warning: Warning) => unknown) | undefined
}

/** What a journal or one of its views reaches. */
export interface JournalScope {
  readonly engine: Engine
  readonly namespace: string
  readonly registry: Registry
}

const OPTIONS = ['events', 'limits', 'timeoutMs', 'pollIntervalMs', 'onWarning'] as const
const SHARED_ENGINE = Symbol('the engine that a view shares')

/** The entry point, which gives access to the threads of one store. Make one for each process and keep it. */
export class Journal<Events extends EventRegistry = EventRegistry> {
  readonly #engine: Engine
  #registry: Registry
  #namespace = ''

  /**
   * Makes a journal without any I/O. The store is opened at the first call.
   * @example
   * await using patient = new Journal(memoryStore(), { timeoutMs: 60_000, onWarning: console.warn })
   */
  constructor(store: SessionStore, options: JournalOptions<Events> = {}) {
    const missing = REQUIRED_CALLS.find((method) => typeof store?.[method] !== 'function')
    if (missing) {
      throw new InvalidArgumentError(
        `The store has no ${missing} method. Pass a store, such as sqliteStore('chat.db').`,
      )
    }
    const { events, limits, timeoutMs = 30_000, pollIntervalMs, onWarning } = checkOptions(options, OPTIONS)
    if (pollIntervalMs !== undefined) checkInteger(pollIntervalMs, 'pollIntervalMs', 1, MAX_DELAY_MS)
    checkInteger(timeoutMs, 'timeoutMs', 1, MAX_DELAY_MS)
    this.#registry = Registry.of(events)
    const shared = (options as { [SHARED_ENGINE]?: Engine } | null)?.[SHARED_ENGINE]
    this.#engine =
      shared ??
      new Engine(store, { limits: resolveLimits(limits), timeoutMs, pollIntervalMs, warn: warningsTo(onWarning) })
  }

  /** @internal */
  get scope(): JournalScope {
    return { engine: this.#engine, namespace: this.#namespace, registry: this.#registry }
  }

  /**
   * Gives a handle to a thread, which need not exist yet.
   * @example
   * await journal.thread({ sessionId: 'trip', threadId: 'main' }).append([{ type: 'NOTE', text: 'Pack light' }])
   */
  thread(id: { sessionId: string; threadId: string }): Thread<EventOf<Events>> {
    const sessionId = checkId(id?.sessionId, 'sessionId')
    const threadId = checkId(id.threadId, 'threadId')
    return new Thread(
      this.#engine.context(addressOf({ namespace: this.#namespace, sessionId, threadId }), this.#registry),
    )
  }

  /**
   * Gives a handle to a session, which need not exist yet.
   * @example
   * await journal.session('s1').update({ title: 'Greetings' })
   */
  session(sessionId: string): Session {
    return new Session(this.#engine, this.#namespace, checkId(sessionId, 'sessionId'))
  }

  /**
   * Lists the live threads, in an order of the store's choosing unless you ask for one.
   * @throws `INVALID_ARGUMENT` if there is an `order` and no `sessionId`.
   * @example
   * for await (const { threadId, head } of journal.threads({ sessionId: 's1' })) console.log(threadId, head)
   */
  threads(options: ThreadsOptions = {}): Listing<ThreadDescriptor> {
    const { sessionId, order, signal } = checkOptions(options, ['sessionId', 'order', 'signal'])
    if (sessionId !== undefined) checkId(sessionId, 'sessionId')
    if (order === undefined) return listThreads(this.#engine.backend, this.#namespace, { sessionId, signal })
    if ((order !== 'newest' && order !== 'recent') || sessionId === undefined) {
      throw new InvalidArgumentError("order must be 'newest' or 'recent', and needs a sessionId.")
    }
    return listThreadsByTime(this.#engine.backend, this.#namespace, { sessionId, order, signal })
  }

  /**
   * Lists the sessions, in an order of the store's choosing unless you ask for one. With a namespace for each user, the
   * order `'recent'` gives that user's sidebar.
   *
   * On memory, SQLite, Postgres and Redis, the cost of a page in that order does not depend on the number of sessions.
   * On other stores the first page lists everything, and the process keeps that order for five minutes to serve later
   * pages.
   * @example
   * const { items } = await journal.sessions({ order: 'recent' }).page({ limit: 20 })
   * console.log(items.map(({ sessionId, activeAt }) => [sessionId, activeAt]))
   */
  sessions(options: SessionsOptions = {}): Listing<SessionDescriptor> {
    const { prefix = '', order, signal } = checkOptions(options, ['prefix', 'order', 'signal'])
    if (prefix !== '') checkId(prefix, 'prefix')
    if (order !== undefined && order !== 'recent') throw new InvalidArgumentError("order must be 'recent'.")
    return (order ? listRecentSessions : listSessions)(this.#engine.backend, this.#namespace, { prefix, signal })
  }

  /**
   * Gives the same journal, knowing more event types. A journal that accepts any type still does.
   * @example
   * import { z } from 'zod'
   * const rated = journal.withEvents({ RATING: z.object({ stars: z.number() }) })
   * await rated.thread({ sessionId: 's1', threadId: 'main' }).append([{ type: 'RATING', stars: 5 }])
   */
  withEvents<More extends EventRegistry>(more: More): Journal<Omit<Events, keyof More> & More> {
    return this.#view(this.#registry.with(more), this.#namespace)
  }

  /**
   * Gives a journal whose sessions and threads are apart from all others, such as one tenant's. Namespaces nest.
   * @throws `LIMIT_EXCEEDED` if the nested names take over 1,024 bytes.
   * @example
   * console.log(await journal.namespace('acme').namespace('ann').sessions().toArray()) // []
   */
  namespace(name: string): Journal<Events> {
    return this.#view(this.#registry, nestedNamespace(this.#namespace, name))
  }

  /**
   * Deletes everything in this namespace and in those inside it. If it fails half way, run it again.
   * @throws `INVALID_ARGUMENT` if this journal is not a namespace.
   * @throws `ERASE_INCOMPLETE` while a workflow's material is left in its object store.
   * @example
   * await journal.namespace('ann').erase()
   */
  async erase(options?: { signal?: AbortSignal | undefined }): Promise<void> {
    const { signal } = checkOptions(options, ['signal'])
    if (this.#namespace === '')
      throw new InvalidArgumentError('erase is for a namespace. Call journal.namespace(name).erase().')
    await erase(this.#engine, this.#namespace, signal)
  }

  /**
   * Gives access to the whole store, in every namespace.
   * @throws `INVALID_ARGUMENT` on a namespace.
   * @example
   * console.log(await journal.maintenance().list().toArray())
   */
  maintenance(): Maintenance {
    if (this.#namespace === '') return new Maintenance(this.#engine)
    throw new InvalidArgumentError('Maintenance covers the whole store. Call it on the journal, not on a namespace.')
  }

  /**
   * Connects and verifies the store now, instead of on first use.
   * @throws `UNSAFE_STORE` if the store could lose an acknowledged event.
   * @example
   * await journal.ready()
   */
  ready(): Promise<void> {
    return this.#engine.backend.open()
  }

  /**
   * Settles pending writes, ends observers and finishes the packing that is due, for this journal and all its
   * namespaces. The store closes with the last journal that was given it. `await using` calls this too.
   *
   * A replace that has not read all of its source after `timeoutMs` fails with `CLOSED`.
   * @example
   * await journal.close()
   */
  close(): Promise<void> {
    return this.#engine.close()
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  #view<Viewed extends EventRegistry>(registry: Registry, namespace: string): Journal<Viewed> {
    const view = new Journal<Viewed>(this.#engine.backend.store, {
      [SHARED_ENGINE]: this.#engine,
    } as JournalOptions<Viewed>)
    view.#registry = registry
    view.#namespace = namespace
    return view
  }
}

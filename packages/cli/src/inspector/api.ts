import type { Journal } from '@journal/core'
import { isId, pause } from '@journal/core/layer'
import { hasEnded } from '../damage.js'
import { explain } from '../failure.js'
import { isWithin } from '../keys.js'
import { parseAddress } from './address.js'
import { Catalog } from './catalog.js'
import { OpenThreads } from './open-threads.js'
import { MOST_ENTRIES, type SessionList } from './protocol.js'
import { digestOf } from './slice.js'
import { NO_ANSWER, viewOfThread } from './thread-view.js'

/** An answer waits this long for the store, and then tells what is known. */
const PATIENCE_MS = 250
const TIMEOUT_MS = 20_000

export interface ApiOptions {
  label: string
  namespaces: readonly string[]
  showsServerOnly: boolean
}

/**
 * Answers the page's two questions. The page asks again and again, and holds no request open, since a browser has only
 * six connections for all of its tabs.
 */
export class Api {
  readonly #options: ApiOptions
  readonly #closer = new AbortController()
  readonly #catalog: Catalog
  readonly #threads: OpenThreads

  constructor(journal: Journal, options: ApiOptions) {
    this.#options = options
    this.#catalog = new Catalog(journal, options.namespaces, this.#closer.signal)
    this.#threads = new OpenThreads(journal.maintenance(), options.showsServerOnly)
  }

  async sessions(query: URLSearchParams): Promise<Response> {
    const { label, showsServerOnly } = this.#options
    const refreshed = this.#catalog.refresh()
    if (!query.has('known')) await Promise.race([refreshed, pause(PATIENCE_MS)])
    const limit = Math.min(Number(query.get('limit')) || MOST_ENTRIES, MOST_ENTRIES)
    const list: SessionList = { store: label, showsServerOnly, ...this.#catalog.list(query.get('find') ?? '', limit) }
    return unlessKnown(query, list)
  }

  async thread(query: URLSearchParams, signal: AbortSignal): Promise<Response> {
    const address = parseAddress(String(query))
    const { namespaces, sessionId, threadId } = address
    if (![...namespaces, sessionId, threadId].every(isId)) return refusal(400, 'No such thread: its name is not valid.')
    if (!isWithin(namespaces, this.#options.namespaces)) {
      return refusal(403, 'This thread is outside the namespace that the command was started with.')
    }
    const timeout = AbortSignal.timeout(TIMEOUT_MS)
    try {
      if (!query.has('known')) this.#threads.forgetIfFailed(address)
      const thread = this.#threads.get(address)
      if (thread.generation) thread.refreshHeader()
      else await Promise.race([thread.opened, pause(PATIENCE_MS)])
      const view = await viewOfThread(thread, address, AbortSignal.any([signal, timeout]))
      const have = new Set(query.get('have')?.split('.'))
      return unlessKnown(query, view, () => {
        for (const item of view.slice?.items ?? []) if (have.has(item.digest)) delete item.value
      })
    } catch (error) {
      // The thread is about to start again, so the next answer will have it.
      if (hasEnded(error)) return new Response(null, { status: 204 })
      return refusal(503, timeout.aborted ? NO_ANSWER : explain(error).message)
    }
  }

  close(): void {
    this.#closer.abort()
    this.#threads.close()
  }
}

/** Answers with no content if the page has named this body as `known`. An item's digest stands for its value. */
function unlessKnown(query: URLSearchParams, body: object, trim?: () => void): Response {
  const digest = digestOf(JSON.stringify(body, (name, value) => (name === 'value' ? undefined : value)))
  if (query.get('known') === digest) return new Response(null, { status: 204 })
  trim?.()
  return Response.json(body, { headers: { digest } })
}

function refusal(status: number, message: string): Response {
  return new Response(message, { status })
}

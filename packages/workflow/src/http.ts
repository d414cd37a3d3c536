import { InvalidArgumentError } from '@journal/core'
import { eventStream, ForbiddenError, type Handler, type Send } from '@journal/http'
import { decodeId, type Exposures, expose, isServerFault, journalHandler, refusal } from '@journal/http/layer'
import { z } from 'zod'
import type { Subscription } from './history/subscription.js'
import { callback, parse, positive } from './input.js'
import type { Workflows } from './workflows.js'

export interface WorkflowHandlerOptions<Actor> {
  /** Who is asking, for the workflows' `authority`. `undefined` gives 403. */
  actor: (request: Request) => Actor | undefined | Promise<Actor | undefined>
  /** The path under which the handler is mounted, such as `/api`. */
  basePath?: string | undefined
  /** Gets the faults whose detail is kept from clients. Default: `console.error`. */
  onError?: ((error: unknown, request: Request) => void) | undefined
  /** Default 15,000. */
  heartbeatMs?: number | undefined
}

const handlerOptions = z.strictObject({
  actor: callback<(request: Request) => any>(),
  basePath: z
    .string()
    .regex(/^(\/[^/]+)*\/?$/, 'Start it with a slash')
    .default(''),
  onError: callback<(error: unknown, request: Request) => void>().default(
    () => (error: unknown) => console.error(error),
  ),
  heartbeatMs: positive.optional(),
})

const ROUTE = /^\/projects\/([^/]+)\/workflows\/([^/]+)(?:\/participants\/([^/]+))?\/events$/
const STALE = ['THREAD_DELETED', 'JOURNAL_REPLACED', 'CURSOR_CONFLICT']
const UNSERVED = { status: 503, message: "This server does not serve the workflow's provider." }

const exposures: Exposures = {
  INVALID_CURSOR: { status: 400 },
  WORKFLOW_NOT_FOUND: { status: 404 },
  PARTICIPANT_NOT_FOUND: { status: 404 },
  CAPABILITY_MISSING: { status: 409 },
  PROVIDER_MISSING: UNSERVED,
  PROVIDER_CHANGED: UNSERVED,
}

/**
 * Serves a workflow's history, or one participant's, as server-sent events. It never sends a private field.
 *
 * The routes are `/projects/:id/workflows/:id/events` and `/projects/:id/workflows/:id/participants/:id/events`. Ids
 * are encoded as in `@journal/http`.
 *
 * Each message is one event as JSON, with its cursor as the id. A stream starts after `Last-Event-ID` or `?after=`. It
 * ends at a subscription's largest limits, where an `EventSource` reconnects by itself. The event `reset` says that the
 * workflow was deleted or the store lost events, so drop what you have. The event `failure` carries the `code` of any
 * other error.
 *
 * A request gets 403 from the authority, 404 for an unknown workflow or participant, 400 for a bad cursor, and 503 for
 * a missing or changed provider.
 * @example
 * import { Journal, memoryStore } from '@journal/memory'
 * import { Workflows } from '@journal/workflow'
 * import { createWorkflowHandler } from '@journal/workflow/http'
 *
 * const workflows = new Workflows(new Journal(memoryStore()), {
 *   authority: ({ actor, participantId, action }) => actor === participantId && action === 'read',
 * })
 * const signedIn = new Map<string | null, string>() // Stands for your own sessions.
 * const handler = createWorkflowHandler(workflows, { actor: (request) => signedIn.get(request.headers.get('cookie')) })
 *
 * const url = 'http://localhost/projects/shop/workflows/release-7/participants/coder/events'
 * console.log((await handler(new Request(url))).status) // 403
 */
export function createWorkflowHandler<Actor>(
  workflows: Workflows<Actor>,
  given: WorkflowHandlerOptions<Actor>,
): Handler {
  if (typeof workflows?.workflow !== 'function') throw new InvalidArgumentError('Pass a Workflows first.')
  const {
    actor: actorOf,
    basePath,
    heartbeatMs,
    ...options
  } = parse(handlerOptions, given, 'the options of the handler')
  const base = basePath.replace(/\/$/, '')
  const onError = (error: unknown, request: Request) =>
    void (async () => options.onError(error, request))().catch(() => {})

  async function serve(request: Request): Promise<Response> {
    const { pathname, searchParams } = new URL(request.url)
    const route = pathname.startsWith(base) && ROUTE.exec(pathname.slice(base.length))
    if (!route) return refusal(404, 'NOT_FOUND', 'There is no such route.')
    if (request.method !== 'GET') return refusal(405, 'METHOD_NOT_ALLOWED', 'Use GET.', { allow: 'GET' })
    const [projectId, workflowId, participantId] = route.slice(1).map((part) => part && decodeId(part))
    const actor = await actorOf(request)
    if (actor === undefined) throw new ForbiddenError()
    const after = request.headers.get('last-event-id') || searchParams.get('after') || undefined
    const workflow = workflows.workflow({ projectId: projectId!, workflowId: workflowId!, actor })
    const selection = { participantId, after, maxEvents: 10_000 }
    await workflow.subscribe(selection).check()
    const produce = (send: Send, signal: AbortSignal) =>
      relay(workflow.subscribe({ ...selection, signal }), send).catch(async (error) => {
        if (signal.aborted) return
        if (isServerFault(error, exposures)) onError(error, request)
        const shown = expose(error, exposures).error
        // An empty id makes an EventSource come back with no cursor.
        const heading = STALE.includes(shown.code) ? 'id:\nevent: reset' : 'event: failure'
        await send(`${heading}\ndata: ${JSON.stringify({ code: shown.code, message: shown.message })}\n\n`)
      })
    return eventStream(request, produce, { heartbeatMs })
  }

  return journalHandler(workflows.journal, { name: 'createWorkflowHandler', serve, onError, exposures })
}

// JSON has no raw CR or LF, so no stored text can end a line.
async function relay(subscription: Subscription, send: Send): Promise<void> {
  await send(`retry: ${500 + Math.floor(Math.random() * 1000)}\n\n`)
  for await (const event of subscription) await send(`id: ${event.cursor}\ndata: ${JSON.stringify(event)}\n\n`)
  await send(`id: ${subscription.cursor}\n\n`)
}

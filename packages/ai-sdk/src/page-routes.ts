// The routes that only `useJournalChat` uses.
import { agentEvents, superviseRuns } from '@journal/agent'
import { loadPage } from '@journal/agent/layer'
import { type AnyEvent, type Cursor, type Thread, ThreadAppendConflictError } from '@journal/core'
import { formatPinnedCursor, parsePinnedCursor, retrying } from '@journal/core/layer'
import { assertAuthorized } from '@journal/http'
import { jsonResponse, PRIVATE_HEADERS } from '@journal/http/layer'
import * as z from 'zod'
import { endDeadAnswer } from './dead-answer.js'
import { isDeleted } from './deletion.js'
import { ChatDeletedError } from './errors.js'
import { fileResponse } from './files.js'
import { History } from './history.js'
import { restOf } from './known-start.js'
import type { Settings } from './options.js'
import { pageOptionsOf } from './routes.js'
import { type Grant, knownOf } from './stream/chunk-response.js'
import { endingOf } from './stream/follow-answer.js'
import { missedOf } from './stream/missed.js'
import { seenOf, sizesIn } from './stream/seen.js'
import { ATTEMPTS, idleHistory } from './turn/begin.js'
import { repliesIn } from './turn/plan.js'
import { claim, parse } from './turn/submission.js'
import { mayHaveVersions, switchEvents, versionsOf } from './versions.js'
import { type AnswerSoFar, type ChatState, WAIT_MS } from './wire.js'

/** A page of messages. With `after`, only if the chat has changed since that cursor; `wait` gives it some time to. */
export async function state(thread: Thread, { access }: Grant, { authorize }: Settings): Promise<Response> {
  const { request } = access
  const query = new URL(request.url).searchParams
  const waits = query.has('wait')
  if (await isUnchanged(thread, request, waits)) return new Response(null, { status: 204, headers: PRIVATE_HEADERS })
  if (waits) await assertAuthorized(authorize, access)
  const page = await loadPage(thread, pageOptionsOf(request))
  if (await isDeleted(thread, page.cursor)) throw new ChatDeletedError()
  const current: ChatState = {
    messages: await new History(page).uiMessages(),
    answering: page.conversation.run !== undefined,
    more: page.more,
    hasVersions: mayHaveVersions(page.conversation),
    cursor: formatPinnedCursor(page.cursor),
    generation: page.cursor.generation,
    revisedAt: page.conversation.revisedAt,
  }
  return jsonResponse(restOf(JSON.stringify(current), query.get('known') ?? ''))
}

/** What is committed of a run's answer beyond `seen`. With `after`, only if the chat has changed since that cursor. */
export async function chunks(thread: Thread, { access: { request } }: Grant): Promise<Response> {
  const query = new URL(request.url).searchParams
  if (await isUnchanged(thread, request, false)) return new Response(null, { status: 204, headers: PRIVATE_HEADERS })
  const seen = query.get('seen') ?? ''
  const run = await missedOf(thread, query.get('run'), (answer) => sizesIn(seen, answer), request.signal)
  return jsonResponse({
    runId: run.id,
    chunks: await knownOf([...run.chunks, ...endingOf(run.end)]),
    seen: seenOf(run.answer),
    isOver: run.end !== undefined,
    cursor: formatPinnedCursor(run.cursor),
  } satisfies AnswerSoFar)
}

async function isUnchanged(thread: Thread, request: Request, waits: boolean): Promise<boolean> {
  const after = new URL(request.url).searchParams.get('after')
  const { head } = await endDeadAnswer(thread)
  if (after === null) return false
  const known = parsePinnedCursor(after)
  if (head.sequenceNumber !== known.sequenceNumber) return false
  if (!waits && formatPinnedCursor(head) === after) return true
  return !(await changes(thread, known, waits, request.signal))
}

async function changes(given: Thread, after: Cursor, waits: boolean, left: AbortSignal): Promise<boolean> {
  const thread = given.withEvents(agentEvents)
  const done = new AbortController()
  const signal = AbortSignal.any([left, done.signal])
  const timeIsUp = new Error('The wait is over.')
  const timer = waits ? setTimeout(() => done.abort(timeIsUp), WAIT_MS) : undefined
  if (waits) superviseRuns(thread, { signal }).catch((error) => done.abort(error))
  try {
    for await (const { kind } of thread.follow({ after, batchSize: 1, signal })) {
      if (kind !== 'caught-up') return true
      if (!waits) break
    }
  } catch (error) {
    if (error !== timeIsUp) throw error
  } finally {
    clearTimeout(timer)
    done.abort()
  }
  return false
}

export async function versions(thread: Thread, { access }: Grant): Promise<Response> {
  return jsonResponse(versionsOf(await History.load(thread, access.request.signal)))
}

const switchRequest = z.object({ messageId: z.string(), index: z.int().min(0), lastMessageId: z.string() })

export function switchVersion(thread: Thread, body: unknown): Promise<Response> {
  const request = parse(switchRequest, body, 'body')
  return changeIdleChat(thread, (history) => switchEvents(thread, history, request))
}

const repliesRequest = z.object({ message: claim })

/** Stores decisions and client tools' results that do not yet let the answer go on. */
export function storeReplies(thread: Thread, body: unknown, { clientTools }: Settings): Promise<Response> {
  const { message } = parse(repliesRequest, body, 'body')
  return changeIdleChat(thread, (history) => repliesIn(history, message, clientTools))
}

async function changeIdleChat(thread: Thread, eventsFor: (history: History) => Promise<AnyEvent[]>): Promise<Response> {
  const attempt = async () => {
    const history = await idleHistory(thread)
    const events = await eventsFor(history)
    if (events.length > 0) await thread.withEvents(agentEvents).append(events, { expected: history.cursor })
  }
  await retrying([ThreadAppendConflictError], attempt, ATTEMPTS)
  return new Response(null, { status: 204, headers: PRIVATE_HEADERS })
}

export function file(thread: Thread, { access }: Grant): Promise<Response> {
  return fileResponse(thread, new URL(access.request.url).searchParams.get('id') ?? '')
}

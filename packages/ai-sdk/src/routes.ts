import { activeRun, cancelRun } from '@journal/agent'
import type { Thread } from '@journal/core'
import type { Access } from '@journal/http'
import { Answer } from './history/answer.js'
import { History, loadMessages } from './history/history.js'
import type { Settings } from './options.js'
import { chunkResponse } from './stream/chunk-response.js'
import { endingOf, follow } from './stream/follow.js'
import { replayOf } from './stream/replay.js'
import { beginTurn } from './turn/begin.js'
import { promptOf } from './turn/prompt.js'
import { record } from './turn/record.js'
import type { Submission } from './turn/submission.js'

export const PRIVATE = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' }

/** The sender reads its answer from the journal like anyone else, so it never sees text that could yet be lost. */
export async function send(thread: Thread, access: Access, settings: Settings, submission: Submission) {
  const { request } = access
  const turn = await beginTurn(thread, submission, settings)
  const { run, answerId, history } = turn
  const recording = record(run, answerId, settings, async () => {
    const messages = await promptOf(turn)
    return settings.answer({
      messages,
      signal: run.signal,
      messageId: answerId,
      thread,
      request,
      body: submission.body,
    })
  }).catch((error) => settings.onError(error, request))
  settings.waitUntil?.(recording)
  const answer = history.answer(answerId)?.copy() ?? new Answer(answerId)
  const position = { runId: run.id, answer, cursor: history.cursor, isWithin: false }
  return chunkResponse((signal) => follow(thread, position, signal), access, settings)
}

/**
 * Replays the last answer even if it is over. The client sends no cursor, so it may hold only a part of it: the run can
 * end between its loading the messages and its asking here, or while it is offline.
 */
export async function resume(thread: Thread, access: Access, settings: Settings): Promise<Response> {
  const { lastRun, cursor, shown } = await History.load(thread, access.request.signal)
  // A producer that dies at once leaves no message, and its error must show all the same.
  const diedAtOnce = lastRun?.answer.chunks.length === 0 && lastRun.end?.outcome === 'interrupted'
  const last = shown.at(-1)
  if (!lastRun || (lastRun.end && !(diedAtOnce ? last?.role === 'user' : last?.id === lastRun.answer.id))) {
    return new Response(null, { status: 204, headers: PRIVATE })
  }
  const { id: runId, answer, end } = lastRun
  return chunkResponse(
    async function* (signal) {
      yield replayOf(answer.chunks, settings.clientTools)
      if (end) yield endingOf(end)
      else yield* follow(thread, { runId, answer, cursor, isWithin: true }, signal)
    },
    access,
    settings,
  )
}

export async function stop(thread: Thread): Promise<Response> {
  const run = await activeRun(thread)
  return Response.json({ stopped: run !== undefined && (await cancelRun(thread, run.id)) }, { headers: PRIVATE })
}

export async function messages(thread: Thread, { request }: Access): Promise<Response> {
  return Response.json(await loadMessages(thread, { signal: request.signal }), { headers: PRIVATE })
}

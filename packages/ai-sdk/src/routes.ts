import { activeRun, cancelRun, compact, type PageOptions } from '@journal/agent'
import { leaseOf } from '@journal/agent/layer'
import { JournalClosedError, type Thread } from '@journal/core'
import { jsonResponse, PRIVATE_HEADERS } from '@journal/http/layer'
import { Answer } from './codec/answer.js'
import { endDeadAnswer } from './dead-answer.js'
import { REFUSED } from './errors.js'
import { withFileContents } from './files.js'
import { History, loadChat } from './history.js'
import type { Settings, TurnRequest } from './options.js'
import { chunkResponse, type Grant } from './stream/chunk-response.js'
import { endingOf, followAnswer } from './stream/follow-answer.js'
import { replayOf } from './stream/replay.js'
import { seenOf } from './stream/seen.js'
import { beginTurn, type ChatTurn } from './turn/begin.js'
import { hasDueApproval, promptOf } from './turn/prompt.js'
import { record } from './turn/record.js'
import type { Submission } from './turn/submission.js'
import { takeBack } from './turn/take-back.js'
import { Verdict } from './turn/verdict.js'
import { streamOf, usageRecorder } from './usage.js'
import type { AnswerSoFar } from './wire.js'

/** The sender reads its answer from the journal like anyone else, so it never sees text that could yet be lost. */
export async function send(thread: Thread, grant: Grant, settings: Settings, submission: Submission) {
  const { request } = grant.access
  const turn = await beginTurn(thread, request, submission, settings)
  if (turn instanceof Response) return turn
  const { run, answerId, history } = turn
  // The functions below outlive the answer. They must not hold the history, of which `putAway` loads its own copy.
  const report = (error: unknown) => settings.onError(error, request)
  const verdict = new Verdict(run.signal)
  const recording = recordAnswer(turn, settings, { thread, request, body: submission.body }, verdict, report)
  const answer = history.answer(answerId) ?? new Answer(answerId)
  const position = { runId: run.id, answer, cursor: leaseOf(run).cursor }
  const recorded = recording.catch(report)
  settings.waitUntil?.(recorded.then(() => putAway(thread)).catch(report))
  const refusal = await verdict.given
  if (refusal) return refusal
  if (new URL(request.url).searchParams.has('poll')) {
    return jsonResponse({ runId: run.id, chunks: [], seen: seenOf(answer) } satisfies AnswerSoFar)
  }
  return chunkResponse((sendChunks, signal) => followAnswer(thread, position, sendChunks, signal), grant, settings)
}

function recordAnswer(
  turn: ChatTurn,
  settings: Settings,
  asked: Omit<TurnRequest, 'messages'>,
  verdict: Verdict,
  report: (error: unknown) => void,
): Promise<void> {
  const { run, answerId, history } = turn
  const recordUsage = usageRecorder(asked.thread, history.cursor, answerId, report)
  return record(run, answerId, settings, async () => {
    // The stored start of this run is what keeps an approved tool from running again after a crash.
    if (history.answer(answerId)) await run.flush()
    const messages = await withFileContents(asked.thread, await promptOf(turn))
    // The SDK runs an approved tool before it calls the model. Were the approval taken back, it could run twice.
    if (hasDueApproval(messages)) verdict.accept()
    try {
      const answered = await settings.answer({
        ...asked,
        messages,
        signal: run.signal,
        messageId: answerId,
        recordUsage,
      })
      verdict.accept()
      return streamOf(answered, recordUsage)
    } catch (thrown) {
      if (thrown instanceof Response) await verdict.refuse(thrown, () => takeBack(asked.thread, turn))
      throw thrown
    }
  })
}

/** Does now what a host that freezes would not let the background do. A journal that closes finishes it by itself. */
async function putAway(thread: Thread): Promise<void> {
  try {
    await compact(thread, { mode: 'lossless' })
  } catch (error) {
    if (!(error instanceof JournalClosedError)) throw error
  }
}

/**
 * Replays the last answer even if it is over. The client sends no cursor, so it may hold only a part of it: the run can
 * end between its loading the messages and its asking here, or while it is offline.
 */
export async function resume(thread: Thread, grant: Grant, settings: Settings): Promise<Response> {
  const history = await History.loadEnd(thread, grant.access.request.signal)
  const lastRun = history.lastRun()
  // A producer that dies at once leaves no message, and its error must show all the same.
  const diedAtOnce = lastRun?.answer.chunks.length === 0 && lastRun.end?.outcome === 'interrupted'
  const last = history.shown.at(-1)
  const isShown = diedAtOnce ? last?.role === 'user' : last?.id === lastRun?.answer.id
  if (!lastRun || (lastRun.end && (!isShown || lastRun.end.errorType === REFUSED))) {
    return new Response(null, { status: 204, headers: PRIVATE_HEADERS })
  }
  const { id: runId, answer, end } = lastRun
  return chunkResponse(
    async (sendChunks, signal) => {
      await sendChunks([...replayOf(answer.chunks, settings.clientTools), ...endingOf(end)])
      if (!end) await followAnswer(thread, { runId, answer, cursor: history.cursor }, sendChunks, signal)
    },
    grant,
    settings,
  )
}

export async function stop(thread: Thread): Promise<Response> {
  const run = await activeRun(thread)
  return jsonResponse({ stopped: run !== undefined && (await cancelRun(thread, run.id)) })
}

export async function messages(thread: Thread, { access: { request } }: Grant): Promise<Response> {
  const load = () => loadChat(thread, pageOptionsOf(request))
  const loaded = await load()
  const hasDied = loaded.answering && (await endDeadAnswer(thread)).hasDied
  return jsonResponse((hasDied ? await load() : loaded).messages)
}

export function pageOptionsOf(request: Request): PageOptions {
  const query = new URL(request.url).searchParams
  const last = query.get('last') ?? undefined
  return {
    last: last === undefined ? undefined : Number(last || Number.NaN),
    before: query.get('before') ?? undefined,
    signal: request.signal,
  }
}

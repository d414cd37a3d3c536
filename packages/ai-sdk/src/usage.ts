import { agentEvents } from '@journal/agent'
import { type AnyEvent, type Cursor, type Thread, ThreadDeletedError, type ViewDefinition } from '@journal/core'
import type { LanguageModelUsage, UIMessageChunk } from 'ai'
import { asJson } from './codec/chunk.js'
import { REFUSED } from './errors.js'

export type RecordUsage = (step: { usage: LanguageModelUsage; finishReason?: string | undefined }) => Promise<void>

/** What `streamText` and an agent's `stream` give. */
export interface StreamResult {
  toUIMessageStream(options: { messageMetadata(seen: { part: any }): undefined }): ReadableStream<UIMessageChunk>
}

export interface StepUsage {
  /** The answer that the call of the model was for. It may have been regenerated since. */
  messageId: string
  /** A count that nobody has reported is `undefined`. */
  usage: LanguageModelUsage
}

export function usageRecorder(
  thread: Thread<any>,
  start: Cursor,
  messageId: string,
  report: (error: unknown) => void,
): RecordUsage {
  const recorded = new WeakSet<LanguageModelUsage>()
  let iteration = 0
  return async ({ usage, finishReason }) => {
    try {
      // Several callbacks can hear of one call.
      if (recorded.has(usage)) return
      recorded.add(usage)
      const metadata = { uiMessageId: messageId }
      const event = {
        type: 'AGENT_TURN_FINISHED',
        iteration: iteration++,
        usage: asJson(usage),
        finishReason,
        metadata,
      }
      // Not through the run, which takes nothing after a stop: the call is paid for all the same.
      await thread.withEvents(agentEvents).append([event], { notDeletedSince: start })
    } catch (error) {
      if (!(error instanceof ThreadDeletedError)) report(error)
    }
  }
}

/** A UI message stream has no usage in it, so that is taken from a result while it is made into one. */
export function streamOf(answered: ReadableStream<UIMessageChunk> | StreamResult, record: RecordUsage) {
  if (!('toUIMessageStream' in answered)) return answered
  return answered.toUIMessageStream({
    messageMetadata: ({ part }) => void (part.type === 'finish-step' && record(part)),
  })
}

interface Tally {
  readonly answers: Map<string, { calls: number; reported: LanguageModelUsage[] }>
  /** The active run's answer, and how many steps the run has begun. */
  run: { messageId: string; steps: number } | undefined
}

/** It counts the calls too, since neither the SDK nor a process that dies reports one that was cut off. */
function tallyAfter(tally: Tally, { type, metadata, uiChunk, usage, errorType }: AnyEvent): Tally {
  const { answers, run } = tally
  const answerOf = (id: string) => answers.get(id) ?? answers.set(id, { calls: 0, reported: [] }).get(id)!
  const messageId = metadata?.uiMessageId
  if (type === 'AGENT_TURN_FINISHED' && usage && messageId) answerOf(messageId).reported.push(usage)
  else if (type === 'THREAD_RUN_STARTED' && messageId) {
    // A call can be paid for though its first step never began.
    answerOf(messageId).calls++
    tally.run = { messageId, steps: 0 }
  } else if (run && uiChunk?.type === 'start-step' && ++run.steps > 1) answerOf(run.messageId).calls++
  else if (run && type === 'THREAD_RUN_COMPLETED') {
    if (errorType === REFUSED) answerOf(run.messageId).calls--
    tally.run = undefined
  }
  return tally
}

const TALLY: ViewDefinition<Tally, any> = {
  name: 'ai-sdk.usage',
  version: 1,
  initial: () => ({ answers: new Map(), run: undefined }),
  reduce: tallyAfter,
  save: ({ answers, run }) => ({ head: { run }, rows: answers }),
  load: ({ head, rows }) => ({ answers: new Map(rows), run: head.run }),
}

/**
 * What each call of the model has used in a chat, oldest answer first. A call that is under way, or was cut off, has no
 * counts. It reads a snapshot, and only the events after that.
 * @example
 * console.log(await loadUsage(thread))
 */
export async function loadUsage(thread: Thread<any>): Promise<StepUsage[]> {
  const { state } = await thread.withEvents(agentEvents).view(TALLY).refresh()
  return [...state.answers].flatMap(([messageId, { calls, reported }]) =>
    Array.from({ length: Math.max(calls, reported.length) }, (_, index) => ({
      messageId,
      usage: reported[index] ?? ({ inputTokenDetails: {}, outputTokenDetails: {} } as LanguageModelUsage),
    })),
  )
}

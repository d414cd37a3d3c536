import { agentEvents } from '@journal/agent'
import { type Cursor, type Thread, ThreadDeletedError } from '@journal/core'
import type { LanguageModelUsage, UIMessageChunk } from 'ai'
import { asJson } from './codec/chunk.js'

export type RecordUsage = (step: { usage: LanguageModelUsage; finishReason?: string | undefined }) => Promise<void>

/** What `streamText` and an agent's `stream` give. */
export interface StreamResult {
  toUIMessageStream(options: { messageMetadata(seen: { part: any }): undefined }): ReadableStream<UIMessageChunk>
}

export interface StepUsage {
  /** The answer that the call of the model was for. It may have been regenerated since. */
  messageId: string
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

/**
 * What each call of the model has used in a chat, oldest first. It reads the whole thread.
 * @example
 * console.log(await loadUsage(thread))
 */
export async function loadUsage(thread: Thread<any>): Promise<StepUsage[]> {
  const steps: StepUsage[] = []
  for await (const { events } of thread.withEvents(agentEvents).read()) {
    for (const { type, usage, metadata } of events) {
      if (type === 'AGENT_TURN_FINISHED' && usage && metadata?.uiMessageId) {
        steps.push({ messageId: metadata.uiMessageId, usage })
      }
    }
  }
  return steps
}

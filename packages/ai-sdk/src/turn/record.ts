import { type FinishOptions, type Run, RunEndedError } from '@journal/agent'
import { joinDeltas } from '@journal/agent/layer'
import { ThreadDeletedError } from '@journal/core'
import type { Chunk } from '../codec/chunk.js'
import { eventsOfChunk, maskedEventsOfChunk } from '../codec/chunk-events.js'
import type { Settings } from '../options.js'
import { Unfinished } from './unfinished.js'

/** Writes a stream of chunks as a run's answer, and ends the run. It rejects with what went wrong, a stop or a delete aside. */
export async function record(
  run: Run<any>,
  messageId: string,
  { showToolErrors }: Settings,
  open: () => Promise<ReadableStream<Chunk>>,
): Promise<void> {
  joinDeltas(run)
  try {
    await run.publish({
      type: 'TEXT_MESSAGE_START',
      messageId,
      role: 'assistant',
      uiChunk: { type: 'start', messageId },
    })
    await run.finish(await copy(await open(), run, messageId, showToolErrors ? eventsOfChunk : maskedEventsOfChunk))
  } catch (error) {
    // Once the run has ended, what its work throws is only an echo of the reason.
    const cause = run.signal.aborted ? run.signal.reason : explained(error)
    if (cause instanceof ThreadDeletedError) {
      await run.finish().catch(() => {})
      return
    }
    await run.finish({ error: cause })
    if (!(cause instanceof RunEndedError)) throw cause
  }
}

/** Such a Response came when the client had its stream already. */
function explained(error: unknown): unknown {
  if (!(error instanceof Response)) return error
  const problem = `A Response with status ${error.status} was thrown too late to refuse the turn.`
  return new TypeError(`${problem} Throw it from admit.`, { cause: error })
}

async function copy(
  stream: ReadableStream<Chunk>,
  run: Run<any>,
  messageId: string,
  eventsOf: typeof eventsOfChunk,
): Promise<FinishOptions> {
  const reader = stream.getReader()
  // For a stream that was not given the signal.
  const cancel = () => void reader.cancel(run.signal.reason).catch(() => {})
  if (run.signal.aborted) cancel()
  run.signal.addEventListener('abort', cancel)
  const unfinished = new Unfinished()
  let ending: FinishOptions | undefined
  let room: Promise<void> | undefined
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    const chunk = next.value
    unfinished.take(chunk)
    // The SDK has masked this text already, unless the application's own onError chose it.
    if (chunk.type === 'error') ending ??= { outcome: 'failed', errorMessage: chunk.errorText }
    // A stop has ended the run already, so this is a timeout or some other signal, which nobody watching knows of.
    else if (chunk.type === 'abort') ending ??= { outcome: 'interrupted' }
    else if (chunk.type !== 'start' || chunk.messageMetadata !== undefined) {
      const own = chunk.type === 'start' ? { ...chunk, messageId } : chunk
      const former = room
      for (const event of eventsOf(messageId, own)) room = run.publish(event)
      // While there is room a run gives the same promise, and waiting for it again would cost each token a turn.
      if (room !== former) await room
    }
  }
  run.signal.throwIfAborted()
  if (!unfinished.isEmpty) ending ??= { outcome: 'interrupted' }
  if (!ending) await run.publish({ type: 'TEXT_MESSAGE_END', messageId })
  return ending ?? {}
}

import { type Journal, MarkConflictError } from '@journal/core'
import { checkOptions, retrying, severalAtOnce } from '@journal/core/layer'
import { streamsIn } from './events.js'
import { lookUp } from './lifecycle.js'
import { RACES, STREAM_THREAD, unlessReadOnly } from './stream.js'

/**
 * Removes the streams that have expired, with one request to the store for each stream that there is.
 * @example
 * import { sweepStreams } from '@journal/durable-streams'
 * import { Journal, memoryStore } from '@journal/memory'
 *
 * console.log(await sweepStreams(new Journal(memoryStore()))) // { removed: 0 }
 */
export async function sweepStreams(
  journal: Journal<any>,
  options?: { signal?: AbortSignal | undefined },
): Promise<{ removed: number }> {
  const { signal } = checkOptions(options, ['signal'])
  const streams = streamsIn(journal)
  const failures: unknown[] = []
  const walked = new Map<string, boolean>()
  let removed = 0
  await severalAtOnce(streams.threads({ signal }), async ({ sessionId, threadId }) => {
    if (threadId !== STREAM_THREAD) return
    try {
      if ((await retrying(RACES, () => lookUp(streams, sessionId, walked))).is === 'absent') removed++
    } catch (error) {
      // One damaged stream must not keep the others from expiring.
      if ((error as { temporary?: boolean }).temporary || failures.push(error) === 100) throw error
    }
  })
  if (failures.length > 0) throw failures[0]
  return { removed }
}

/** Of all the servers on a store, one sweeps in each interval. */
export async function sweepIfDue(journal: Journal<any>, intervalMs: number): Promise<void> {
  const turns = streamsIn(journal).thread({ sessionId: 'sweep', threadId: 'turns' })
  const { sweptAt = null } = (await turns.marks()).marks
  if (Math.abs(Date.now() - Number(sweptAt)) < intervalMs) return
  try {
    await turns.append([], { requireMarks: { sweptAt }, setMarks: { sweptAt: Date.now() } })
  } catch (error) {
    return error instanceof MarkConflictError ? undefined : unlessReadOnly(error)
  }
  await sweepStreams(journal)
}

import { ThreadDeletedError, ThreadJournalReplacedError } from '@journal/core'
import { pause } from '@journal/core/layer'
import { LRUCache } from 'lru-cache'
import { z } from 'zod'
import { workflowThread } from '../events.js'
import { callback, parse, positive } from '../input.js'
import { DAY_MS, HOUR_MS } from '../settings.js'
import { Entry, type Inventory, type Summary } from './inventory.js'

const sweeperOptions = z.strictObject({
  signal: z.instanceof(AbortSignal).optional(),
  onError: callback<(error: unknown) => void>(),
  intervalMs: positive.max(DAY_MS).default(HOUR_MS),
})

export type SweeperOptions = z.input<typeof sweeperOptions>

/** An object that fails does not keep the rest from being swept. The first failure is thrown at the end. */
export async function sweep(
  inventory: Inventory,
  signal?: AbortSignal,
): Promise<{ examined: number; removed: number }> {
  const counts = { examined: 0, removed: 0 }
  const deletions = new LRUCache<string, boolean>({ max: 10_000 })
  let failure: { error: unknown } | undefined
  for await (const { sessionId, threadId, head, metadata } of inventory.entries.threads({ signal })) {
    signal?.throwIfAborted()
    const summary = metadata as Summary
    const workflow = JSON.stringify([sessionId, summary.workflowId, summary.generation])
    try {
      if (!deletions.has(workflow)) deletions.set(workflow, await isDeleted(inventory, sessionId, summary))
      const entry = new Entry(inventory, inventory.entries.thread({ sessionId, threadId }), head, summary)
      if (await entry.sweep(deletions.get(workflow)!)) counts.removed++
    } catch (error) {
      failure ??= { error }
    }
    counts.examined++
  }
  if (failure) throw failure.error
  return counts
}

async function isDeleted(
  { journal }: Inventory,
  projectId: string,
  { workflowId, generation }: Summary,
): Promise<boolean> {
  try {
    await workflowThread(journal, projectId, workflowId)
      .read({ after: { generation, sequenceNumber: 0 }, through: 0 })
      .toArray()
    return false
  } catch (error) {
    if (error instanceof ThreadJournalReplacedError) return false
    if (error instanceof ThreadDeletedError) return true
    throw error
  }
}

export async function runSweeper(inventory: Inventory, options: SweeperOptions): Promise<void> {
  const { signal, onError, intervalMs } = parse(sweeperOptions, options, 'the options of runSweeper')
  const { closed } = inventory.entries.thread({ sessionId: 'any', threadId: 'any' })
  while (!signal?.aborted && !closed.aborted) {
    try {
      await sweep(inventory, signal)
    } catch (error) {
      if (signal?.aborted || closed.aborted) return
      onError(error)
    }
    await pause(intervalMs, signal, closed)
  }
}

import type { Cursor, Thread } from '@journal/core'
import { upkeep } from '@journal/core/layer'

/** Ends the answer of a process that has died, if the store takes a write. */
export async function endDeadAnswer(thread: Thread): Promise<{ head: Cursor; hasDied: boolean }> {
  const seen = await thread.leases()
  const hasDied = seen.leases.some(({ lapsed }) => lapsed)
  const ended = hasDied ? await upkeep(thread.endLapsedLeases()) : undefined
  return { head: (ended ?? seen).head, hasDied }
}

import { type Cursor, StoreUnavailableError, type Thread } from '@journal/core'

/** Ends the answer of a process that has died. A store that takes no write, as on a full disk, must still be read. */
export async function endDeadAnswer(thread: Thread): Promise<{ head: Cursor; hasDied: boolean }> {
  const seen = await thread.leases()
  if (!seen.leases.some(({ lapsed }) => lapsed)) return { head: seen.head, hasDied: false }
  const { head } = await thread.endLapsedLeases().catch((error) => {
    if (error instanceof StoreUnavailableError) return seen
    throw error
  })
  return { head, hasDied: true }
}

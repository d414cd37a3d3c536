import { within } from '../within.js'

/** Waits for work to end, one way or the other, but for no longer than `ms`. */
export async function waitAtMost(work: Promise<unknown> | undefined, ms: number): Promise<void> {
  await within(ms, work, () => new Error('The work has not ended.')).catch(() => {})
}

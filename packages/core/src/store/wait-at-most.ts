import { withTimeout } from '../async/with-timeout.js'

/**
 * Waits for work to end, one way or the other, but for no longer than `ms`.
 * @example
 * await helpers.waitAtMost(new Promise(() => {}), 10)
 */
export async function waitAtMost(work: Promise<unknown> | undefined, ms: number): Promise<void> {
  await withTimeout(ms, work, () => new Error('The work has not ended.')).catch(() => {})
}

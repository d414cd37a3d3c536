import { type Frame, grouped } from '@journal/core/store'
import type { Connection } from '../connection/connection.js'
import { isCorruption } from '../failures.js'

interface Write {
  /** Runs inside the shared transaction. It refuses by returning an error, since throwing fails the whole group. */
  apply(): unknown
  weight: number
}

// A group is full at about ten milliseconds of work, since it holds both the event loop and the write lock.
const GROUP_WRITES = 500
const GROUP_IDS = 4000
const GROUP_CHARACTERS = 2 ** 21
export const LARGE_WEIGHT = 1 / 100
export const REMOVAL_WEIGHT = 1 / 16

export function weigh(frames: readonly Frame[]): number {
  let weight = 1 / GROUP_WRITES
  for (const { text, ids } of frames) weight += text.length / GROUP_CHARACTERS + ids.length / GROUP_IDS
  return weight
}

interface Hooks {
  /** Runs a group's writes, inside its transaction. */
  readonly around: (applyAll: () => unknown[]) => unknown[]
  /** The transaction may or may not have committed. */
  readonly onFailure: () => void
}

/** Lets the writes that are ready together share a transaction, and so a sync. */
export function groupCommit(connection: Connection, { around, onFailure }: Hooks) {
  async function commit(writes: Write[], timeoutMs: number): Promise<unknown[]> {
    try {
      return await connection.write(() => around(() => writes.map((write) => write.apply())), timeoutMs)
    } catch (error) {
      onFailure()
      if (writes.length === 1 || !isCorruption(error)) throw error
      // A damaged page fails only the writes that meet it.
      const alone = writes.map((write) => commit([write], timeoutMs).catch((failure: unknown) => [failure]))
      return (await Promise.all(alone)).flat()
    }
  }
  // A turn of the event loop gathers the appends of every request that is ready, and lets other work in.
  const enqueue = grouped<Write, unknown>(commit, { weigh: (write) => write.weight, schedule: setImmediate })
  return <Result>(apply: () => Result | Error, weight: number, timeoutMs: number) =>
    enqueue({ apply, weight }, timeoutMs) as Promise<Result>
}

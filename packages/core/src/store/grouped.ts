import { awakeNow, counted } from '../async/clock.js'
import { StoreUnavailableError } from '../errors.js'
import type { Awaitable } from './session-store.js'

export interface GroupOptions<Request> {
  /** How many groups may run at once. Default 1. */
  concurrency?: number
  /** A request's share of a group, where 1 fills it. Default 1/500. */
  weigh?: (request: Request) => number
  /** Puts off the start of a group so that more can join it. Default `queueMicrotask`. */
  schedule?: (start: () => void) => void
}

interface Waiting<Request, Result> {
  request: Request
  deadline: number
  resolve(result: Result): void
  reject(error: unknown): void
}

/**
 * Turns a function of many requests into a store method of one. Requests gather while earlier groups run, with no
 * timer. `run` returns a result or an `Error` for each request, in order, and gets the time that the most urgent has
 * left. A group may name one thread twice.
 * @example
 * const double = helpers.grouped((numbers: number[]) => numbers.map((number) => number * 2))
 * console.log(await Promise.all([double(1, 1000), double(2, 1000)])) // [ 2, 4 ], from one call
 */
export function grouped<Request, Result>(
  run: (requests: Request[], timeoutMs: number) => Awaitable<readonly (Result | Error)[]>,
  { concurrency = 1, weigh = () => 1 / 500, schedule = queueMicrotask }: GroupOptions<Request> = {},
): (request: Request, timeoutMs: number) => Promise<Result> {
  const queue: Waiting<Request, Result>[] = []
  let running = 0
  let scheduled = false

  function scheduleNext() {
    if (scheduled || running >= concurrency || queue.length === 0) return
    scheduled = true
    schedule(() => void runNext())
  }

  function takeGroup(now: number) {
    const group: Waiting<Request, Result>[] = []
    let taken = 0
    let weight = 0
    for (const waiting of queue) {
      weight += weigh(waiting.request)
      if (weight > 1 && group.length > 0) break
      taken++
      if (waiting.deadline > now) group.push(waiting)
      else waiting.reject(new StoreUnavailableError('The store is busy with earlier calls.', { temporary: true }))
    }
    queue.splice(0, taken)
    return group
  }

  async function runNext() {
    const now = awakeNow()
    const group = takeGroup(now)
    scheduled = false
    if (group.length === 0) return
    running++
    scheduleNext()
    try {
      const deadline = group.reduce((earliest, waiting) => Math.min(earliest, waiting.deadline), Infinity)
      const requests = group.map((waiting) => waiting.request)
      const results = await counted(() => run(requests, Math.ceil(deadline - now)))
      group.forEach((waiting, index) => {
        const result = results[index] as Result | Error
        if (result instanceof Error) waiting.reject(result)
        else waiting.resolve(result)
      })
    } catch (error) {
      for (const waiting of group) waiting.reject(error)
    }
    running--
    scheduleNext()
  }

  return (request, timeoutMs) =>
    new Promise((resolve, reject) => {
      queue.push({ request, deadline: awakeNow() + timeoutMs, resolve, reject })
      scheduleNext()
    })
}

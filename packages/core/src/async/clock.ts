// Timeouts run on a clock that stands still while the process does: blocked, suspended or in a debugger. A store that
// nobody could listen to has not been slow.

const TICK_MS = 100
const LONGEST_STEP_MS = 300
const IDLE_TICKS = 20

let readAt = 0
let skippedMs = 0
let ticker: ReturnType<typeof setInterval> | undefined
let idleTicks = 0

/** Milliseconds, like `performance.now()`, less the time for which the process has stood still. */
export function awakeNow(): number {
  idleTicks = 0
  return read()
}

/** Counts the time of a call in full. A store that blocks the process while it waits is slow, and no standstill. */
export function counted<Result>(call: () => Result): Result {
  try {
    return call()
  } finally {
    readAt = performance.now()
  }
}

function read(): number {
  const now = performance.now()
  // While it ticks, a longer step is a standstill. Starting it again also mends a timer that its host has dropped.
  const stoodStillMs = ticker === undefined ? 0 : now - readAt - LONGEST_STEP_MS
  if (stoodStillMs > 0) skippedMs += stoodStillMs
  if (ticker === undefined || stoodStillMs > 0) startTicking()
  readAt = now
  return now - skippedMs
}

function startTicking(): void {
  clearInterval(ticker)
  ticker = unheld(setInterval(tick, TICK_MS))
}

function tick(): void {
  read()
  if (++idleTicks < IDLE_TICKS) return
  clearInterval(ticker)
  ticker = undefined
}

/** Keeps a timer from holding the process open, where timers do that. */
export function unheld<Timer>(timer: Timer): Timer {
  ;(timer as { unref?(): void }).unref?.()
  return timer
}

/** When a call gives up. Time that it spends behind calls which make progress is given back to it. */
export class Deadline {
  #at: number

  constructor(at: number) {
    this.#at = at
  }

  static in(ms: number): Deadline {
    return new Deadline(awakeNow() + ms)
  }

  leftMs(now = awakeNow()): number {
    return Math.max(0, this.#at - now)
  }

  get hasPassed(): boolean {
    return this.leftMs() <= 0
  }

  extend(ms: number): void {
    this.#at += ms
  }
}

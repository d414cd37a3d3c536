import { setTimeout as sleep } from 'node:timers/promises'

/** Polls until `probe` gives something truthy, and returns that. A probe that throws counts as "not yet". */
export async function waitFor(probe, { what = String(probe), timeoutMs = 60_000 } = {}) {
  const deadline = Date.now() + timeoutMs
  let cause
  do {
    try {
      const value = await probe()
      if (value) return value
    } catch (error) {
      cause = error
    }
    await sleep(25)
  } while (Date.now() < deadline)
  throw new Error(`Waited ${timeoutMs} ms for ${what}`, { cause })
}

import { median } from './ratios.mjs'

/** Repeats `step`, at least once, until `ms` have passed. Resolves with what each call gave. */
export async function repeatFor(ms, step) {
  const deadline = performance.now() + ms
  const results = []
  do results.push(await step())
  while (performance.now() < deadline)
  return results
}

export async function durationOf(work) {
  const began = performance.now()
  await work()
  return performance.now() - began
}

/** A sample of how many things `work` does a second. It is given a deadline, and resolves with how many it did. */
export async function rateOf(ms, work) {
  const began = performance.now()
  const count = await work(began + ms)
  return { value: (count * 1000) / (performance.now() - began), count }
}

/** A sample of the median of the milliseconds that `step` resolves with. */
export async function medianOf(ms, step) {
  const durations = await repeatFor(ms, step)
  return { value: median(durations), count: durations.length }
}

/** Milliseconds on a clock that all of this machine's processes share. */
export const sharedNow = () => Number(process.hrtime.bigint()) / 1e6

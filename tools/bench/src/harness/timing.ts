export const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0)

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2
}

/** Repeats `step`, at least once, until `ms` have passed. Resolves with what each call gave. */
export async function repeatFor<Result>(ms: number, step: () => Promise<Result>): Promise<Result[]> {
  const deadline = performance.now() + ms
  const results: Result[] = []
  do results.push(await step())
  while (performance.now() < deadline)
  return results
}

export async function durationOf(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now()
  await work()
  return performance.now() - began
}

/** How many things `work` does a second. It is given a deadline, and resolves with how many it did. */
export async function rateOf(ms: number, work: (deadline: number) => Promise<number>): Promise<number> {
  const began = performance.now()
  return ((await work(began + ms)) * 1000) / (performance.now() - began)
}

/** The median milliseconds that `work` takes, repeated for `ms`. */
export async function typicalMs(ms: number, work: () => Promise<unknown>): Promise<number> {
  return median(await repeatFor(ms, () => durationOf(work)))
}

import { availableParallelism } from 'node:os'

const MOST_AT_ONCE = 4

export interface Step {
  readonly title: string
  readonly run: () => Promise<void>
}

/** Prints how the step went, and says whether it passed. One that fails makes the process fail in the end. */
export async function step({ title, run }: Step): Promise<boolean> {
  const began = Date.now()
  try {
    await run()
    console.log(`ok      ${title} (${Math.round((Date.now() - began) / 1000)} s)`)
    return true
  } catch (error) {
    console.log(`FAILED  ${title}\n${(error as Error).message}\n`)
    process.exitCode = 1
    return false
  }
}

export async function sideBySide(steps: Step[]): Promise<void> {
  const remaining = steps.values()
  const lanes = Array.from({ length: Math.min(availableParallelism(), MOST_AT_ONCE) }, async () => {
    for (const next of remaining) await step(next)
  })
  await Promise.all(lanes)
}

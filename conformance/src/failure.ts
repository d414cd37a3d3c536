import { JournalError } from '@journal/core'
import { Mismatch } from './harness/expect.js'
import { show } from './harness/show.js'
import { RULES } from './rules.js'

const SUITE = new URL('.', import.meta.url).pathname

/** A case that did not pass. The message holds the rule, what was expected and seen, and the last store calls. */
export class ConformanceFailure extends Error {
  override readonly name = 'ConformanceFailure'
  readonly rule: number

  /** @internal */
  constructor(rule: number, cause: unknown, { calls, seed }: { calls: readonly string[]; seed: number | undefined }) {
    const lines = [`Rule ${rule} (${RULES[rule]?.title}) does not hold.`, explain(cause)]
    if (seed !== undefined) lines.push(`Seed: ${seed}`)
    if (calls.length > 0) lines.push('The last calls to the store:', ...calls.map((call) => `  ${call}`))
    super(lines.join('\n'), cause instanceof Mismatch ? undefined : { cause })
    this.rule = rule
  }
}

export function explain(error: unknown): string {
  if (error instanceof Mismatch) return error.message
  const cause = error instanceof Error && error.cause !== undefined ? `\n  cause:    ${show(error.cause)}` : ''
  return `A call failed that should succeed.\n  seen:     ${show(error)}${cause}${originOf(error)}`
}

/** A line that says where the error was thrown, if the stack reaches the author's own code. */
export function originOf(error: unknown): string {
  if (error instanceof JournalError) return originOf(error.cause)
  if (!(error instanceof Error) || error instanceof Mismatch) return ''
  const frames = error.stack?.match(/(?<=^ +at )(?!.*\bnode:).*:\d+:\d+\)?$/gm) ?? []
  const origin = frames.find((frame) => !frame.includes('node_modules') && !frame.includes(SUITE))
  return origin ? `\n  at:       ${origin}` : ''
}

import { InvalidArgumentError } from '@journal/core'
import { checkInteger, MAX_DELAY_MS } from '@journal/core/layer'
import { ConformanceFailure } from '../failure.js'
import type { ConformanceCase, ConformanceOptions, Setup, Storage } from '../setup.js'
import { within } from './deadline.js'
import { Trial } from './trial.js'

type Body = (trial: Trial) => Promise<void>

export interface Check {
  readonly rule: number
  readonly title: string
  readonly body: Body
  readonly isSeeded: boolean
}

export function rule(number: number, bodies: Record<string, Body>): Check[] {
  return Object.entries(bodies).map(([title, body]) => ({ rule: number, title, body, isSeeded: false }))
}

/** Checks that draw on `trial.seed`, and so run once for each seed. */
export function seededRule(number: number, bodies: Record<string, Body>): Check[] {
  return rule(number, bodies).map((check) => ({ ...check, isSeeded: true }))
}

export type Settings = Record<keyof ConformanceOptions, number>

export function settingsOf({ seed = 1, seeds = 1, timeoutMs = 100_000 }: ConformanceOptions): Settings {
  checkInteger(seed, 'seed', 0, 2 ** 31 - 1)
  checkInteger(seeds, 'seeds', 1, 10_000)
  checkInteger(timeoutMs, 'timeoutMs', 10, MAX_DELAY_MS)
  return { seed, seeds, timeoutMs }
}

export function casesOf(
  checks: readonly Check[],
  setup: Setup,
  { seed, seeds, timeoutMs }: Settings,
): ConformanceCase[] {
  if (typeof setup !== 'function')
    throw new InvalidArgumentError('setup must be a function that returns { open, dispose }.')
  return checks
    .toSorted((a, b) => a.rule - b.rule)
    .flatMap((check) =>
      Array.from({ length: check.isSeeded ? seeds : 1 }, (_, index) => ({
        name: `rule ${check.rule}: ${check.title}${check.isSeeded ? ` (seed ${seed + index})` : ''}`,
        rule: check.rule,
        run: () => runCheck(check, setup, seed + index, timeoutMs),
      })),
    )
}

export async function createStorage(setup: Setup, timeoutMs: number): Promise<Storage> {
  const storage = await within(timeoutMs, 'setup() to return', Promise.resolve(setup()))
  if (typeof storage?.open !== 'function') throw new InvalidArgumentError('setup must return { open, dispose }.')
  return storage
}

async function runCheck(check: Check, setup: Setup, seed: number, timeoutMs: number): Promise<void> {
  const storage = await createStorage(setup, timeoutMs)
  const trial = new Trial(storage, seed, timeoutMs)
  let failure: ConformanceFailure | undefined
  const note = (error: unknown) => {
    const details = { calls: trial.log.lines(), seed: check.isSeeded ? seed : undefined }
    failure ??= new ConformanceFailure(check.rule, error, details)
  }
  await within(timeoutMs, 'the case to end', Promise.race([trial.referee.objection, check.body(trial)])).catch(note)
  // After a failure the store may be stuck, and the report matters more than a tidy end.
  const cleanupMs = failure ? timeoutMs / 20 : timeoutMs
  await trial.end(cleanupMs).catch(note)
  await within(cleanupMs, 'dispose() to return', (async () => storage.dispose?.())()).catch(note)
  if (failure) throw failure
}

import { acrossThreads } from './cases/across-threads.js'
import { appending } from './cases/appending.js'
import { basics } from './cases/basics.js'
import { changes } from './cases/changes.js'
import { conditions } from './cases/conditions.js'
import { derivedState } from './cases/derived-state.js'
import { eventIds } from './cases/event-ids.js'
import { fencing } from './cases/fencing.js'
import { generations } from './cases/generations.js'
import { keeping } from './cases/keeping.js'
import { keys } from './cases/keys.js'
import { limits } from './cases/limits.js'
import { listing } from './cases/listing.js'
import { network } from './cases/network.js'
import { numbers } from './cases/numbers.js'
import { observing } from './cases/observing.js'
import { outcomes } from './cases/outcomes.js'
import { packing } from './cases/packing.js'
import { purging } from './cases/purging.js'
import { randomised } from './cases/randomised.js'
import { reading } from './cases/reading.js'
import { removal } from './cases/removal.js'
import { repackRaces } from './cases/repack-races.js'
import { repacking } from './cases/repacking.js'
import { replacing } from './cases/replacing.js'
import { rewinding } from './cases/rewinding.js'
import { timeOrder } from './cases/time-order.js'
import { values } from './cases/values.js'
import { waking } from './cases/waking.js'
import { casesOf, settingsOf } from './harness/case.js'
import type { ConformanceCase, ConformanceOptions, Setup } from './setup.js'

export const CHECKS = [
  basics,
  appending,
  values,
  numbers,
  eventIds,
  outcomes,
  keeping,
  replacing,
  generations,
  reading,
  observing,
  waking,
  listing,
  fencing,
  keys,
  limits,
  derivedState,
  conditions,
  rewinding,
  repacking,
  repackRaces,
  packing,
  timeOrder,
  changes,
  purging,
  acrossThreads,
  removal,
  network,
  randomised,
].flat()

/**
 * Gives the suite as plain values for any test runner: the basic cases first, and then the others in rule order. It
 * leaves out the cases that need several processes. Each case calls `setup` for itself.
 *
 * Set the runner's own timeout above `timeoutMs`, so that a store that hangs gets the suite's report and is cleaned up.
 * @example
 * import { test } from 'node:test'
 * import { conformance } from '@journal/conformance'
 * import { memoryStore } from '@journal/memory'
 *
 * const cases = conformance(() => {
 *   const store = memoryStore()
 *   return { open: () => store }
 * })
 * for (const { name, run } of cases.filter(({ rule }) => rule === 7)) test(name, run)
 */
export function conformance(setup: Setup, options: ConformanceOptions = {}): ConformanceCase[] {
  return casesOf(CHECKS, setup, settingsOf(options))
}

import type { SessionStore } from '@journal/core'
import { withFaults } from '../faults.js'
import { seededRule } from '../harness/case.js'
import { times } from '../harness/samples.js'
import type { Trial } from '../harness/trial.js'
import { History } from '../history/history.js'
import { runWorkload } from '../history/workload.js'
import { checkModel } from '../model/check-model.js'
import { ALL_STEPS, APPENDING_STEPS } from '../model/steps.js'

const WORKERS = 4

async function checkRace(trial: Trial, { swaps = false, faults = false }): Promise<void> {
  const history = new History()
  const workers = times(WORKERS, async (index) => {
    const seed = trial.seed * WORKERS + index
    const wrap = faults ? (store: SessionStore) => withFaults(store, { seed }) : undefined
    const journal = await trial.journal({ wrap })
    await runWorkload(journal, { worker: `w${index + 1}`, seed, rounds: 16, swaps }, history.record)
    await journal.close()
  })
  await Promise.all(workers)
  await history.check(trial)
}

export const randomised = [
  ...seededRule(1, { 'random appends and reads agree with a model': (trial) => checkModel(trial, APPENDING_STEPS) }),
  ...seededRule(3, { 'racing appends and reads are linearizable': (trial) => checkRace(trial, {}) }),
  ...seededRule(8, {
    'racing calls on a faulty network are linearizable': (trial) => checkRace(trial, { swaps: true, faults: true }),
  }),
  ...seededRule(10, {
    'racing replaces, deletes and appends are linearizable': (trial) => checkRace(trial, { swaps: true }),
  }),
  ...seededRule(11, {
    'random calls across replaces and deletes agree with a model': (trial) => checkModel(trial, ALL_STEPS),
  }),
]

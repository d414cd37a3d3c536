// What runs in the process of each contender of the stores and scaling suites.
import { Subject } from '../stores/subject.mjs'
import { OBSERVERS } from './observers.mjs'
import { READS } from './reads.mjs'
import { SCALING } from './scaling.mjs'
import { prefill, WRITES } from './writes.mjs'

export async function contender(config) {
  const subject = await Subject.load(config)
  const workloads = Object.entries({ ...WRITES, ...READS, ...OBSERVERS, ...SCALING, prefill })
  return Object.fromEntries(workloads.map(([name, workload]) => [name, (...args) => workload(subject, ...args)]))
}

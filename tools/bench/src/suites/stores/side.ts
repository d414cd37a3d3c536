// The process of each side.
import { OBSERVERS } from './observers.js'
import { READS } from './reads.js'
import { type Config, loadSubject, type Subject, type Trial } from './subject.js'
import { WRITES } from './writes.js'

const WORKLOADS: Record<string, (subject: Subject) => Promise<Trial>> = { ...WRITES, ...READS, ...OBSERVERS }

export async function open(config: Config) {
  const subject = await loadSubject(config)
  await subject.prepare()
  let trial: Trial | undefined
  return {
    start: async (workload: string) => (trial = await WORKLOADS[workload]!(subject)).cutTo,
    sample: (ms: number) => trial!.sample(ms),
    async finish() {
      await trial!.finish?.()
      trial = undefined
      // Now, and not in the background during another's turn.
      gc!()
    },
  }
}

import { readdirSync } from 'node:fs'
import { connect } from '../stores/journal.js'
import { coldHead, resume, writeHistory } from '../stores/reads.js'
import { type Config, loadSubject } from '../stores/subject.js'

const heapMb = () => process.memoryUsage().heapUsed / 2 ** 20

function footprint() {
  gc!()
  return { heapMb: heapMb(), descriptors: readdirSync('/dev/fd').length }
}

export async function open(config: Config) {
  const subject = await loadSubject(config)
  let history: Awaited<ReturnType<typeof writeHistory>>
  const threadOf = (index: number) => ({ sessionId: 'bench', threadId: `n${index}` })
  return {
    write: async (length: number) => void (history = await writeHistory(subject, length, 1000)),

    async sample(workload: 'resume' | 'cold-head', ms: number): Promise<number> {
      const trial = await (workload === 'resume' ? resume : coldHead)(subject, history)
      return trial.sample(ms).finally(() => trial.finish?.())
    },

    /** The greatest heap during a replay, garbage included. */
    replay: () =>
      subject.timed(async (instance) => {
        const checker = subject.events.checker()
        let peakMb = 0
        await (await instance.thread(history.name)).read((events) => {
          checker.each(events)
          peakMb = Math.max(peakMb, heapMb())
        })
        checker.end(history.length)
        return peakMb
      }),

    /** Each observes a thread of its own, which costs more than sharing one. */
    async 'idle-observers'(count: number) {
      const journal = await connect(config.place)
      const caughtUp = (_: unknown, index: number) =>
        new Promise(
          (onCaughtUp, reject) => void journal.thread(threadOf(index)).observe({ onCaughtUp }).next().catch(reject),
        )
      await Promise.all(Array.from({ length: count }, caughtUp))
      return footprint()
    },

    async 'many-threads'(count: number) {
      const journal = await connect(config.place)
      let created = 0
      const create = async () => {
        while (created < count) await journal.thread(threadOf(created++)).append(subject.events.take(0, 1))
      }
      await Promise.all(Array.from({ length: 256 }, create))
      return footprint()
    },
  }
}

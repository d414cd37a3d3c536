import { rateOf, sum } from '../../harness/timing.js'
import type { Instance } from './log.js'
import type { Subject, Trial, Writer } from './subject.js'

const WINDOW = 256

type Write = (writer: Writer, deadline: number, instance: Instance) => Promise<void>

function awaited(size: number): Write {
  return (writer, deadline) => writer.fill(Infinity, size, deadline)
}

/** A client that does not keep overlapping appends in order has to wait for each. */
const streamed: Write = async (writer, deadline, { pipelines }) => {
  const pending = Array.from({ length: pipelines ? WINDOW : 1 }, (): Promise<unknown> => Promise.resolve())
  for (let slot = 0; performance.now() < deadline; slot = (slot + 1) % pending.length) {
    await pending[slot]
    pending[slot] = writer.append(1)
  }
  await Promise.all(pending)
}

/** Small commits are packed in the background, which must not happen during a rival's turn. */
function writing(threads: number, write: Write, isPacked = true) {
  return async (subject: Subject): Promise<Trial> => {
    const instance = await subject.open()
    const all: Writer[] = []
    const written = () => sum(all.map(({ length }) => length))
    return {
      async sample(ms) {
        if (all.length === 0 || instance.slowsWithLength) {
          all.push(...(await Promise.all(Array.from({ length: threads }, () => subject.writer(instance)))))
        }
        const [writers, before] = [all.slice(-threads), written()]
        const rate = await rateOf(ms, async (deadline) => {
          await Promise.all(writers.map((writer) => write(writer, deadline, instance)))
          return written() - before
        })
        if (isPacked) await Promise.all(writers.map(async ({ log }) => log.settle?.()))
        return rate
      },

      async finish() {
        await Promise.all(all.map(async ({ log }) => log.seal?.()))
        await instance.close()
        await subject.untimed((fresh) => {
          const verify = async ({ name, length }: Writer) => {
            const log = await fresh.thread(name)
            await subject.events.verify(log, length)
            if (subject.config.place.kind === 'memory') await log.forget?.()
          }
          return Promise.all(all.map(verify))
        })
      },
    }
  }
}

export const WRITES = {
  single: writing(1, awaited(1)),
  threads: writing(64, awaited(1)),
  stream: writing(1, streamed),
  batch: writing(1, awaited(100), false),
}

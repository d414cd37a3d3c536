import assert from 'node:assert/strict'
import { durationOf, median, repeatFor, sum, typicalMs } from '../../harness/timing.js'
import type { Log } from './log.js'
import type { Subject, Trial } from './subject.js'

const TAIL = 10

type History = Awaited<ReturnType<typeof writeHistory>>

/** Writes a thread, noting the position before its last 10 events. */
export function writeHistory(subject: Subject, length: number, appendSize: number) {
  return subject.untimed(async (instance) => {
    const writer = await subject.writer(instance)
    await writer.fill(length - TAIL, appendSize, performance.now() + (subject.config.fillMs ?? Infinity))
    const beforeTail = await writer.log.head!()
    await writer.fill(writer.length + TAIL, appendSize)
    const head = await writer.log.head!()
    await writer.log.seal?.()
    return { name: writer.name, length: writer.length, beforeTail, head }
  })
}

async function readFrom(subject: Subject, log: Log, history: History, position: number, after?: unknown) {
  const checker = subject.events.checker(position)
  await log.read(checker.each, after)
  checker.end(history.length)
}

/** Each replay has a new instance, connected before the clock starts. */
function replay(subject: Subject, history: History): Trial {
  const once = () =>
    subject.timed(async (instance) => {
      const log = await instance.thread(history.name)
      return durationOf(() => readFrom(subject, log, history, 0))
    })
  return {
    async sample(ms) {
      const durations = await repeatFor(ms, once)
      return (durations.length * history.length * 1000) / sum(durations)
    },
    finish: () =>
      subject.untimed(async (fresh) => subject.events.verify(await fresh.thread(history.name), history.length)),
  }
}

export async function resume(subject: Subject, history: History): Promise<Trial> {
  const instance = await subject.open()
  const log = await instance.thread(history.name)
  return {
    sample: (ms) => typicalMs(ms, () => readFrom(subject, log, history, history.length - TAIL, history.beforeTail)),
    finish: () => instance.close(),
  }
}

/** Opening an instance is part of the time; closing it is not. */
export function coldHead(subject: Subject, history: History): Trial {
  function once(): Promise<number> {
    const began = performance.now()
    return subject.timed(async (instance) => {
      const head = await (await instance.thread(history.name)).head!()
      const ms = performance.now() - began
      assert.deepEqual(head, history.head)
      return ms
    })
  }
  return { sample: async (ms) => median(await repeatFor(ms, once)) }
}

const histories = new Map<number, History>()

/** Workloads that read the same kind of history share it. */
function reading(trial: (subject: Subject, history: History) => Trial | Promise<Trial>, full: number, size: number) {
  return async (subject: Subject): Promise<Trial> => {
    const length = Math.ceil(full * subject.config.scale)
    const history = histories.get(full) ?? (await writeHistory(subject, length, size))
    histories.set(full, history)
    return { ...(await trial(subject, history)), cutTo: history.length < length ? history.length : undefined }
  }
}

export const READS = {
  replay: reading(replay, 100_000, 100),
  'replay-singly': reading(replay, 10_000, 1),
  resume: reading(resume, 100_000, 100),
  'cold-head': reading(coldHead, 100_000, 100),
}

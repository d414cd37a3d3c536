import assert from 'node:assert/strict'
import { durationOf, medianOf, repeatFor } from '../harness/timing.mjs'
import { withRequests } from '../stores/subject.mjs'

const TAIL = 10

/** Writes a thread, noting the position before its last 10 events. */
export function writeHistory(subject, length, appendSize) {
  return subject.withInstance({ untimed: true }, async (instance) => {
    const writer = await subject.writer(instance)
    await writer.fill(length - TAIL, appendSize, subject.fillDeadline())
    const beforeTail = await writer.log.head()
    await writer.fill(writer.length + TAIL, appendSize)
    const head = await writer.log.head()
    await writer.log.seal?.()
    const boundedTo = writer.length < length ? writer.length : undefined
    return { name: writer.name, length: writer.length, beforeTail, head, boundedTo }
  })
}

async function timeRead(subject, log, { length }, position, after) {
  const checker = subject.events.checker(position)
  const ms = await durationOf(() => log.read(checker.each, after))
  checker.end(length)
  return ms
}

/** Each replay has a new instance, connected before the clock starts. */
export function replay(subject, history) {
  const once = () =>
    subject.withInstance({}, async (instance) => {
      const log = await instance.thread(history.name, {})
      return withRequests(instance, async () => ({ ms: await timeRead(subject, log, history, 0) }))
    })
  return {
    async sample(ms) {
      const replays = await repeatFor(ms, once)
      const count = replays.length * history.length
      const seconds = replays.reduce((total, each) => total + each.ms, 0) / 1000
      const { length, boundedTo } = history
      return { value: count / seconds, count, length, boundedTo, requests: replays[0].requests }
    },
    finish: () =>
      subject.withInstance({ untimed: true }, async (instance) =>
        subject.events.verify(await instance.thread(history.name, {}), history.length),
      ),
  }
}

export async function resume(subject, history) {
  const instance = await subject.open()
  const log = await instance.thread(history.name, {})
  const once = () => timeRead(subject, log, history, history.length - TAIL, history.beforeTail)
  return {
    sample: async (ms) => ({ ...(await medianOf(ms, once)), boundedTo: history.boundedTo }),
    finish: () => instance.close?.(),
  }
}

/** Opening an instance is part of the time; closing it is not. */
export function coldHead(subject, history) {
  async function once() {
    const began = performance.now()
    return subject.withInstance({}, async (instance) => {
      const head = await (await instance.thread(history.name, {})).head()
      const ms = performance.now() - began
      assert.deepEqual(head, history.head)
      return ms
    })
  }
  return { sample: async (ms) => ({ ...(await medianOf(ms, once)), boundedTo: history.boundedTo }) }
}

const histories = new Map()

/** Workloads that read the same kind of history share it. */
function reading(workload, length, appendSize) {
  return async (subject) => {
    const { scale } = subject.config
    if (!histories.has(length)) histories.set(length, await writeHistory(subject, length * scale, appendSize))
    return workload(subject, histories.get(length))
  }
}

export const READS = {
  replay: reading(replay, 100_000, 100),
  'replay-singly': reading(replay, 10_000, 1),
  resume: reading(resume, 100_000, 100),
  'cold-head': reading(coldHead, 100_000, 100),
}

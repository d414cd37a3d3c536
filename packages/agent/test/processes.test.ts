import { fork } from 'node:child_process'
import { on } from 'node:events'
import { activeRun, cancelRun, compact, observeRun, respond, startRun, transcript } from '@journal/agent'
import { createStorage, DURABLE_KINDS, openJournal } from '@journal/stores'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { eventsOf, failureOf } from './setup.js'

const muchLater = () => Date.now() + 3_600_000

describe.each(DURABLE_KINDS)('across processes on %s', (kind) => {
  let storage: any
  let journal: any
  beforeAll(async () => {
    storage = await createStorage(kind)
    journal = await openJournal(storage.location)
    await journal.ready()
  })
  afterAll(async () => {
    await journal.close()
    await storage.dispose()
  })

  /** Starts producers at the same moment. `next` gives what each says. */
  async function producers(threadId, count) {
    const key = { sessionId: 's', threadId }
    const all = Array.from({ length: count }, () => {
      const child = fork(
        new URL('producer.mjs', import.meta.url),
        [JSON.stringify({ location: storage.location, key })],
        { execArgv: [] },
      )
      onTestFinished(() => void child.kill('SIGKILL'))
      const messages = on(child, 'message')
      return { child, next: async () => (await messages.next()).value[0] }
    })
    await Promise.all(all.map(({ next }) => next()))
    for (const { child } of all) child.send('go')
    const said = await Promise.all(all.map(({ next }) => next()))
    return { thread: journal.thread(key), said, ...all[said.indexOf('streaming')] }
  }

  /** The run's text has no hole, and its one terminal event comes after all of it. */
  async function expectEnded(thread, runId, outcome) {
    const events = (await eventsOf(thread)).filter((event) => event.runId === runId || event.messageId === runId)
    const texts = events.slice(1, -1).map(({ text }) => text)
    expect(texts.length).toBeGreaterThanOrEqual(20)
    expect(texts).toEqual(texts.map((_, index) => `${index} `))
    expect(events.at(-1).outcome).toBe(outcome)
  }

  test('one of three racing producers runs, until another process cancels it', async () => {
    const { thread, said, next } = await producers('cancel', 3)
    expect(said.filter((word) => word !== 'streaming')).toEqual(['RUN_ACTIVE', 'RUN_ACTIVE'])
    expect((await failureOf(compact(thread, { mode: 'hard', summarize: () => 'Unused' }))).code).toBe('RUN_ACTIVE')
    const { id } = await activeRun(thread)
    expect(await cancelRun(thread, id)).toBe(true)
    expect(await next()).toBe('RUN_ENDED')
    await expectEnded(thread, id, 'cancelled')
  })

  test('a producer that is taken over in mid-stream commits nothing more', async () => {
    const { thread, next } = await producers('takeover', 1)
    const { id } = await activeRun(thread)
    const successor = await startRun(thread, { clock: muchLater })
    expect([await next(), await successor.finish()]).toEqual(['RUN_ENDED', true])
    await expectEnded(thread, id, 'interrupted')
  })

  test('the reader of a killed producer gets its text and an end', async () => {
    const { thread, child } = await producers('killed', 1)
    const run = await activeRun(thread)
    let clock = Date.now
    child.once('exit', () => (clock = muchLater))
    const seen = []
    for await (const { events } of observeRun(thread, run, { clock: () => clock(), intervalMs: 20 })) {
      seen.push(...events)
      child.kill('SIGKILL')
    }
    expect(seen).toEqual(await eventsOf(thread))
    await expectEnded(thread, run.id, 'interrupted')
    expect((await transcript(thread)).messages[0].status).toBe('incomplete')
  })

  test('one of the responses that race over separate connections is accepted', async () => {
    const key = { sessionId: 's', threadId: 'request' }
    await journal.thread(key).append([{ type: 'CLARIFICATION_REQUEST', requestId: 'q', question: '?' }])
    const answer = async (text) => {
      const own = await openJournal(storage.location)
      onTestFinished(() => own.close())
      return (await respond(own.thread(key), { type: 'CLARIFICATION_RESPONSE', requestId: 'q', answer: text })).accepted
    }
    expect((await Promise.all(['a', 'a', 'b', 'c'].map(answer))).filter(Boolean)).toHaveLength(1)
  })
})

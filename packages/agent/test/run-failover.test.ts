import { startRun } from '@journal/agent'
import { Journal, memoryStore } from '@journal/memory'
import { restorable } from '@journal/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'
import { delta, eventsOf, failureOf, KEY, user } from './setup.js'

const outcomesOf = async (thread) =>
  (await eventsOf(thread)).flatMap(({ runId, outcome }) => (outcome ? [`${runId} ${outcome}`] : []))

function setUp() {
  const { store, backUp } = restorable(memoryStore)
  const [thread, rival] = [0, 1].map(() => {
    const journal = new Journal({ ...store })
    onTestFinished(() => journal.close())
    return journal.thread(KEY)
  })
  return { thread, rival, backUp }
}

test('a run whose start the store lost cannot write into the run that came in its place', async () => {
  const { thread, rival, backUp } = setUp()
  await thread.append([user('u')])
  const restore = backUp()
  const first = await startRun(thread, { id: 'A', checkIntervalMs: 60_000 })
  restore()
  const second = await startRun(rival, { id: 'B' })
  await first.publish(delta('a', 'stale'))
  expect((await failureOf(first.flush())).code).toBe('RUN_ENDED')
  expect([await first.finish(), await second.finish(), await outcomesOf(rival)]).toEqual([false, true, ['B succeeded']])
})

test.each(['idle', 'publishing', 'finishing'])('a run whose output the store lost fails while %s', async (doing) => {
  const { thread, rival, backUp } = setUp()
  const run = await startRun(thread, { id: 'A', checkIntervalMs: doing === 'idle' ? 5 : 60_000 })
  const restore = backUp()
  await run.publish(delta('a', 'lost'))
  await run.flush()
  restore()
  await rival.append([user('one'), user('two')])
  if (doing === 'publishing') await run.publish(delta('a', 'more'))
  if (doing !== 'idle') expect((await failureOf(run.finish())).code).toBe('CURSOR_CONFLICT')
  await vi.waitFor(async () => expect(await outcomesOf(rival)).toEqual(['A failed']), { timeout: 20_000 })
  expect(run.signal.aborted).toBe(true)
})

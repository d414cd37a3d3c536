import { fork } from 'node:child_process'
import { once } from 'node:events'
import { createStorage, openJournal } from '@journal/stores'
import { Workflows, workflowJournal } from '@journal/workflow'
import { expect, onTestFinished, test } from 'vitest'

const [TASKS, TOPICS, KILLS_A_MEMBER, SEED] = [48, 4, 2, 18]
const TEAM = ['coder', 'coder', 'reviewer', 'reviewer']

test('a team that is killed at random ends every message once, in order, at an exact cost', {
  timeout: 240_000,
}, async () => {
  const { location, dispose } = await createStorage('postgres')
  const journal = await openJournal(location)
  const children = new Set()
  let [isDone, kills, seed] = [false, 0, SEED]
  const random = (below) => (seed = (seed * 48_271) % 0x7fffffff) % below
  onTestFinished(async () => {
    isDone = true
    await Promise.all([...children].map((child) => child.kill('SIGKILL') && once(child, 'exit')))
    await journal.close()
    await dispose()
  })
  const workflow = new Workflows(journal, { authority: () => true }).workflow({
    projectId: 'p',
    workflowId: 'w',
    actor: 'x',
  })
  await Promise.all(['planner', 'coder', 'reviewer'].map((name) => workflow.join(name)))

  async function supervise(participantId) {
    const deaths = Array.from({ length: KILLS_A_MEMBER }, () => ({ atMessage: 1 + random(4), afterMs: random(25) }))
    while (!isDone) {
      const child = fork(new URL('team-member.mjs', import.meta.url), [JSON.stringify({ location, participantId })], {
        execArgv: [],
      })
      children.add(child)
      const death = deaths.pop()
      child.on(
        'message',
        () => death && --death.atMessage === 0 && setTimeout(() => child.kill('SIGKILL'), death.afterMs),
      )
      const [, signal] = await once(child, 'exit')
      children.delete(child)
      expect(signal).toBe('SIGKILL')
      kills++
    }
  }

  const tasks = Array.from({ length: TASKS }, (_, task) => ({ payload: { task }, conversationId: `${task % TOPICS}` }))
  await Promise.all(
    tasks.map((task, key) =>
      workflow.send({ from: 'planner', to: 'coder', idempotencyKey: `${key}`, maxAttempts: 20, ...task }),
    ),
  )
  const reviewed = new Set()
  const stop = new AbortController()
  function handle({ payload }) {
    if (reviewed.add(payload.task).size === TASKS) stop.abort()
  }
  await Promise.race([workflow.work({ participantId: 'planner', handle, signal: stop.signal }), ...TEAM.map(supervise)])

  const { events } = await workflowJournal(journal).thread({ sessionId: 'p', threadId: 'w' }).read().toArray()
  const acknowledged = events
    .filter(({ type }) => type === 'MESSAGE_ACKNOWLEDGED')
    .map(({ messageId }) => events[messageId - 1])
  const byTopic = (list) =>
    list.toSorted((a, b) => a.conversationId - b.conversationId).map(({ payload }) => payload.task)
  for (const name of ['coder', 'reviewer', 'planner'])
    expect(byTopic(acknowledged.filter(({ to }) => to === name))).toEqual(byTopic(tasks))
  expect(byTopic(events.filter(({ purpose }) => purpose === 'progress'))).toEqual(byTopic(tasks))
  expect((await workflow.reconcileUsage({ receipts: 2 * TASKS })).meters[0].amount).toBe('0.96')
  expect(kills).toBeGreaterThanOrEqual(4)
})

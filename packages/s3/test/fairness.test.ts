import { setTimeout as sleep } from 'node:timers/promises'
import { waitFor } from '@journal/testkit'
import { expect, test } from 'vitest'
import { after, note, place, texts } from './rig.ts'

function writerAt(here, latencyMs) {
  const writer = here.open()
  if (latencyMs > 0)
    writer.always(
      () => true,
      after(() => sleep(latencyMs)),
    )
  return writer
}

/** Every writer appends without pause until each has committed `least` times. Any failed append rejects. */
async function hammer(here, latencies, least) {
  const counts = latencies.map(() => 0)
  await Promise.all(
    latencies.map(async (latencyMs, index) => {
      const { thread } = writerAt(here, latencyMs)
      for (; counts.some((count) => count < least); counts[index]++) await thread.append([note(`${index}`)])
    }),
  )
  const stored = await texts(here.open().thread)
  expect(latencies.map((_, index) => stored.filter((text) => text === `${index}`).length)).toEqual(counts)
}

test('eight writers 30 ms from the server all progress', () => hammer(place(), Array(8).fill(30), 3))

test('a distant writer is not starved by near ones', () => hammer(place(), [0, 0, 0, 100], 2))

test('a writer that has had the thread to itself lets a newcomer in', async () => {
  const here = place()
  const { thread } = writerAt(here, 30)
  await thread.append([note()])
  let isDone = false
  const newcomer = writerAt(here, 30)
    .thread.append([note('newcomer')])
    .finally(() => (isDone = true))
  while (!isDone) await thread.append([note()])
  await newcomer
  expect(await texts(thread)).toContain('newcomer')
})

test('the request of a writer that died is removed, and holds no one up for good', async () => {
  const here = place()
  const [busy, dying] = [writerAt(here, 0), writerAt(here, 100)]
  await busy.thread.append([note()])
  const isDead = () =>
    dying.requests.some(({ method, path, status }) => method === 'PUT' && path.includes('/waiting/') && status)
  dying.heal()
  dying.always(isDead, () => Promise.reject(new Error('dead')))
  dying.always(
    ({ method, path }) => method === 'PUT' && path.includes('/heads/'),
    after(() => busy.thread.append([note()])),
  )
  dying.thread.append([note()]).catch(() => {})
  await waitFor(isDead)
  await waitFor(async () => {
    await busy.thread.append([note()])
    return (await here.keys('waiting/')).length === 0
  })
  dying.heal()
})

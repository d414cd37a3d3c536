import { expect, test, vi } from 'vitest'
import { at, failureOf, note, setup } from './setup.js'

const collect = (texts, { text }) => (texts.push(text), texts)
const reaches = (live, snapshot) => vi.waitFor(() => expect(live.getSnapshot()).toEqual(snapshot), { timeout: 20_000 })

test('project folds a range, with an asynchronous reducer too', async () => {
  const { thread } = setup()
  expect(await thread.project(collect, [])).toEqual({ state: [], cursor: at(1, 0) })
  await thread.append([1, 2, 3, 4].map((text) => note(text)))
  const sum = async (total, { text }) => total + text
  expect(await thread.project(sum, 0, { after: at(1, 1), through: 3 })).toEqual({ state: 5, cursor: at(1, 3) })
})

test('a live projection follows appends, and starts afresh after a replace and a delete', async () => {
  const { thread, rival } = setup()
  await rival.append([note('a')])
  const live = thread.projectLive(collect, () => [])
  await live.ready
  expect(live.state).toEqual(['a'])
  const { cursor } = await rival.append([note('b')])
  await reaches(live, { state: ['a', 'b'], cursor, status: 'live' })
  await rival.replace([note('summary')], { expected: cursor })
  await reaches(live, { state: ['summary'], cursor: at(2, 1), status: 'live' })
  await rival.delete()
  await reaches(live, { state: [], cursor: at(3, 0), status: 'live' })
  await live.close()
  expect(live.getSnapshot().status).toBe('closed')
})

test('its cursor stops before the event that the reducer failed on, and it can go on from there', async () => {
  const { thread } = setup()
  await thread.append(['a', 'bad', 'c'].map((text) => note(text)))
  const error = new Error('reducer')
  const live = thread.projectLive(
    (texts, event) => (event.text === 'bad' ? Promise.reject(error) : collect(texts, event)),
    () => [],
  )
  expect(await failureOf(live.ready)).toBe(error)
  expect(live.getSnapshot()).toEqual({ state: ['a'], cursor: at(1, 1), status: 'failed', error })
  const resumed = thread.projectLive(collect, () => [], { from: live.getSnapshot() })
  await resumed.ready
  expect(resumed.state).toEqual(['a', 'bad', 'c'])
})

test('it outlasts a store that is down, and ends with the journal', async () => {
  const { journal, thread, rival, hooks } = setup({ timeoutMs: 30 })
  const live = thread.projectLive(collect, () => [])
  await live.ready
  hooks.read = () => Promise.reject(new Error('down'))
  const noticed = new Promise(live.subscribe)
  await rival.append([note('a')])
  expect((await noticed).status).toBe('catching-up')
  delete hooks.read
  await reaches(live, { state: ['a'], cursor: at(1, 1), status: 'live' })
  await journal.close()
  await live.done
})

import { expect, test, vi } from 'vitest'
import { API, calls, says, setup, until } from './setup.js'
import { VERSIONS } from './versions.js'

async function startPolled(app) {
  const body = JSON.stringify({ id: 'c', message: { id: 'u', role: 'user', parts: [{ type: 'text', text: 'Hi' }] } })
  const headers = { 'content-type': 'application/json' }
  const started = await (await app.server(new Request(`${API}?poll`, { method: 'POST', headers, body }))).json()
  const ask = (query, headers?) =>
    app.other(new Request(`${API}/c/chunks?${new URLSearchParams({ run: started.runId, ...query })}`, { headers }))
  let last = started
  const chunks = []
  const pollUntil = (isDone) =>
    until(async () => {
      last = await (await ask({ seen: last.seen })).json()
      chunks.push(...last.chunks)
      expect(isDone(last)).toBe(true)
    })
  return { ask, chunks, pollUntil, cursor: () => last.cursor }
}

test('polls carry each piece of an answer once', async () => {
  const app = setup(VERSIONS[0])
  app.steps.push([...says('One ', 'two ', 'three'), ...calls('weather')], says('Cold.'))
  const gate = app.holdAt(4)
  const { chunks, pollUntil } = await startPolled(app)
  await pollUntil(() => chunks.some(({ delta }) => delta))
  gate.release()
  await pollUntil(({ isOver }) => isOver)
  expect(chunks.map(({ delta }) => delta ?? '').join('')).toBe('One two threeCold.')
  expect(chunks.filter(({ type }) => type === 'start' || type === 'tool-output-available')).toHaveLength(2)
})

test('a poll is for readers alone, and gives nothing private', async () => {
  const app = setup(VERSIONS[0], {
    authorize: ({ request }) => !request.headers.has('stranger'),
    answerOptions: { messageMetadata: () => ({ shown: 1, serverOnly: 'a secret cost' }) },
  })
  app.steps.push(calls('broken'))
  const { ask, chunks, pollUntil } = await startPolled(app)
  await pollUntil(({ isOver }) => isOver)
  expect(JSON.stringify(await app.thread.read().toArray())).toMatch(/a secret cost.*:..secret/)
  expect(JSON.stringify(chunks)).toMatch(/shown.*tool-output-error/)
  expect(JSON.stringify(chunks)).not.toContain('secret')
  expect((await ask({}, { stranger: '1' })).status).toBe(403)
})

test('a poll never waits, since its reader could lose the chat meanwhile', async () => {
  const app = setup(VERSIONS[0])
  const { ask, pollUntil, cursor } = await startPolled(app)
  await pollUntil(({ isOver }) => isOver)
  const timers = vi.spyOn(globalThis, 'setTimeout')
  expect((await ask({ after: cursor(), wait: '' })).status).toBe(204)
  expect(timers).not.toHaveBeenCalledWith(expect.anything(), 20_000)
  timers.mockRestore()
})

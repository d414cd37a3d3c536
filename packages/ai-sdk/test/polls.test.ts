import { setImmediate } from 'node:timers/promises'
import { saveSnapshot } from '@journal/agent/layer'
import { expect, test, vi } from 'vitest'
import { API, calls, json, says, setup, until } from './setup.js'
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

test('a poll asks the store for the head, and reads only if there are new events', async () => {
  const app = setup(VERSIONS[0])
  const delta = { type: 'TEXT_DELTA', messageId: 'a', text: 'x' }
  const poll = (after) => app.other(new Request(`${API}/c/state?last=3${after ? `&after=${after}` : ''}`))
  await app.thread.append([delta])
  const cursorIn = async (response) => JSON.parse((await response.json()).rest).cursor
  const first = await cursorIn(await poll(''))
  await app.thread.append([delta])
  const [head, read] = [vi.spyOn(app.store, 'head'), vi.spyOn(app.store, 'read')]
  const cursor = await cursorIn(await poll(first))
  expect((await poll(cursor)).status).toBe(204)
  expect([head.mock.calls.length, read.mock.calls.length]).toEqual([2, 1])
})

/** Steps whose parts stream side by side, under ids that repeat. */
function* interleaved(random) {
  const pieces = (text) => text.match(new RegExp(`.{1,${1 + random(9)}}`, 'g'))
  const text = (kind, id, more = random(2) ? () => {} : rarely) => [
    { type: `${kind}-start`, id },
    ...pieces(`Do not go out for ${random(99)} days.`).map((delta) => ({
      type: `${kind}-delta`,
      id,
      delta,
      ...more(),
    })),
    { type: `${kind}-end`, id },
  ]
  const call = (toolCallId, input = { city: 'Oslo'.repeat(1 + random(4)) }) => [
    { type: 'tool-input-start', toolCallId, toolName: 'weather' },
    ...pieces(JSON.stringify(input)).map((inputTextDelta) => ({
      type: 'tool-input-delta',
      toolCallId,
      inputTextDelta,
    })),
    { type: 'tool-input-available', toolCallId, toolName: 'weather', input },
    ...some((output) => ({ type: 'tool-output-available', toolCallId, output, preliminary: true, ...rarely() })),
    { type: 'tool-output-available', toolCallId, output: 7 },
  ]
  const some = (make) => Array.from({ length: random(8) }, () => make(random(1000)))
  const rarely = () => (random(2) ? {} : { providerMetadata: { p: { n: random(9) } } })
  const progress = () => some((data) => ({ type: 'data-progress', id: `${random(2)}`, data }))
  const toasts = () => some((data) => ({ type: `data-toast${random(2)}`, data, transient: true }))
  const value = (depth) => (depth && random(3) ? { [['a', 'b'][random(2)]]: value(depth - 1) } : random(9))
  const metadata = () => some(() => ({ type: 'message-metadata', messageMetadata: { k: value(2) } }))
  for (let step = 0; step < 3; step++) {
    yield { type: 'start-step' }
    const parts = ['0', '1', '2'].map((id) => (random(2) ? call(id) : text(random(2) ? 'text' : 'reasoning', id)))
    parts.push(progress(), toasts(), metadata())
    while (parts.some((part) => part.length > 0)) yield* parts[random(6)].splice(0, 1 + random(6))
    yield { type: random(4) ? 'finish-step' : 'reset-step' }
  }
}

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])(
  'after each poll a page has what the model has sent (seed %i)',
  async (seed) => {
    const random = (below) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * below)
    const { readable, writable } = new TransformStream()
    const model = writable.getWriter()
    const app = setup(VERSIONS[0], { answer: () => readable })
    const { chunks, pollUntil } = await startPolled(app)
    const sent = []
    const expectSame = async () => {
      const { parts, metadata } = await VERSIONS[0].assembleWithSdk(sent)
      for (const message of [await VERSIONS[0].assembleWithSdk(chunks), json((await app.stored())[1])])
        expect([message.parts, message.metadata]).toEqual([parts, metadata])
      expect(chunks.filter(({ transient }) => transient)).toEqual(sent.filter(({ transient }) => transient))
    }
    for (const chunk of interleaved(random)) {
      sent.push(chunk)
      await model.write(chunk)
      if (random(2 + (seed % 12)) > 0) continue
      await setImmediate()
      if (random(3) === 0) await saveSnapshot(app.thread)
      await pollUntil(() => true)
      await expectSame()
    }
    await model.close()
    await pollUntil(({ isOver }) => isOver)
    await expectSame()
  },
)

test("a poll's URL stays short after thousands of data parts, and a made-up one is refused", async () => {
  const rows = Array.from({ length: 3000 }, (_, data) => ({ type: 'data-row', id: `${data}`, data }))
  const app = setup(VERSIONS[0], { answer: () => ReadableStream.from(rows) })
  const { ask, chunks, pollUntil } = await startPolled(app)
  await pollUntil(({ isOver }) => isOver)
  expect(chunks.slice(1)).toEqual(rows)
  const { seen } = await (await ask({})).json()
  expect([seen.length < 20, (await (await ask({ seen })).json()).chunks]).toEqual([true, []])
  expect((await (await ask({ seen: '1x999999999999' })).json()).chunks).toEqual([])
  for (const madeUp of ['x', '-1']) expect((await ask({ seen: madeUp })).status).toBe(400)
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

import { compact } from '@journal/agent'
import { StoreUnavailableError } from '@journal/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { API, calls, chunksIn, gate, json, outline, says, setup, textOf, thinks, until } from './setup.js'
import { VERSIONS } from './versions.js'

const STEPS = [[...thinks('Hm', 'm'), ...says('Let me ', 'look.'), ...calls('weather')], says('It is ', '7.')]
const CHUNKS = 23
const withoutIds = (messages) => json(messages).map(({ id, ...message }) => message)

describe.for(VERSIONS)('ai $version', (sdk) => {
  /** Sends a message, and waits until the answer is held up with two words on the page. */
  async function inMidAnswer(options?) {
    const app = setup(sdk, options)
    app.steps.push(says('One ', 'two ', 'three'))
    const gate = app.holdAt(5)
    const page = app.page()
    const sent = page.sendMessage({ text: 'Count' })
    await until(() => expect(textOf(page.lastMessage)).toBe('One two '))
    return { app, gate, page, sent }
  }

  test.for([0, 1])('after %i turns, a reload at every position of a run ends with the same messages', async (turns) => {
    let expected
    for (let position = 0; position < CHUNKS; position++) {
      const app = setup(sdk)
      const first = app.page()
      if (turns) await first.sendMessage({ text: 'Hi' })
      app.steps.push(...STEPS)
      const gate = app.holdAt(position)
      const sent = first.sendMessage({ text: 'Weather?' })
      await gate.reached
      await until(async () => expect(await app.stored()).toHaveLength(2 * turns + 2))
      const [early, late] = [await app.reload(), await app.reload()]
      const resumed = early.resumeStream()
      await until(() => expect(early.status).not.toBe('ready'))
      gate.release()
      await Promise.all([sent, resumed])
      // This page loaded a part of the answer, and the run ended before it asked for the rest.
      await late.resumeStream()
      const stored = await app.stored()
      for (const page of [first, early, late]) expect([page.status, json(page.messages)]).toEqual(['ready', stored])
      expect(withoutIds(stored)).toEqual((expected ??= withoutIds(stored)))
    }
    const types = expected.at(-1).parts.map(({ type }) => type)
    expect(types).toEqual(['step-start', 'reasoning', 'text', 'tool-weather', 'step-start', 'text'])
  })

  test('a chat with no answer has nothing to resume', async () => {
    expect((await setup(sdk).server(new Request(`${API}/c/stream`))).status).toBe(204)
  })

  test('the run goes on when the browser leaves', async () => {
    const runs = []
    const { app, gate, page } = await inMidAnswer({ waitUntil: (run) => runs.push(run) })
    await page.stop()
    gate.release()
    await runs[0]
    expect(outline(await app.stored())).toEqual(['user: Count', 'assistant: One two three'])
  })

  test('a stop from another process aborts the model, and the answer so far is kept', async () => {
    const { app, page, sent } = await inMidAnswer()
    expect([await app.stop(), await app.stop()]).toEqual([{ stopped: true }, { stopped: false }])
    await sent
    await until(() => expect(app.signals[0].aborted).toBe(true))
    expect([page.status, json(page.messages)]).toEqual(['ready', await app.stored()])
    expect(page.lastMessage.parts.at(-1)).toMatchObject({ text: 'One two ', state: 'done' })
    expect(app.errors).toEqual([])
  })

  test('the chat goes on after a stop at any position', async () => {
    for (let position = 0; position < CHUNKS; position++) {
      const app = setup(sdk)
      app.steps.push(...STEPS)
      const [gate, page] = [app.holdAt(position), app.page()]
      const sent = page.sendMessage({ text: 'Weather?' })
      await gate.reached
      await app.stop()
      await sent
      await page.sendMessage({ text: 'Go on' })
      expect([page.error, app.errors, app.prompt().at(-1).role]).toEqual([undefined, [], 'user'])
      const count = (type) => app.prompt().flatMap(({ content }) => content.filter((part) => part.type === type)).length
      expect(count('tool-result')).toBe(count('tool-call'))
    }
  })

  test('a dead producer ends as an error, for a page that is watching and for one that comes later', async () => {
    const { app, sent, page: first } = await inMidAnswer({ leaseMs: 3000 })
    const watching = await app.reload()
    const resumed = watching.resumeStream()
    await app.journal.close()
    await Promise.all([sent, resumed])
    const later = await app.reload()
    await later.resumeStream()
    expect(first.status).toBe('error')
    for (const page of [watching, later]) {
      expect([page.error.message, textOf(page.lastMessage)]).toEqual(['The answer was interrupted.', 'One two '])
    }
  })

  test.for([false, true])(
    'a load ends a dead answer, and outlasts refused writes (temporary: %s)',
    async (temporary) => {
      const { app, sent } = await inMidAnswer()
      await app.journal.close()
      await sent
      const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000)
      onTestFinished(() => later.mockRestore())
      const full = vi
        .spyOn(app.store, 'append')
        .mockRejectedValue(new StoreUnavailableError('No writes.', { temporary }))
      expect((await app.other(new Request(`${API}/c/state`))).status).toBe(200)
      expect([textOf((await app.stored()).at(-1)), full.mock.calls.length > 0]).toEqual(['One two ', true])
      full.mockRestore()
      expect((await app.stored()).at(-1).metadata).toEqual({ cutOff: 'interrupted' })
    },
  )

  test('50,000 deltas are resumed as one', async () => {
    const chunks = [{ type: 'start' }, ...says(...Array(50_000).fill('x'))]
    const runs = []
    const app = setup(sdk, { answer: () => ReadableStream.from(chunks), waitUntil: (run) => runs.push(run) })
    await app.post({ messages: [{ id: 'u', role: 'user', parts: [{ type: 'text', text: 'Go' }] }] })
    await runs[0]
    const wire = await (await app.other(new Request(`${API}/c/stream`))).text()
    expect(wire.match(/"delta":"x*"/g)).toEqual([`"delta":"${'x'.repeat(50_000)}"`])
  })

  test('a slow reader gets the rest of an answer that was compacted under it', async () => {
    const { app, gate, sent } = await inMidAnswer()
    const unread = await app.other(new Request(`${API}/c/stream`))
    gate.release()
    await sent
    await compact(app.thread, {
      mode: 'hard',
      keepTurns: 0,
      throughMessageId: (await app.stored())[0].id,
      summarize: () => 'Hi',
    })
    expect((await app.thread.head()).generation).toBe(2)
    const page = app.page([], {}, () => unread)
    await page.resumeStream()
    expect([page.status, json(page.lastMessage)]).toEqual(['ready', (await app.stored()).at(-1)])
  })

  test('a reader gets each transient part once, though the answer was compacted under it', async () => {
    const [held, ticks] = [gate(3), [1, 2, 3, 4].map((data) => ({ type: 'data-tick', data, transient: true }))]
    const chunks = [{ type: 'start' }, { type: 'data-kept', data: 0 }, ...ticks, { type: 'finish' }]
    const app = setup(sdk, { answer: () => ReadableStream.from(chunks).pipeThrough(held.stream) })
    const heard = []
    const sent = app.page([], { onData: ({ data }) => heard.push(data) }).sendMessage({ text: 'Hi' })
    await until(() => expect(heard).toEqual([0, 1]))
    const unread = await app.other(new Request(`${API}/c/stream`))
    held.release()
    await sent
    const throughMessageId = (await app.stored())[0].id
    await compact(app.thread, { mode: 'hard', keepTurns: 0, throughMessageId, summarize: () => 'Hi' })
    expect((await chunksIn(unread)).filter(({ transient }) => transient)).toEqual(ticks.slice(1))
  })
})

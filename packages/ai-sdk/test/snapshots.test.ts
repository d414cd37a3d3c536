import { AsyncLocalStorage } from 'node:async_hooks'
import { exportThread, transcript, transcriptProjection } from '@journal/agent'
import { saveSnapshot } from '@journal/agent/layer'
import { withoutServerOnly } from '@journal/core/layer'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { API, calls, chunksIn, json, outline, says, setup, textOf, thinks, until } from './setup.js'
import { VERSIONS } from './versions.js'

const question = (id) => ({ id, role: 'user', parts: [{ type: 'text', text: id }] })
const get = async (app, path) => app.other(new Request(`${API}/c/${path}`))

async function snapshotOf({ journal }) {
  const maintenance = journal.maintenance()
  const record = (await maintenance.list().toArray()).find(({ snapshot }) => snapshot)
  return JSON.stringify((await maintenance.thread(record).read().toArray()).events)
}

/** Chunks in a sensible order, with a few that are rare or out of place. */
function randomChunks(random) {
  const maybe = (fields, odds = 3) => (random(odds) === 0 ? fields : {})
  const extra = () => ({ ...maybe({ providerMetadata: { p: { n: random(9) } } }), ...maybe({ novel: 1 }, 60) })
  const text = (kind, id = `${random(2)}`) => [
    { type: `${kind}-start`, id, ...extra() },
    { type: `${kind}-delta`, id, delta: 'Hi', ...extra() },
    { type: `${kind}-end`, id, ...extra(), ...maybe({ citations: [{ url: 'u' }] }, 9) },
  ]
  const tool = (toolCallId = `c${random(6)}`, named = { toolName: 't', ...maybe({ dynamic: true }) }) => {
    const call = () => ({
      toolCallId,
      ...extra(),
      ...maybe({ providerExecuted: true }),
      ...maybe({ toolMetadata: { m: random(9) } }),
    })
    const approvalId = `approval-${toolCallId}`
    return [
      { type: 'tool-input-start', ...call(), ...named, ...maybe({ title: 'Title' }) },
      random(4) > 0
        ? { type: 'tool-input-available', ...call(), ...named, input: { a: 1 } }
        : {
            type: 'tool-input-error',
            ...call(),
            ...named,
            input: '{',
            errorText: 'Bad',
            ...maybe({ dynamic: true, title: 'T' }),
          },
      ...(random(3) > 0
        ? []
        : [
            { type: 'tool-approval-request', toolCallId, approvalId, ...maybe({ signature: 's' }) },
            { type: 'tool-approval-response', approvalId, approved: true, ...maybe({ reason: 'Fine' }) },
          ]),
      [
        { type: 'tool-output-available', ...call(), output: [null, 7][random(2)] },
        { type: 'tool-output-error', ...call(), errorText: 'No' },
        { type: 'tool-output-denied', toolCallId },
      ][random(3)],
    ]
  }
  const value = (depth) =>
    [1, null, [2], { [['a', 'b', 'constructor'][random(3)]]: depth && value(depth - 1) }][random(4)]
  const metadata = () => ({ type: 'message-metadata', messageMetadata: { [`k${random(2)}`]: value(3) } })
  const pieces = [
    () => text('text'),
    () => text('reasoning'),
    tool,
    tool,
    () => [{ type: 'finish-step' }, { type: 'start-step' }],
    () => [{ type: 'data-x', data: random(9), ...maybe({ id: 'd' }), ...maybe({ transient: true }) }],
    () => [
      { type: 'source-url', sourceId: 's', url: 'u', ...extra() },
      { type: 'file', mediaType: 'm', url: 'u' },
    ],
    () => [{ type: 'custom', kind: 'p.start', ...extra() }],
    () => [metadata(), metadata()],
  ]
  const chunks = Array.from({ length: 1 + random(5) }, () => pieces[random(pieces.length)]()).flat()
  if (random(3) === 0) chunks.splice(random(chunks.length), 0, ...chunks.splice(random(chunks.length), 1))
  return [{ type: 'start', messageId: 'm' }, ...chunks.filter(() => random(15) > 0)]
}

describe.for(VERSIONS)('ai $version', (sdk) => {
  test("wherever the quick assembler gives a message, it is the SDK's own", async () => {
    let seed = 1
    const random = (below) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * below)
    let built = 0
    for (let round = 0; round < 600; round++) {
      const chunks = randomChunks(random)
      const message = sdk.assemblePlain(chunks)
      if (!message) continue
      built++
      expect(json(message), JSON.stringify(chunks)).toEqual(await sdk.assembleWithSdk(chunks))
    }
    expect(built).toBeGreaterThan(200)
  })

  test('the quick assembler takes an answer with bad input to a tool, and call ids that repeat', async () => {
    const app = setup(sdk)
    const broken = calls('weather').map((part) => (part.type === 'tool-call' ? { ...part, input: '{' } : part))
    app.steps.push(broken, calls('weather'), says('Cold.'))
    const page = app.page()
    await page.sendMessage({ text: 'Weather?' })
    const chunks = await chunksIn(await get(app, 'stream'))
    expect(chunks.map(({ type }) => type)).toContain('tool-input-error')
    expect(sdk.assemblePlain(chunks)).toEqual(json(page.lastMessage))
  })

  test('a chat loads, resumes and goes on from its snapshot as from its events, and reads none of them', async () => {
    const app = setup(sdk)
    const page = app.page()
    app.steps.push([...thinks('Hm', 'm'), ...calls('weather'), ...calls('broken')], says('It is ', 'cold.'))
    await page.sendMessage({ text: 'Weather?' })
    const views = async () => [await app.stored(), await (await get(app, 'stream')).text()]
    const before = await views()
    await saveSnapshot(app.thread)
    const read = vi.spyOn(app.store, 'read')
    expect(await views()).toEqual(before)
    expect(read.mock.calls.filter(([{ key }]) => key.namespace === '')).toEqual([])
    expect(before[0]).toEqual(json(page.messages))
    await page.sendMessage({ text: 'Thanks' })
    expect(JSON.stringify(app.prompt())).toContain('postgres://secret')
  })

  test('a snapshot holds the content of an answer once, though every delta has metadata', async () => {
    const app = setup(sdk)
    const providerMetadata = { mock: { itemId: 'i' } }
    const thoughts = thinks('Let ', 'me ', 'ponder').map((part) => ({ ...part, providerMetadata }))
    app.steps.push([...thoughts, ...calls('weather')], says('It is ', 'freezing.'))
    await app.page().sendMessage({ text: 'Weather?' })
    await saveSnapshot(app.thread)
    const stored = await snapshotOf(app)
    expect(['ponder', 'Oslo', 'degrees', 'freezing'].map((word) => stored.split(word).length - 1)).toEqual([1, 1, 1, 1])
  })

  test('of what is sent whole each time that it grows, a snapshot and a replay hold only the newest', async () => {
    const call = { toolCallId: 'c', toolName: 'ask' }
    const growing = (make) => Array.from({ length: 50 }, (_, n) => make({ note: 'Drafted', text: 'a'.repeat(n) }))
    const chunks = [
      { type: 'tool-input-start', ...call },
      ...['{"to":', '"Oslo"}'].flatMap((inputTextDelta) => [
        { type: 'tool-input-delta', toolCallId: 'c', inputTextDelta },
        { type: 'data-status', transient: true, data: 1 },
      ]),
      { type: 'tool-input-available', ...call, input: { to: 'Oslo' } },
      ...growing((output) => ({ type: 'tool-output-available', toolCallId: 'c', output, preliminary: true })),
      ...growing((data) => ({ type: 'data-document', id: 'd', data })),
      { type: 'tool-output-available', toolCallId: 'c', output: 'Done' },
    ]
    const app = setup(sdk, { answer: () => ReadableStream.from(chunks) })
    await app.page().sendMessage({ text: 'Write' })
    await saveSnapshot(app.thread)
    for (const text of [await snapshotOf(app), await (await get(app, 'stream')).text()])
      expect(['Drafted', 'Oslo'].map((word) => text.split(word).length - 1)).toEqual([1, 1])
    expect((await transcript(app.thread)).messages[1].parts).toMatchObject([
      { result: { output: 'Done' } },
      { content: { data: { text: 'a'.repeat(49) } } },
    ])
  })

  test.for([
    ['transient data', (n) => ({ type: 'data-code', data: 'a'.repeat(n), transient: true })],
    ["the message's metadata", (n) => ({ type: 'message-metadata', messageMetadata: { usage: { tokens: n } } })],
    ['a data part', (n) => ({ type: 'data-count', id: 'n', data: n })],
    ["a provider's metadata", (n) => ({ type: 'text-delta', id: 't', delta: '.', providerMetadata: { p: { n } } })],
  ])('a snapshot does not grow with %s that comes with every token', async ([, beside]) => {
    const tokens = Array.from({ length: 200 }, (_, n) => [{ type: 'text-delta', id: 't', delta: 'a' }, beside(n)])
    const chunks = [{ type: 'text-start', id: 't' }, ...tokens.flat(), { type: 'text-end', id: 't' }]
    const app = setup(sdk, { answer: () => ReadableStream.from(chunks) })
    const page = app.page()
    await page.sendMessage({ text: 'Write' })
    await saveSnapshot(app.thread)
    expect((await snapshotOf(app)).length).toBeLessThan(3000)
    expect(await app.stored()).toEqual(json(page.messages))
  })

  test("a browser's snapshot takes a later version of a data part as the transcript does", async () => {
    const job = (data) => ({ type: 'data-job', id: 'j', data })
    const app = setup(sdk, { answer: () => ReadableStream.from([job('queued')]) })
    await app.page().sendMessage({ text: 'Start' })
    const { reduce, view } = transcriptProjection
    const { data } = json(await reduce.snapshot.take(app.thread, {}))
    const messageId = (await app.stored())[1].id
    const { events } = await app.thread.append([{ type: 'CONTENT_ADDED', messageId, content: job('done') }])
    const { messages } = view(events.reduce(reduce, reduce.snapshot.restore(data)))
    expect(messages).toEqual((await transcript(app.thread)).messages)
    expect(messages[1].parts).toMatchObject([{ content: job('done') }])
  })

  test('messages are paged from the end', async () => {
    const app = setup(sdk)
    for (const id of ['one', 'two', 'three']) await (await app.post({ messages: [question(id)] })).text()
    expect(outline(await (await get(app, 'messages?last=2')).json())).toEqual(['user: three', 'assistant: OK'])
    expect(outline(await (await get(app, 'messages?last=3&before=two')).json())).toEqual(['user: one', 'assistant: OK'])
    for (const query of ['last=x', 'last=', 'before=gone'])
      expect((await get(app, `messages?${query}`)).status).toBe(400)
  })

  test("serverOnly in a message's metadata reaches answer and the export, and no browser", async () => {
    const messageMetadata = ({ part }) => (part.type === 'start' ? { shown: 1, serverOnly: 'SECRET' } : undefined)
    const app = setup(sdk, { answerOptions: { messageMetadata } })
    const imported = { ...question('old'), metadata: { serverOnly: 'SECRET' } }
    await app.thread.append(sdk.messageEvents(imported))
    const wire = await (
      await app.post({ messages: [{ ...question('new'), metadata: { serverOnly: 'FORGED' } }] })
    ).text()
    const { events } = await exportThread(app.thread, { events: true })
    const stored = await app.stored()
    expect(JSON.stringify([wire, stored, events.map(withoutServerOnly)])).not.toMatch(/SECRET|FORGED/)
    expect(stored.at(-1).metadata).toEqual({ shown: 1 })

    const answer = vi.fn(() => ReadableStream.from([]))
    const handler = sdk.createChatHandler(app.journal, { authorize: () => true, answer })
    await app.page([], {}, handler).sendMessage({ text: 'More' })
    const secrets = answer.mock.calls[0][0].messages.map(({ metadata }) => metadata?.serverOnly)
    expect(secrets).toEqual(['SECRET', undefined, 'SECRET', undefined])
  })

  test('a stream asks authorize again only after a second, in the async context of its request', async () => {
    vi.useFakeTimers({ toFake: ['performance'] })
    onTestFinished(() => void vi.useRealTimers())
    const context = new AsyncLocalStorage()
    const asked = []
    const app = setup(sdk, { authorize: () => asked.push(context.getStore()) > 0 })
    app.steps.push(says('One ', 'two'))
    const gate = app.holdAt(4)
    const page = app.page([], {}, (request) => context.run('request', app.server, request))
    const sent = page.sendMessage({ text: 'Hi' })
    await gate.reached
    expect(asked).toEqual(['request'])
    vi.advanceTimersByTime(1000)
    gate.release()
    await sent
    await until(() => expect(textOf(page.lastMessage)).toBe('One two'))
    expect(asked).toEqual(['request', 'request'])
  })

  test('a message of a million parts is refused without a look at them, and first by authorize', async () => {
    const flood = (role, parts) => ({ messages: [{ id: 'm', role, parts }] })
    const zeros = Array.from({ length: 1_000_000 }, () => 0)
    const app = setup(sdk)
    for (const role of ['user', 'assistant'])
      expect(await (await app.post(flood(role, zeros))).text()).toContain('items')
    expect(
      (
        await app.post(
          flood(
            'user',
            zeros.map(() => ({})),
          ),
        )
      ).status,
    ).toBe(413)
    expect((await setup(sdk, { authorize: () => false }).post(flood('user', [0]))).status).toBe(403)
    expect(() => setup(sdk, { clientTool: [] })).toThrow('"clientTool"')
  })
})

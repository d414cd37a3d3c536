import { createHandler } from '@journal/http'
import { workflowJournal } from '@journal/workflow'
import { expect, test } from 'vitest'
import { createWorld, finish, onQuestion, refusal } from './world.ts'

/** Every private value holds the word "secret". */
async function busyWorld() {
  const measurements = { requests: 1 }
  const world = await createWorld(undefined, {
    providers: [{ providerId: 'secret-provider', resourceId: 'secret-database' }],
    rateCards: [
      { id: 'secret-card', version: '1', meter: 'secret-meter', unit: 'USD', models: { secret: { requests: '1' } } },
    ],
    usageReceipts: (receiptId) => ({
      receiptId,
      projectId: 'p',
      workflowId: 'w',
      participantId: 'a',
      meter: 'secret-meter',
      modelId: 'secret',
      measurements,
    }),
    effectReceipts: (receiptId) => ({
      receiptId,
      projectId: 'p',
      effectId: 'e',
      recordId: 'r',
      recordVersion: 1,
      issuer: 'secret',
      subject: 's',
      acceptedAt: 1,
    }),
  })
  const { workflow, note, put, send, claim } = world
  const result = await put('result', {
    kind: 'remote-tool-result',
    bindings: { sdkVersion: 'secret', modelId: 'secret' },
  })
  const appended = [
    await note('a', '1', { kind: 'remote-tool-result', data: { tool: 'secret' }, references: [result.materialId] }),
    await note('a', '2', { kind: 'configuration', data: { key: 'secret' } }),
    await note('a', '3', { data: { text: 'public' }, privateData: { prompt: 'secret' } }),
  ]
  await send('secret-key', { payload: {} })
  await finish(workflow, await claim('secret-host'))
  await workflow.recordUsage({ participantId: 'a', receiptId: 'secret-receipt' })
  await workflow.workflows.project({ projectId: 'p', actor: 'x' }).recordFact('secret-fact')
  return { ...world, result, appended, count: (await world.thread.head()).sequenceNumber }
}

function expectPublic(text, { result }) {
  expect(text).toContain('public')
  for (const hidden of ['secret', 'serverOnly', 'references', result.sha256]) expect(text).not.toContain(hidden)
}

test('results, pages and subscriptions hide what is private, and drop no event', async () => {
  const world = await busyWorld()
  const { events } = await world.workflow.replay()
  const followed = []
  for await (const event of world.workflow.subscribe({ maxEvents: world.count })) followed.push(event)
  expect([events.length, followed]).toEqual([world.count, events])
  expectPublic(JSON.stringify([world.appended, events]), world)
})

test('@journal/http serves a workflow with nothing private, as history, stream or listing', async () => {
  const world = await busyWorld()
  const handler = createHandler(workflowJournal(world.journal), {
    authorize: () => true,
    limits: { maxStreamEvents: world.count },
  })
  const get = async (path, headers = {}) =>
    (await handler(new Request(`http://localhost/sessions${path}`, { headers }))).text()
  const history = await get('/p/threads/w/events')
  expect(JSON.parse(history).events).toHaveLength(world.count)
  expectPublic(history, world)
  expectPublic(await get('/p/threads/w/events', { accept: 'text/event-stream' }), world)
  expect(JSON.parse(await get('/p/threads')).items).toMatchObject([{ threadId: 'w', metadata: {} }])
})

test('private events and material need an authority of their own', async () => {
  const { open, read, result, workflow } = await busyWorld()
  const limited = open({ authority: ({ action }) => action !== 'read-private' })
  await refusal(limited.replay({ includePrivate: true }), 'FORBIDDEN')
  await refusal(limited.provider(), 'FORBIDDEN')
  await refusal(read(result, {}, limited), 'FORBIDDEN')
  expect(JSON.stringify(await workflow.replay({ includePrivate: true }))).toContain('secret-database')
})

test('no call gives anything out once its last question is refused', async () => {
  const { open, put, send, claim, read } = await busyWorld()
  const [material, { messageId }] = [await put('m'), await send('m')]
  const calls = [
    (on) => on.replay(),
    (on) => on.participants(),
    (on) => on.usageTotals(),
    (on) => on.message({ participantId: 'a', messageId }),
    (on) => on.subscribe({ maxEvents: 1 })[Symbol.asyncIterator]().next(),
    (on) => on.workflows.project({ projectId: 'p', actor: 'x' }).facts(),
    (on) => on.recordUsage({ participantId: 'a', receiptId: 'secret-receipt' }),
    (on) => send('m', {}, on),
    (on) => claim('one', {}, on),
    (on) => read(material, {}, on),
  ]
  for (const call of calls) {
    let asked = 0
    await call(open({ authority: () => ++asked > 0 }))
    expect(asked).toBeGreaterThan(1)
    await refusal(call(open({ authority: onQuestion(asked, () => false) })), 'FORBIDDEN')
  }
})

test('a message is shown only to its two parties', async () => {
  const { workflow, send } = await createWorld()
  const [{ messageId }] = await Promise.all([send('m'), workflow.join('c')])
  await refusal(workflow.message({ participantId: 'c', messageId }), 'MESSAGE_NOT_FOUND')
})

const ownOnly = (name) => ({ authority: ({ participantId }) => participantId === name })

test("another's remote tool result can be neither read nor referenced", async () => {
  const { open, read, note, result } = await busyWorld()
  await refusal(read(result, {}, open(ownOnly('b'))), 'FORBIDDEN')
  await refusal(note('b', 'use', { references: [result.materialId] }, open(ownOnly('b'))), 'FORBIDDEN')
  expect((await read(result, { participantId: 'a' }, open(ownOnly('a')))).kind).toBe('remote-tool-result')
})

test("a fork does not show its source's private fields", async () => {
  const { open, workflow, note } = await busyWorld()
  const forker = open(ownOnly('f'))
  await forker.fork({ participantId: 'f', from: 'a', cursor: (await workflow.replay({ participantId: 'a' })).cursor })
  await note('f', 'own', { privateData: { text: 'mine' } })
  const selection = { participantId: 'f', includePrivate: true }
  const { events } = await forker.replay(selection)
  const followed = []
  for await (const event of forker.subscribe({ ...selection, maxEvents: events.length })) followed.push(event)
  expect(followed).toEqual(events)
  expect(JSON.stringify(events)).toMatch(/^(?!.*secret).*public.*mine/)
  expect(JSON.stringify(await workflow.replay(selection))).toContain('secret')
})

test('recording usage shows no price to one who may not read usage', async () => {
  const { open } = await busyWorld()
  const recorder = open({ authority: ({ action }) => action === 'record-usage' })
  for (const receiptId of ['new', 'secret-receipt'])
    expect(await recorder.recordUsage({ participantId: 'a', receiptId })).not.toHaveProperty('price')
})

test('the messages of an acknowledgement need the authority to send', async () => {
  const { open, send, claim, workflow } = await createWorld()
  await send('m')
  const held = await claim()
  await workflow.present(held)
  const mute = open({ authority: ({ action }) => action !== 'send' })
  await refusal(mute.acknowledge(held, { reply: { payload: {} } }), 'FORBIDDEN')
})

test('a caller with no actor gets no handle', async () => {
  const { workflows } = (await createWorld()).workflow
  expect(() => workflows.workflow({ projectId: 'p', workflowId: 'w', actor: undefined })).toThrow('The actor is')
  expect(() => workflows.project({ projectId: 'p', actor: undefined })).toThrow('The actor is')
})

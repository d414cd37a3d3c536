import { startRun } from '@journal/agent'
import { Journal } from '@journal/core'
import { describe, expect, test, vi } from 'vitest'
import { calls, says, setup, textOf, until } from './setup.js'
import { VERSIONS } from './versions.js'

describe.for(VERSIONS)('ai $version', (sdk) => {
  const totalsOf = async ({ thread }) =>
    (await sdk.loadUsage(thread)).map(({ messageId, usage }) => [messageId, usage.totalTokens])

  test("each call of the model is counted once when answer gives streamText's result", async () => {
    const app = setup(sdk)
    app.steps.push(calls('weather'), says('Cold.'))
    const page = app.page()
    await page.sendMessage({ text: 'Hi' })
    const step = { messageId: page.lastMessage.id, usage: { totalTokens: 2 } }
    expect([await sdk.loadUsage(app.thread), page.lastMessage.metadata]).toMatchObject([[step, step], undefined])
  })

  test('a call that is stopped while the model writes is listed without counts, after those that have them', async () => {
    const app = setup(sdk)
    app.steps.push(calls('weather'), [...says('Cold').slice(0, 2), new Promise(() => {})])
    const page = app.page()
    const sent = page.sendMessage({ text: 'Hi' })
    await until(() => expect(textOf(page.lastMessage)).toBe('Cold'))
    await Promise.all([app.stop(), sent])
    expect(await totalsOf(app)).toEqual([2, undefined].map((total) => [page.lastMessage.id, total]))
  })

  test('an answer whose process has died is listed without counts', async () => {
    const app = setup(sdk)
    const dying = new Journal(app.store)
    await startRun(dying.thread({ sessionId: 'c', threadId: 'main' }), { metadata: { uiMessageId: 'a' } })
    await dying.close()
    expect(await totalsOf(app)).toEqual([['a', undefined]])
  })

  test('loadUsage reads no token twice', async () => {
    const app = setup(sdk)
    app.steps.push(says(...Array(300).fill('word ')))
    await app.page().sendMessage({ text: 'Hi' })
    const first = await totalsOf(app)
    const { sequenceNumber } = await app.thread.head()
    const read = vi.spyOn(app.store, 'read')
    await until(async () => {
      read.mockClear()
      expect(await totalsOf(app)).toEqual(first)
      expect(read.mock.calls.filter(([{ key, after }]) => key.namespace === '' && after < sequenceNumber - 1)).toEqual(
        [],
      )
    })
  })

  test('usage that comes after a stop is kept, and after a delete does not bring the chat back', async () => {
    let record
    const app = setup(sdk, { answer: ({ recordUsage }) => ((record = recordUsage), new ReadableStream()) })
    const sent = app.page().sendMessage({ text: 'Hi' })
    await until(() => expect(record).toBeDefined())
    await Promise.all([app.stop(), sent])
    await record({ usage: { inputTokens: 5 } })
    expect(await sdk.loadUsage(app.thread)).toMatchObject([{ usage: { inputTokens: 5 } }])
    await app.journal.session('c').delete()
    await record({ usage: { inputTokens: 6 } })
    expect([await app.journal.sessions().toArray(), app.errors]).toEqual([[], []])
  })
})

test('on ai 7 a call is counted although it is stopped while its tool runs', async () => {
  const app = setup(VERSIONS[0])
  app.steps.push(calls('slow'))
  const sent = app.page().sendMessage({ text: 'Hi' })
  await until(() => expect(app.executed).toEqual(['slow']))
  await Promise.all([app.stop(), sent])
  expect(await VERSIONS[0].loadUsage(app.thread)).toMatchObject([{ usage: { totalTokens: 2 } }])
})

import { describe, expect, test } from 'vitest'
import { calls, says, setup, until } from './setup.js'
import { VERSIONS } from './versions.js'

describe.for(VERSIONS)('ai $version', (sdk) => {
  test("each call of the model is counted once when answer gives streamText's result", async () => {
    const app = setup(sdk)
    app.steps.push(calls('weather'), says('Cold.'))
    const page = app.page()
    await page.sendMessage({ text: 'Hi' })
    const step = { messageId: page.lastMessage.id, usage: { totalTokens: 2 } }
    expect([await sdk.loadUsage(app.thread), page.lastMessage.metadata]).toMatchObject([[step, step], undefined])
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

import { modelContext, startRun, textMessage, transcript } from '@journal/agent'
import { describe, expect, test } from 'vitest'
import { calls, json, says, setup, textOf, until } from './setup.js'
import { VERSIONS } from './versions.js'

const HALF = [{ type: 'start' }, ...says('Half').slice(0, 2)]

describe.for(VERSIONS)('ai $version', (sdk) => {
  test.for([
    ['closes within a text', HALF],
    ['closes within a tool call', [...HALF, { type: 'text-end', id: '0' }, { ...calls('book')[0], toolCallId: '1' }]],
    ['is aborted by no stop, as on a timeout', [...HALF, { type: 'abort' }]],
  ])('a stream that %s ends as an error, and keeps its text', async ([, chunks]) => {
    const app = setup(sdk, { answer: () => ReadableStream.from(chunks) })
    const page = app.page()
    await page.sendMessage({ text: 'Hi' })
    const later = await app.reload()
    await later.resumeStream()
    for (const each of [page, later]) {
      expect([each.error?.message, textOf(each.lastMessage)]).toEqual(['The answer was interrupted.', 'Half'])
    }
  })

  test('a producer that died before its first chunk is an error for a later page too', async () => {
    const app = setup(sdk)
    const run = await startRun(app.thread, { input: [textMessage('user', 'Hi')], metadata: { uiMessageId: 'a' } })
    await run.finish({ outcome: 'interrupted' })
    const page = await app.reload()
    await page.resumeStream()
    expect(page.error?.message).toBe('The answer was interrupted.')
  })

  test('a page that sends tool results by itself does not undo a stop, then or after a reload', async () => {
    const app = setup(sdk)
    const init = { sendAutomaticallyWhen: sdk.ai.lastAssistantMessageIsCompleteWithToolCalls }
    app.steps.push(calls('weather'))
    app.holdAt(7)
    const page = app.page([], init)
    const sent = page.sendMessage({ text: 'Weather?' })
    await until(() => expect(page.lastMessage.parts.at(-1).state).toBe('output-available'))
    await app.stop()
    await sent
    const later = await app.reload(init)
    await later.resumeStream()
    expect(app.signals).toHaveLength(1)
    for (const each of [page, later]) expect([each.status, json(each.messages)]).toEqual(['ready', await app.stored()])
  })

  async function afterFailedTool(options?) {
    const app = setup(sdk, options)
    app.steps.push([...calls('broken'), ...calls('missing')])
    const page = app.page()
    await page.sendMessage({ text: 'Go' })
    const later = await app.reload()
    await later.resumeStream()
    return { app, page, shown: JSON.stringify([page.messages, later.messages, await transcript(app.thread)]) }
  }

  test("a tool's error reaches the model on later turns, and no browser", async () => {
    const { app, page, shown } = await afterFailedTool()
    expect(shown).not.toMatch(/secret|Available tools/)
    await page.sendMessage({ text: 'Why?' })
    for (const sent of [app.prompt(), await modelContext(app.thread)]) {
      for (const text of ['postgres://secret', 'Available tools']) expect(JSON.stringify(sent)).toContain(text)
    }
    expect(await app.stored()).toEqual(json(page.messages))
  })

  test("showToolErrors lets a browser see a tool's error", async () => {
    expect((await afterFailedTool({ showToolErrors: true })).shown).toContain('postgres://secret')
  })
})

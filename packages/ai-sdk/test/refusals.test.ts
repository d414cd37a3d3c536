import { modelContext, transcript } from '@journal/agent'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { API, calls, outline, says, setup, thinks, until } from './setup.js'
import { agree, openTab } from './tabs.js'
import { VERSIONS } from './versions.js'

const SPENT = 'Your quota is spent.'
const question = { id: 'q', role: 'user', parts: [{ type: 'text', text: 'Hi' }] }

function refuse() {
  throw new Response(SPENT, { status: 402 })
}

/** Makes the next `answer` wait, and then refuse. */
function refuseLater(app) {
  const held = {}
  app.preludes.push(() => new Promise((resolve) => (held.release = resolve)).then(refuse))
  return { reached: () => until(() => expect(held.release).toBeDefined()), release: () => held.release() }
}

describe.for(VERSIONS)('a Response that answer throws, on ai $version', (sdk) => {
  const get = (app, route) => app.other(new Request(`${API}/c/${route}`))
  const everyView = async (app) => ({
    messages: await app.stored(),
    transcript: (await transcript(app.thread)).messages.map(({ runId, metadata, ...message }) => message),
    context: (await modelContext(app.thread)).messages,
    versions: await (await get(app, 'versions')).json(),
    usage: await sdk.loadUsage(app.thread),
  })

  const decide = (page, approved) =>
    page.addToolApprovalResponse({ id: page.lastMessage.parts[1].approval.id, approved })
  const seen = (page) => ({ body: { lastMessageId: page.lastMessage.id } })
  const TURNS = {
    'a message': (page) => page.sendMessage({ text: '3' }),
    'an edit': (page) => page.sendMessage({ text: 'One', messageId: page.messages[0].id }, seen(page)),
    'a regeneration': (page) => page.regenerate({ messageId: page.messages[1].id, ...seen(page) }),
    'a denial': (page) => decide(page, false).then(() => page.sendMessage()),
    'a message with an approval': (page) => decide(page, true).then(() => page.sendMessage({ text: '3' })),
  }

  test.for(Object.keys(TURNS))('takes back %s, which can be sent again', async (turn) => {
    const app = setup(sdk)
    let sent
    const page = app.page([], {}, (request) => ((sent = request.clone()), app.server(request)))
    app.steps.push(says('First'), says('Sec', 'ond'), calls('book'))
    await page.sendMessage({ text: '1' })
    await page.regenerate()
    await page.sendMessage({ text: '2' })
    const before = await everyView(app)
    app.preludes.push(refuse, refuse)
    await TURNS[turn](page)
    expect([page.error.message, (await app.other(sent.clone())).status]).toEqual([SPENT, 402])
    expect(await everyView(app)).toEqual(before)
    expect((await get(app, 'stream')).status).toBe(204)

    await (await app.other(sent)).text()
    expect(outline(await app.stored())).toEqual(
      [...outline(page.messages), 'assistant: OK'].toSpliced(-2, +(turn === 'a denial')),
    )
    expect([app.executed.length, app.errors]).toEqual([0, []])
  })

  test('keeps an approval, whose tool may have run and so does not run again', async () => {
    const app = setup(sdk)
    let sent
    const page = app.page([], {}, (request) => ((sent = request.clone()), app.server(request)))
    app.steps.push(calls('book'))
    await page.sendMessage({ text: '1' })
    app.preludes.push(refuse)
    await decide(page, true)
    await page.sendMessage()
    expect([page.error.message, app.errors[0].message]).toEqual([
      'An error occurred.',
      expect.stringMatching(/402.*admit/),
    ])
    await (await app.other(sent)).text()
    expect(app.executed).toEqual([])
    expect((await app.stored())[1].parts[1]).toMatchObject({ state: 'output-error', approval: { approved: true } })
  })

  test('leaves a message unsent in its tab, and takes it off the others', async () => {
    const app = setup(sdk)
    const [tab, other] = [await openTab(sdk, app), await openTab(sdk, app, { server: app.other })]
    const held = refuseLater(app)
    const files = [{ type: 'file', mediaType: 'image/png', url: 'data:image/png;base64,AAAA' }]
    const sent = tab.sendMessage({ text: 'Hi', files })
    await until(() => expect(outline(other.chat.messages)).toContain('user: Hi'))
    held.release()
    await sent
    const { id } = tab.chat.lastMessage
    expect([tab.chat.error.status, tab.state.unsent]).toEqual([402, [id]])
    await until(() => expect([other.chat.messages, other.state.answering]).toEqual([[], false]))
    await tab.retry()
    expect(await app.stored()).toMatchObject([{ id, parts: [...files, { text: 'Hi' }] }, { role: 'assistant' }])
    expect([tab.state.unsent, tab.state.versions, app.errors]).toEqual([[], {}, []])
  })

  test('takes a decision off the other tabs, which can then decide', async () => {
    const app = setup(sdk)
    const [tab, other] = [await openTab(sdk, app), await openTab(sdk, app, { server: app.other })]
    app.steps.push(calls('book'))
    await tab.sendMessage({ text: '1' })
    await agree(app, tab, other)
    const held = refuseLater(app)
    await decide(tab.chat, false)
    const sent = tab.sendMessage()
    await until(() => expect(other.chat.lastMessage.parts[1].state).toBe('approval-responded'))
    held.release()
    await sent
    await until(() => expect(other.state.answering).toBe(false))
    expect(other.chat.lastMessage.parts[1].state).toBe('approval-requested')
    await decide(other.chat, true)
    await other.sendMessage()
    expect(app.executed).toEqual(['call-book'])
  })

  test('does not mark an answer that an earlier refusal has restored', async () => {
    const app = setup(sdk)
    const page = app.page()
    for (const text of ['1', '2']) await page.sendMessage({ text })
    const before = await app.stored()
    for (const turn of ['an edit', 'a message', 'an edit']) {
      app.preludes.push(refuse)
      await TURNS[turn](await app.reload())
    }
    expect(await app.stored()).toEqual(before)
  })

  test('restores a long answer in a few events, since one commit cannot hold an event for each token', async () => {
    const app = setup(sdk)
    const page = app.page()
    const words = Array.from({ length: 1000 }, (_, index) => `word ${index} `)
    app.steps.push([...thinks(...words), ...says(...words), ...calls('weather')])
    await page.sendMessage({ text: '1' })
    const [before, head] = [await everyView(app), await app.thread.head()]
    app.preludes.push(refuse)
    await page.regenerate()
    expect(await everyView(app)).toEqual(before)
    expect((await app.thread.head()).sequenceNumber - head.sequenceNumber).toBeLessThan(50)
  })

  test('reaches a tab that polls for its answer', async () => {
    const app = setup(sdk)
    app.preludes.push(refuse)
    const body = JSON.stringify({ id: 'c', message: question })
    const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body }
    expect([(await app.server(new Request(`${API}?poll`, init))).status, await app.stored()]).toEqual([402, []])
  })

  test('changes nothing after a stop, which works while the request waits', async () => {
    const app = setup(sdk)
    const tab = await openTab(sdk, app)
    const held = refuseLater(app)
    const sent = tab.sendMessage({ text: 'Hi' })
    await held.reached()
    await Promise.all([tab.stop(), sent])
    held.release()
    await agree(app, tab)
    expect(tab.chat.messages).toMatchObject([{ role: 'user' }, { metadata: { cutOff: 'stopped' } }])
    expect([tab.state.unsent, app.errors]).toEqual([[], []])
  })

  test('is a failed answer once the request has waited as long as a proxy allows', async () => {
    const app = setup(sdk)
    const held = refuseLater(app)
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    onTestFinished(() => void vi.useRealTimers())
    const posted = app.post({ message: question })
    await held.reached()
    await vi.advanceTimersByTimeAsync(20_000)
    vi.useRealTimers()
    const response = await posted
    held.release()
    expect([response.status, await response.text()]).toEqual([200, expect.stringContaining('An error occurred.')])
    expect(outline(await app.stored())).toEqual(['user: Hi', 'assistant: '])
    await until(() => expect(app.errors[0]?.message).toMatch(/402.*admit/))
  })
})

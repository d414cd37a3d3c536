import { compact, exportThread, fork, modelContext } from '@journal/agent'
import { CUT_OFF } from '@journal/agent/layer'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { API, calls, json, outline, says, setup, textOf, until } from './setup.js'
import { agree, openTab } from './tabs.js'
import { VERSIONS } from './versions.js'

const file = (mediaType, text) => ({ type: 'file', mediaType, url: `data:${mediaType};base64,${btoa(text)}` })

const ALL_WAYS = VERSIONS.flatMap((sdk) => ['polls', 'streams'].map((way) => ({ ...sdk, way })))
const WAYS = process.env.JOURNAL_CI ? ALL_WAYS : [ALL_WAYS[0], ALL_WAYS.at(-1)]

describe.for(WAYS)('ai $version, where a tab $way for its own answer', (sdk) => {
  // A page that has no locks cannot count on a connection.
  beforeEach(() => {
    if (sdk.way === 'polls') for (const name of ['window', 'navigator']) vi.stubGlobal(name, {})
    return vi.unstubAllGlobals
  })

  async function afterTurns(texts, options?) {
    const app = setup(sdk, options)
    const tab = await openTab(sdk, app)
    for (const text of texts) {
      app.steps.push(says(`re ${text}`))
      await tab.sendMessage({ text })
    }
    return { app, tab }
  }

  test('a tab follows the turn of another, and stops it', async () => {
    const { app, tab } = await afterTurns([])
    const other = await openTab(sdk, app, { server: app.other })
    app.steps.push(says('One ', 'two'))
    app.holdAt(4)
    const sent = tab.sendMessage({ text: 'Count' })
    await until(() => expect(outline(other.chat.messages)).toEqual(['user: Count', 'assistant: One ']))
    expect(other.state.answering).toBe(true)
    await other.stop()
    await sent
    await agree(app, tab, other)
    expect(other.chat.lastMessage.metadata).toEqual({ cutOff: 'stopped' })
  })

  test('a finished chat opens with its newest messages and no replay, pages back, and sends only what is new', async () => {
    const { app } = await afterTurns(['1', '2', '3'])
    const replayed = []
    const tab = await openTab(sdk, app, { pageSize: 4, sendAutomaticallyWhen: () => void replayed.push(1) })
    expect([outline(tab.chat.messages)[0], tab.state.hasEarlier, replayed]).toEqual(['user: 2', true, []])
    await tab.loadEarlier()
    await tab.sendMessage({ text: '4' })
    await agree(app, tab)
    expect(tab.state.hasEarlier).toBe(false)
    expect(outline(JSON.parse(tab.net.posts[0]).messages)).toEqual(['assistant: re 3', 'user: 4'])
  })

  test('a tab loses the earlier messages that the application retracts, and shows those that it changes', async () => {
    const { app } = await afterTurns(['1', '2', '3', '4', '5'])
    const tab = await openTab(sdk, app, { pageSize: 6 })
    await tab.loadEarlier()
    const ids = tab.chat.messages.map(({ id }) => id)
    for (const event of [
      { type: 'MESSAGES_RETRACTED', messageIds: ids.slice(2, 4) },
      { type: 'MESSAGE_UPDATED', messageId: ids[0], metadata: { uiMetadata: { flagged: true } } },
      { type: 'MESSAGES_RETRACTED', messageIds: ids.slice(0, -2) },
    ]) {
      await app.thread.append([event])
      await agree(app, tab)
    }
    expect([outline(tab.chat.messages), tab.state.hasEarlier]).toEqual([['user: 5', 'assistant: re 5'], false])
  })

  test('a tab that missed a turn cannot send past it once its own are summarised', async () => {
    const { app, tab } = await afterTurns(['1'])
    await agree(app, tab)
    tab.close()
    await (await app.reload()).sendMessage({ text: '2' })
    await compact(app.thread, { mode: 'hard', keepTurns: 1, summarize: () => 'So far' })
    await tab.sendMessage({ text: '3' })
    expect([tab.chat.error?.code, app.signals.length]).toEqual(['CHAT_CHANGED', 2])
  })

  test('a stop waits for a request that is on its way, and says so if it fails', async () => {
    const { app, tab } = await afterTurns([])
    app.holdAt(0)
    tab.net.delay = new Promise((resolve) => setTimeout(resolve, 50))
    await Promise.all([tab.sendMessage({ text: 'Hi' }), tab.stop()])
    await until(() => expect(app.signals[0].aborted).toBe(true))
    tab.net.isOnline = false
    await tab.stop()
    expect(tab.state.problem.message).toBe('The answer could not be stopped. The server cannot be reached.')
  })

  test("a stop gets through when the tab's own stream holds the last connection", async () => {
    const { app, tab } = await afterTurns([])
    tab.net.hasOneConnection = true
    const gate = app.holdAt(4)
    const sent = tab.sendMessage({ text: 'Hi' })
    await gate.reached
    await Promise.all([tab.stop(), sent])
    await agree(app, tab)
    expect(tab.chat.lastMessage.metadata).toEqual({ cutOff: 'stopped' })
  })

  test('a tab lists the versions after a regeneration elsewhere, and not for plain turns', async () => {
    const { app, tab } = await afterTurns(['1', '2'])
    const other = await openTab(sdk, app)
    await tab.sendMessage({ text: '3' })
    await agree(app, other)
    expect(other.net.paths).not.toContain('versions')
    await tab.sendMessage({ text: '4' })
    await tab.regenerate()
    await until(() => expect(other.state.versions).toEqual({ [tab.chat.lastMessage.id]: { index: 1, count: 2 } }))
  })

  test('a tab lists the versions once it loads a page that has some, also one that a switch has copied', async () => {
    const { app, tab } = await afterTurns(['1', '2'])
    await tab.regenerate()
    const { id } = tab.chat.lastMessage
    await tab.sendMessage({ text: '3' })
    const second = { index: 1, count: 2 }
    const paging = await openTab(sdk, app, { pageSize: 2 })
    expect(paging.net.paths).not.toContain('versions')
    await paging.loadEarlier()
    await until(() => expect(paging.state.versions).toEqual({ [id]: second }))

    const messageId = tab.chat.messages[0].id
    await tab.sendMessage({ text: 'One', messageId })
    await tab.switchVersion(messageId, 0)
    expect((await openTab(sdk, app, { pageSize: 3 })).state.versions[id]).toEqual(second)
  })

  test('a tab that watches a long answer is not sent all of it for each token', async () => {
    const { readable, writable } = new TransformStream()
    const model = writable.getWriter()
    const app = setup(sdk, { answer: () => readable })
    const [tab, other] = [await openTab(sdk, app), await openTab(sdk, app)]
    const sent = tab.sendMessage({ text: 'Write' })
    await model.write({ type: 'text-start', id: 't' })
    let text = ''
    const say = async (delta) => {
      await model.write({ type: 'text-delta', id: 't', delta })
      text += delta
      await until(() => expect(textOf(other.chat.lastMessage)).toBe(text))
    }
    await say('😀 "long"\n'.repeat(10_000))
    other.net.received = 0
    for (const delta of ['a', '\ud83d', '\ude00', 'b', 'c']) await say(delta)
    expect(other.net.received).toBeLessThan(text.length / 10)
    await model.write({ type: 'text-end', id: 't' }).then(() => model.close())
    await sent
    await agree(app, tab, other)
  })

  test('a client tool runs once, in the tab that asked, and the answer goes on', async () => {
    const app = setup(sdk)
    const ran = []
    const open = async () => {
      const tab = await openTab(sdk, app, {
        sendAutomaticallyWhen: sdk.ai.lastAssistantMessageIsCompleteWithToolCalls,
        onToolCall({ toolCall: { toolCallId } }) {
          ran.push(toolCallId)
          void tab.chat.addToolOutput({ tool: 'locate', toolCallId, output: 'Oslo' })
        },
      })
      return tab
    }
    const tabs = [await open(), await open()]
    app.steps.push(calls('locate'), says('In Oslo.'))
    await tabs[0].sendMessage({ text: 'Where am I?' })
    await until(() => expect(textOf(tabs[1].chat.lastMessage ?? { parts: [] })).toBe('In Oslo.'))
    await agree(app, ...tabs)
    expect(ran).toEqual(['call-locate'])
  })

  test('an unsent message is marked, and can be discarded or retried', async () => {
    const { app, tab } = await afterTurns(['1'])
    tab.net.isOnline = false
    for (const text of ['Dropped', 'Kept']) await tab.sendMessage({ text })
    expect(tab.state.unsent).toEqual(tab.chat.messages.slice(2).map(({ id }) => id))
    tab.discard(tab.state.unsent[0])
    tab.net.isOnline = true
    await tab.retry()
    await agree(app, tab)
    expect([outline(tab.chat.messages).slice(2), tab.state.unsent]).toEqual([['user: Kept', 'assistant: OK'], []])
  })

  test('a failed edit is undone on the page, and can be retried', async () => {
    const { app, tab } = await afterTurns(['1', '2'])
    tab.net.isOnline = false
    await tab.sendMessage({ text: 'One', messageId: tab.chat.messages[0].id })
    expect([json(tab.chat.messages), tab.chat.status]).toEqual([await app.stored(), 'error'])
    tab.net.isOnline = true
    await tab.retry()
    expect(outline(await app.stored())).toEqual(['user: One', 'assistant: OK'])
  })

  test('a message whose response was lost is found in the store, and the error goes', async () => {
    const { app, tab } = await afterTurns([])
    tab.net.losesResponses = true
    await tab.sendMessage({ text: 'Hi' })
    await agree(app, tab)
    expect([tab.state.unsent, tab.chat.status, tab.chat.messages.length]).toEqual([[], 'ready', 2])
  })

  test('a tab that saw an empty chat is not answered from turns that it missed', async () => {
    const { app, tab } = await afterTurns([])
    tab.close()
    await app.page().sendMessage({ text: 'Elsewhere' })
    await tab.sendMessage({ text: 'Late' })
    expect([tab.chat.error.code, tab.state.unsent.length]).toEqual(['CHAT_CHANGED', 1])
  })

  test('a tab says that its chat was deleted, and shows nothing of it', async () => {
    const { app, tab } = await afterTurns(['1'])
    await app.journal.session('c').delete()
    await until(() => expect([tab.state.problem?.code, tab.chat.messages]).toEqual(['CHAT_DELETED', []]))
  })

  test('a request that waits is answered at the next change, if it is still authorized', async () => {
    let asked = 0
    const app = setup(sdk, { authorize: ({ request }) => !request.url.includes('revoked') || asked++ === 0 })
    const get = (query) => app.other(new Request(`${API}/c/state?${query}`))
    const after = `after=${encodeURIComponent(JSON.parse((await (await get('')).json()).rest).cursor)}`
    expect((await get(after)).status).toBe(204)
    const waiting = [get(`${after}&wait`), get(`${after}&wait&revoked`)]
    await app.page().sendMessage({ text: 'Hi' })
    expect((await Promise.all(waiting)).map(({ status }) => status)).toEqual([200, 403])
  })

  test('versions are listed and switched with all that followed them, a cut-off answer too', async () => {
    const { app, tab } = await afterTurns(['1'])
    app.steps.push(calls('weather'))
    app.holdAt(4)
    const sent = tab.sendMessage({ text: '2' })
    await until(() => expect(tab.chat.lastMessage.parts.at(-1)?.toolCallId).toBeDefined())
    await tab.stop()
    await sent
    const first = await app.stored()
    await tab.regenerate({ messageId: first[1].id })
    const second = await app.stored()
    await tab.sendMessage({ text: 'One', messageId: first[0].id })
    const switchTo = async (id, index, messages, versions) => {
      await tab.switchVersion(id, index)
      await until(() => expect([json(tab.chat.messages), tab.state.versions]).toEqual([messages, versions]))
    }
    const [older, newer] = [0, 1].map((index) => ({ index, count: 2 }))
    await switchTo(first[0].id, 0, second, { [first[0].id]: older, [second[1].id]: newer })
    await switchTo(second[1].id, 0, first, { [first[0].id]: older, [first[1].id]: older })
    await switchTo(first[1].id, 1, second, { [first[0].id]: older, [second[1].id]: newer })
    await tab.sendMessage({ text: '3' })
    expect(app.prompt().map(({ content }) => content[0].text)).toEqual(['1', 'OK', '3'])
  })

  test('an attachment is stored once through an edit, a switch, a compaction and a fork, and read for the model', async () => {
    const { app, tab } = await afterTurns(['1'])
    const photo = file('image/png', 'The pixels of a photo')
    await tab.sendMessage({ text: 'Look', files: [photo] })
    await until(() => expect(tab.chat.messages[2].parts[0].url).toContain(`${API}/c/file?id=`))
    const { id, parts } = tab.chat.messages[2]
    await tab.sendMessage({ text: 'Look again', files: [parts[0]], messageId: id })
    await tab.switchVersion(id, 0)
    await until(() => expect(textOf(tab.chat.messages[2])).toBe('Look'))
    const countIn = (value) => JSON.stringify(value).split(photo.url.split(',')[1]).length - 1
    const everything = [
      await exportThread(app.thread, { events: true }),
      tab.net.posts,
      await sdk.loadMessages(app.thread, { attachments: false }),
    ]
    expect(everything.map(countIn)).toEqual([1, 1, 0])
    await compact(app.thread, { mode: 'hard', summarize: () => 'Summary' })
    await tab.sendMessage({ text: 'What was it?' })
    expect([tab.chat.error, countIn(app.prompt())]).toEqual([undefined, 1])
    await fork(app.thread, app.journal.thread({ sessionId: 'fork', threadId: 'main' }))
    const response = await app.other(new Request(parts[0].url.replace('/c/', '/fork/')))
    expect([response.headers.get('content-type'), await response.text()]).toEqual([
      'image/png',
      'The pixels of a photo',
    ])
  })

  test('a stock page shows an attachment that the hook stored, and can edit its message', async () => {
    const { app, tab } = await afterTurns([])
    const photo = file('image/png', 'The pixels of a photo')
    await tab.sendMessage({ text: 'Look', files: [photo] })
    const page = await app.reload()
    expect(page.messages[0].parts[0]).toEqual(photo)
    await page.regenerate()
    await page.sendMessage({ text: 'Look again', files: [photo], messageId: page.messages[0].id })
    expect([page.error, await app.stored()]).toEqual([undefined, json(page.messages)])
  })

  test('a tab gets its own answer in pieces, over a connection only if it may hold one', async () => {
    const { app, tab } = await afterTurns([])
    app.steps.push(says('One ', 'two'))
    const gate = app.holdAt(4)
    const sent = tab.sendMessage({ text: 'Count' })
    await until(() => expect(textOf(tab.chat.lastMessage)).toBe('One '))
    gate.release()
    await sent
    expect([textOf(tab.chat.lastMessage), tab.net.paths.includes('chunks')]).toEqual(['One two', sdk.way === 'polls'])
  })

  test('an attachment is served only to its chat and its readers, and never as a page', async () => {
    const { app, tab } = await afterTurns([], { authorize: ({ request }) => !request.headers.has('stranger') })
    await tab.sendMessage({ files: [file('text/html', '<p>'), file('image/svg+xml', '<svg>')] })
    await until(() => expect(tab.chat.messages[0].parts[0].url).toContain(API))
    for (const { url } of tab.chat.messages[0].parts) {
      expect(Object.fromEntries((await app.other(new Request(url))).headers)).toMatchObject({
        'content-type': 'application/octet-stream',
        'content-disposition': 'attachment',
        'x-content-type-options': 'nosniff',
      })
      expect((await app.other(new Request(url, { headers: { stranger: '1' } }))).status).toBe(403)
      expect((await app.other(new Request(url.replace('/c/', '/d/')))).status).toBe(404)
    }
    const parts = [{ type: 'file', mediaType: 'image/png', url: 'journal-file:none' }]
    expect((await app.post({ message: { id: 'u', role: 'user', parts } })).status).toBe(400)
  })

  test('usage is kept for a regenerated answer too, and a switch does not count it again', async () => {
    const { app, tab } = await afterTurns(['1'])
    const ids = [tab.chat.lastMessage.id]
    await tab.regenerate()
    ids.push(tab.chat.lastMessage.id)
    await tab.switchVersion(ids[1], 0)
    expect((await app.stored())[1].id).toBe(ids[0])
    expect(await sdk.loadUsage(app.thread)).toMatchObject(
      ids.map((messageId) => ({ messageId, usage: { totalTokens: 2 } })),
    )
  })

  const SEEDS = Array.from({ length: Number(process.env.JOURNAL_CHAT_SEEDS ?? 1) }, (_, index) => index + 1)
  test.for(SEEDS)(
    'tabs that act at random end equal to the store and to what the model saw (seed %i)',
    async (start) => {
      let seed = start * 7919 + ALL_WAYS.indexOf(sdk)
      const random = (below) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * below)
      const pick = (items) => items[random(items.length)]
      const app = setup(sdk)
      const sendAutomaticallyWhen = sdk.ai.lastAssistantMessageIsCompleteWithApprovalResponses
      const open = () => openTab(sdk, app, { server: pick([app.server, app.other]), sendAutomaticallyWhen })
      const tabs = [await open(), await open(), await open()]
      const pending = []
      const gates = []
      const some = (tab, role) => pick(tab.chat.messages.filter((message) => message.role === role))?.id
      const send = (tab, text) => tab.sendMessage({ text })
      const actions = [
        send,
        send,
        send,
        (tab, text) => tab.sendMessage({ text, messageId: some(tab, 'user') }),
        (tab) => tab.regenerate({ messageId: some(tab, 'assistant') }),
        (tab) => tab.retry(),
        (tab) => tab.stop(),
        (tab) => tab.switchVersion(pick(Object.keys(tab.state.versions)) ?? 'none', 0),
        (tab) => void (tab.net.isOnline = !tab.net.isOnline || random(2) === 0),
        async (tab) => {
          tab.close()
          tabs[tabs.indexOf(tab)] = await open()
        },
      ]
      const askedIn = (tab) =>
        tab.chat.lastMessage?.parts.find(({ state }) => state === 'approval-requested')?.approval.id
      const decide = (tab) => tab.chat.addToolApprovalResponse({ id: askedIn(tab), approved: random(4) > 0 })
      let tab = tabs[0]
      app.steps.push(calls('book', 'call-first'))
      await send(tab, 'First')
      await agree(app, ...tabs)
      for (let step = 0; step < 60; step++) {
        if (app.steps.length === 0) app.steps.push(random(3) ? says('re ', `${step}`) : calls('book', `call-${step}`))
        if (random(6) === 0) gates.push(app.holdAt(random(6)))
        if (random(8) === 0) app.preludes.push(() => Promise.reject(new Response('Spent.', { status: 402 })))
        if (random(3) === 0 || !tabs.includes(tab)) tab = pick(tabs)
        // A request for approval is seldom the last message, so it mostly gets its answer while it is.
        const action = random(4) > 0 && askedIn(tab) ? decide : pick(actions)
        // The SDK refuses to edit a message that has left the page since it was picked.
        const acted = Promise.resolve(action(tab, `say ${step}`)).catch((error) => {
          if (!/not found/.test(error.message)) throw error
        })
        pending.push(acted)
        await Promise.race([acted, new Promise((resolve) => setTimeout(resolve, 100))])
        if (random(2) === 0) for (const gate of gates.splice(0)) gate.release()
      }
      for (const gate of gates) gate.release()
      for (const each of tabs) each.net.isOnline = true
      await Promise.all(pending)

      expect(app.signals.length).toBeGreaterThan(1)
      for (const each of tabs) for (const id of each.state.unsent) each.discard(id)
      await agree(app, ...tabs)
      app.steps.length = app.preludes.length = 0
      const shown = json(tabs[0].chat.messages)
      await tabs[0].sendMessage({ text: 'Last' })
      await agree(app, ...tabs)
      const textsIn = (items) =>
        items.flatMap(({ parts, content = parts }) =>
          content.flatMap((part) => (part.text === CUT_OFF ? [] : part.text || [])),
        )
      expect(textsIn(app.prompt())).toEqual([...textsIn(shown), 'Last'])
      expect(textsIn((await modelContext(app.thread)).messages)).toEqual([...textsIn(shown), 'Last', 'OK'])
      // A turn that runs an approved tool cannot be refused, and the handler reports the attempt.
      const faults = app.errors.filter(({ cause }) => cause?.status !== 402)
      expect([new Set(app.executed).size, faults]).toEqual([app.executed.length, []])
    },
  )
})

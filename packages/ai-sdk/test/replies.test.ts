import { fork } from '@journal/agent'
import { describe, expect, test } from 'vitest'
import { loadMessages } from '../src/index.js'
import { calls, outline, says, setup, until } from './setup.js'
import { agree, openTab } from './tabs.js'
import { VERSIONS } from './versions.js'

const OPTIONS = { body: { model: 'big' }, headers: { 'x-key': 'k' } }

describe.for(VERSIONS)('decisions and client results in tabs, on ai $version', (sdk) => {
  const { lastAssistantMessageIsCompleteWithApprovalResponses, lastAssistantMessageIsCompleteWithToolCalls } = sdk.ai
  const sendAutomaticallyWhen = (chat) =>
    lastAssistantMessageIsCompleteWithApprovalResponses(chat) || lastAssistantMessageIsCompleteWithToolCalls(chat)
  const statesIn = (message) => message.parts.flatMap(({ toolCallId, state }) => (toolCallId ? state : []))
  const approve = (tab, callId) => {
    const { approval } = tab.chat.lastMessage.parts.find(({ toolCallId }) => toolCallId === callId)
    return tab.addToolApprovalResponse({ id: approval.id, approved: true, options: OPTIONS })
  }
  const give = (page, toolCallId, output) => page.addToolOutput({ tool: 'locate', toolCallId, output })

  /** Two tabs, of which the first has been answered with these calls and has run `locate`. */
  async function asked(step, options?, init = {}) {
    const app = setup(sdk, options)
    const onToolCall = ({ toolCall: { toolName: tool, toolCallId } }) => {
      if (tool === 'locate') void first.addToolOutput({ tool, toolCallId, output: 'Oslo' })
    }
    const first = await openTab(sdk, app, { sendAutomaticallyWhen, onToolCall, ...init })
    const second = await openTab(sdk, app, { sendAutomaticallyWhen, server: app.other })
    app.steps.push(step, says('Done'))
    await first.sendMessage({ text: 'Go' })
    await agree(app, second)
    return { app, first, second }
  }

  async function forked(app, sessionId) {
    const target = app.journal.thread({ sessionId, threadId: 'main' })
    await fork(app.thread, target)
    return loadMessages(target)
  }

  async function expectOneAnswer(app, tabs, executed) {
    await until(async () => expect(outline(await app.stored())).toEqual(['user: Go', 'assistant: Done']))
    await agree(app, ...tabs)
    await until(() => expect(tabs.map(({ chat }) => chat.error)).toEqual(tabs.map(() => undefined)))
    for (const tab of tabs) await tab.retry()
    expect([app.executed.toSorted(), app.signals.length]).toEqual([executed, 2])
  }

  test("a client tool's result outlasts its tab while an approval is awaited", async () => {
    const { app, first, second } = await asked([...calls('locate'), ...calls('book')])
    await agree(app, first, second)
    expect(statesIn(second.chat.lastMessage)).toEqual(['output-available', 'approval-requested'])
    first.close()
    await approve(second, 'call-book')
    await expectOneAnswer(app, [second], ['call-book'])
    expect(JSON.stringify(app.prompt().at(-1))).toContain('Oslo')
  })

  test.for(['in turn', 'at once', 'while one is offline'])('two tabs decide one call each, %s', async (when) => {
    const { app, first, second } = await asked([...calls('book', 'a'), ...calls('book', 'b')])
    first.net.isOnline = when !== 'while one is offline'
    await approve(first, 'a')
    if (when === 'in turn') await agree(app, first, second)
    await approve(second, 'b')
    if (!first.net.isOnline) await agree(app, second)
    first.net.isOnline = true
    await expectOneAnswer(app, [first, second], ['a', 'b'])
    const posts = [...first.net.posts.slice(1), ...second.net.posts].map((post) => JSON.parse(post))
    expect(new Set(posts.filter(({ messages }) => messages).map(({ model }) => model))).toEqual(new Set(['big']))
  })

  test('a client tool takes its result after its approval is stored', async () => {
    const { app, first, second } = await asked([...calls('pay'), ...calls('book')])
    await approve(first, 'call-pay')
    await agree(app, first, second)
    await give(first, 'call-pay', 'Paid')
    await until(() => expect(statesIn(second.chat.lastMessage)).toEqual(['output-available', 'approval-requested']))
    expect(await forked(app, 'fork')).toEqual(await app.stored())
    await approve(second, 'call-book')
    await expectOneAnswer(app, [first, second], ['call-book'])
    expect(JSON.stringify(app.prompt().at(-1))).toContain('Paid')
  })

  test('two tabs approve a client tool each, and then give its result', async () => {
    const app = setup(sdk)
    const init = { sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithToolCalls }
    const tabs = [await openTab(sdk, app, init), await openTab(sdk, app, init)]
    app.steps.push([...calls('pay', '0'), ...calls('pay', '1')], says('Done'))
    await tabs[0].sendMessage({ text: 'Go' })
    for (const reply of [approve, give]) {
      await agree(app, ...tabs)
      await Promise.all(tabs.map((tab, index) => reply(tab, `${index}`, 'Paid')))
    }
    await expectOneAnswer(app, tabs, [])
  })

  test('a fork asks again in a version that was replaced', async () => {
    const { app, first } = await asked([...calls('book', 'a'), ...calls('book', 'b')])
    await approve(first, 'a')
    await agree(app, first)
    await first.regenerate()
    const { id: messageId } = (await forked(app, 'fork')).at(-1)
    await app.post({ id: 'fork', trigger: 'switch-version', messageId, index: 0, lastMessageId: messageId })
    const messages = await loadMessages(app.journal.thread({ sessionId: 'fork', threadId: 'main' }))
    expect(statesIn(messages.at(-1))).toEqual(['approval-requested', 'approval-requested'])
  })

  test('the answer goes on if the response to the last stored reply is lost', async () => {
    const { app, first, second } = await asked([...calls('book', 'a'), ...calls('book', 'b')])
    let arrive
    Object.assign(second.net, { losesResponses: true, delay: new Promise((resolve) => (arrive = resolve)) })
    await approve(second, 'b')
    await until(() => expect(second.net.waiting).toBe(1))
    await approve(first, 'a')
    await agree(app, first)
    arrive()
    await expectOneAnswer(app, [first, second], ['a', 'b'])
  })

  test("a reply's headers go with it when it is stored, and when it is retried", async () => {
    const keys = []
    const authorize = ({ request }) => (request.method === 'POST' && keys.push(request.headers.get('x-key')), true)
    const { app, first } = await asked([...calls('book', 'a'), ...calls('book', 'b')], { authorize })
    keys.length = 0
    await approve(first, 'a')
    await agree(app, first)
    first.net.isOnline = false
    await approve(first, 'b')
    await until(() => expect(first.chat.error).toBeDefined())
    first.net.isOnline = true
    await first.retry()
    await expectOneAnswer(app, [first], ['a', 'b'])
    expect(new Set(keys)).toEqual(new Set(['k']))
  })

  test.for([
    ['an error', { state: 'output-error', errorText: 'No' }, undefined],
    ['another result and a new message', { output: 'Bergen' }, { text: 'And?' }],
  ])('a page that sends %s over a stored result is refused', async ([, result, message]) => {
    const app = setup(sdk)
    const tab = await openTab(sdk, app)
    app.steps.push([...calls('locate', 'a'), ...calls('locate', 'b')])
    await tab.sendMessage({ text: 'Go' })
    const stale = await app.reload()
    await give(tab, 'a', 'Oslo')
    await agree(app, tab)
    await stale.addToolOutput({ tool: 'locate', toolCallId: 'a', ...result })
    await give(stale, 'b', 'Rome')
    await stale.sendMessage(message)
    expect([app.signals.length, stale.error?.message]).toEqual([1, expect.stringContaining('CHAT_CHANGED')])
  })

  test('a result stands though the step after it failed', async () => {
    const app = setup(sdk)
    const page = app.page()
    app.steps.push(calls('locate', 'a'), [{ type: 'error', error: new Error('Overloaded') }])
    await page.sendMessage({ text: 'Go' })
    for (const place of ['Oslo', 'Bergen']) {
      await give(page, 'a', place)
      await page.sendMessage()
    }
    expect([app.signals.length, page.error?.message]).toEqual([2, expect.stringContaining('CHAT_CHANGED')])
  })

  test('a fork asks again for an approval that has not taken effect, and keeps one that has', async () => {
    const { app, first } = await asked([...calls('book', 'a'), ...calls('book', 'b')])
    await approve(first, 'a')
    await until(async () => expect(statesIn((await app.stored()).at(-1))[0]).toBe('approval-responded'))
    expect(statesIn((await forked(app, 'early')).at(-1))).toEqual(['approval-requested', 'approval-requested'])
    await approve(first, 'b')
    await expectOneAnswer(app, [first], ['a', 'b'])
    expect(await forked(app, 'late')).toEqual(await app.stored())
  })

  test('a slow sendAutomaticallyWhen lets the answer go on once', async () => {
    const slow = (chat) => new Promise((resolve) => setTimeout(resolve, 100, sendAutomaticallyWhen(chat)))
    const { app, first } = await asked(calls('book'), {}, { sendAutomaticallyWhen: slow })
    await approve(first, 'call-book')
    await expectOneAnswer(app, [first], ['call-book'])
    expect(first.net.posts.filter((post) => JSON.parse(post).messages)).toHaveLength(2)
  })

  test('a page that sends by itself may correct a result, unless that is stored', async () => {
    const init = { sendAutomaticallyWhen: undefined }
    const correct = (tab) => tab.addToolOutput({ tool: 'locate', toolCallId: 'call-locate', output: 'Bergen' })
    const alone = await asked(calls('locate'), {}, init)
    await correct(alone.first)
    await alone.first.sendMessage()
    expect(JSON.stringify(alone.app.prompt().at(-1))).toContain('Bergen')

    const { app, first } = await asked([...calls('locate'), ...calls('book')], {}, init)
    await agree(app, first)
    await Promise.all([correct(first), approve(first, 'call-book')])
    await first.sendMessage()
    expect([app.signals.length, first.chat.error?.code]).toEqual([1, 'CHAT_CHANGED'])
  })

  test('a decision that failed is over once another tab has made it', async () => {
    const { app, first, second } = await asked(calls('book'))
    first.net.isOnline = false
    await approve(first, 'call-book')
    await until(() => expect(first.chat.error).toBeDefined())
    await approve(second, 'call-book')
    first.net.isOnline = true
    await expectOneAnswer(app, [first, second], ['call-book'])
  })

  test('a decision is not made again if only its response was lost', async () => {
    const { app, first } = await asked(calls('book'))
    first.net.losesResponses = true
    await approve(first, 'call-book')
    await expectOneAnswer(app, [first], ['call-book'])
  })

  test('a result that the server does not take is offered once, and the tab says why', async () => {
    const { app, first } = await asked([...calls('locate'), ...calls('book')], { clientTools: [] })
    await until(() => expect(first.state.problem?.message).toMatch(/add it to clientTools/))
    const polls = first.net.paths.length
    await app.thread.append([{ type: 'THREAD_UPDATED', metadata: {} }])
    await until(() => expect(first.net.paths.length).toBeGreaterThan(polls + 1))
    expect(first.net.posts).toHaveLength(2)
    expect(statesIn((await app.stored()).at(-1))).toEqual(['input-available', 'approval-requested'])
  })
})

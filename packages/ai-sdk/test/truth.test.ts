import { compact, sweepIdleSessions, textMessage } from '@journal/agent'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { API, calls, json, outline, says, setup, textOf, thinks, until } from './setup.js'
import { VERSIONS } from './versions.js'

const question = (id, text = id) => ({ id, role: 'user', parts: [{ type: 'text', text }] })
const toolParts = ({ parts }) => parts.filter(({ toolCallId }) => toolCallId)
const sent = (app, type) => app.prompt().flatMap(({ content }) => content.filter((part) => part.type === type))
const CHANGED = /^The chat has .* \(CHAT_CHANGED\)\.$/

describe.for(VERSIONS)('ai $version', (sdk) => {
  async function twoPages(options?) {
    const app = setup(sdk, options)
    const page = app.page()
    await page.sendMessage({ text: '1' })
    return { app, page, stale: await app.reload() }
  }

  const changes = {
    'a new turn': (page) => page.sendMessage({ text: '2' }),
    'a regeneration': (page) => page.regenerate(),
    'an edit': (page) => page.sendMessage({ text: 'One', messageId: page.messages[0].id }),
  }
  const seen = (page) => ({ body: { lastMessageId: page.lastMessage.id } })
  const attempts = {
    reply: (page) => page.sendMessage({ text: 'Late' }),
    'reply after a resume': (page) => page.resumeStream().then(() => page.sendMessage({ text: 'Late' })),
    'regenerate by id': (page) => page.regenerate({ messageId: page.lastMessage.id }),
    'edit with lastMessageId': (page) => page.sendMessage({ text: 'Late', messageId: page.messages[0].id }, seen(page)),
  }
  const cases = Object.keys(changes).flatMap((change) => Object.keys(attempts).map((attempt) => [change, attempt]))
  test.for(cases)('a page that missed %s cannot %s', async ([change, attempt]) => {
    const { app, page, stale } = await twoPages()
    await changes[change](page)
    await attempts[attempt](stale)
    expect(stale.error?.message).toMatch(CHANGED)
    expect(await app.stored()).toEqual(json(page.messages))
  })

  test('a page cannot edit away later turns without saying that it saw them', async () => {
    const { app, page, stale } = await twoPages()
    await page.sendMessage({ text: '2' })
    await stale.sendMessage({ text: 'Late', messageId: stale.messages[0].id })
    expect([stale.error?.message, await app.stored()]).toEqual([expect.stringMatching(CHANGED), json(page.messages)])
  })

  test('a page that has only a part of the last answer cannot reply until it has the rest', async () => {
    const runs = []
    const app = setup(sdk, { waitUntil: (run) => runs.push(run) })
    app.steps.push(says('One ', 'two'))
    const [gate, page] = [app.holdAt(4), app.page()]
    void page.sendMessage({ text: 'Count' })
    await until(() => expect(textOf(page.lastMessage)).toBe('One '))
    await page.stop()
    gate.release()
    await runs[0]
    await page.sendMessage({ text: 'And?' })
    expect(page.error?.message).toMatch(CHANGED)
  })

  test("a trimmed history, none, the guide's single message and a greeting are answered from the store", async () => {
    const app = setup(sdk)
    const page = app.page([{ id: 'greeting', role: 'assistant', parts: [{ type: 'text', text: 'Welcome' }] }])
    for (const text of ['1', '2']) await page.sendMessage({ text })
    await page.regenerate()
    await (await app.post({ messages: [page.lastMessage, question('3')] })).text()
    await (await app.post({ messages: [question('4')] })).text()
    await (await app.post({ message: question('5') })).text()
    expect(sent(app, 'text').map(({ text }) => text)).toEqual('1 OK 2 OK 3 OK 4 OK 5'.split(' '))
  })

  test('a page goes on after a hard compaction of all that it shows', async () => {
    const { app, page } = await twoPages()
    await compact(app.thread, { mode: 'hard', keepTurns: 0, summarize: () => 'Summary' })
    for (const text of ['2', '3']) await page.sendMessage({ text })
    expect(sent(app, 'text').map(({ text }) => text)).toEqual(['Summary', '2', 'OK', '3'])
  })

  test('a message whose request failed is stored with the next, and a blank one is refused and left out', async () => {
    const { app, page: first } = await twoPages()
    let isOnline = false
    const page = app.page(first.messages, {}, (request) => (isOnline ? app.server(request) : Response.error()))
    await page.sendMessage({ text: 'Offline' })
    isOnline = true
    await page.sendMessage({ text: ' ' })
    expect(page.error.message).toBe('The message is empty. Write something.')
    await page.sendMessage({ text: 'Online' })
    expect(outline(await app.stored()).slice(2)).toEqual(['user: Offline', 'user: Online', 'assistant: OK'])
    expect(sent(app, 'text').map(({ text }) => text)).toEqual(['1', 'OK', 'Offline', 'Online'])
  })

  test('a deleted chat stays deleted for an old page, a bare message and a late title', async () => {
    const { app, page } = await twoPages()
    await app.journal.session('c').update({ title: 'Early' })
    expect((await app.journal.session('c').describe()).metadata).toEqual({ title: 'Early' })
    await app.journal.session('c').delete()
    await page.sendMessage({ text: '2' })
    expect(page.error.message).toBe('This chat was deleted. Start a new one (CHAT_DELETED).')
    expect((await app.post({ message: question('3') })).status).toBe(410)
    await expect(app.journal.session('c').update({ title: 'Late' })).rejects.toMatchObject({ code: 'THREAD_DELETED' })
    expect(await app.journal.sessions().toArray()).toEqual([])
  })

  const sweep = (journal) => sweepIdleSessions(journal, { idleMs: 0, clock: () => Date.now() + 1000 })
  const REMOVALS = {
    'a delete': (journal) => journal.session('c').delete(),
    'a delete of its thread alone': (journal) => journal.thread({ sessionId: 'c', threadId: 'main' }).delete(),
    'a sweep': sweep,
    'a sweep that took an earlier title': (journal) =>
      journal
        .session('c')
        .update({ title: 'Early' })
        .then(() => sweep(journal)),
    'an erasure': (journal) => journal.erase(),
    'a delete that was run again': (journal) =>
      journal
        .thread({ sessionId: 'c', threadId: 'main' })
        .delete()
        .then(() => journal.session('c').delete()),
  }
  test.for(Object.keys(REMOVALS))(
    'a late title or an old page does not bring a chat back after %s',
    async (removal) => {
      const app = setup(sdk)
      const journal = app.journal.namespace('user')
      const handler = sdk.createChatHandler(journal, { authorize: () => true, answer: () => ReadableStream.from([]) })
      const page = app.page([], {}, handler)
      await page.sendMessage({ text: 'Hi' })
      await REMOVALS[removal](journal)
      await page.sendMessage({ text: 'Late' })
      await expect(journal.session('c').update({ title: 'Late' })).rejects.toMatchObject({ code: 'THREAD_DELETED' })
      expect(await journal.sessions().toArray()).toEqual([])
    },
  )

  test('an imported chat takes no turn after its delete, and no title if it has the mark', async () => {
    for (const setMarks of [undefined, { 'journal.endsSession': true }]) {
      const app = setup(sdk)
      await app.thread.append(sdk.messageEvents(question('1')), { setMarks })
      await app.journal.session('c').delete()
      expect((await app.post({ message: question('2') })).status).toBe(410)
      if (setMarks) await expect(app.journal.session('c').update({ title: 'Late' })).rejects.toThrow()
      expect(await app.journal.sessions().toArray()).toEqual([])
    }
  })

  test('a session that is no chat starts again after a sweep, and so does one that has another thread', async () => {
    const { app } = await twoPages()
    await app.journal.session('plain').update({ title: 'Early' })
    await app.journal.thread({ sessionId: 'plain', threadId: 'main' }).append([textMessage('user', 'Hi')])
    await app.journal.thread({ sessionId: 'c', threadId: 'notes' }).append([textMessage('user', 'Hi')])
    await app.thread.delete()
    await app.journal.session('c').update({ title: 'Notes' })
    expect((await sweep(app.journal)).deleted).toEqual(['c', 'plain'])
    await app.journal.session('plain').update({ title: 'Again' })
    expect(await app.journal.sessions().toArray()).toMatchObject([{ metadata: { title: 'Again' } }])
  })

  test('a deleted chat that is imported again takes a title, until its next delete', async () => {
    const { app, page } = await twoPages()
    const session = app.journal.session('c')
    await session.update({ old: true })
    await session.delete()
    await app.thread.append(page.messages.flatMap(sdk.messageEvents))
    await session.update({ title: 'Back' })
    expect((await session.describe()).metadata).toEqual({ title: 'Back' })
    await app.post({ message: question('3') })
    await session.delete()
    await expect(session.update({ title: 'Late' })).rejects.toMatchObject({ code: 'THREAD_DELETED' })
  })

  test('a chat that was emptied can be used again', async () => {
    const { app } = await twoPages()
    await app.thread.replace([], { expected: await app.thread.head() })
    await app.page().sendMessage({ text: 'Anew' })
    expect(outline(await app.stored())).toEqual(['user: Anew', 'assistant: OK'])
  })

  test.for([true, false])('a delete in mid-answer is no fault of the server (model writing: %s)', async (isWriting) => {
    const runs = []
    const app = setup(sdk, { waitUntil: (run) => runs.push(run) })
    const [gate, page] = [app.holdAt(4), app.page()]
    const answered = page.sendMessage({ text: 'Hi' })
    await until(() => expect(textOf(page.lastMessage)).toBe('OK'))
    await app.journal.session('c').delete()
    if (isWriting) gate.release()
    await Promise.all([answered, runs[0]])
    expect([page.error.message, app.errors]).toEqual(['This chat was deleted. Start a new one.', []])
    expect(await app.journal.sessions().toArray()).toEqual([])
  })

  test('two calls that are approved and sent one after the other both run, once', async () => {
    const app = setup(sdk)
    app.steps.push([...calls('book', 'a'), ...calls('book', 'b')], says('One is booked.'), says('Both are.'))
    const page = app.page()
    await page.sendMessage({ text: 'Book both' })
    for (const { approval } of toolParts(page.lastMessage)) {
      await page.addToolApprovalResponse({ id: approval.id, approved: true })
      await page.sendMessage()
    }
    expect([page.error, app.executed, await app.stored()]).toEqual([undefined, ['a', 'b'], json(page.messages)])
    expect(sent(app, 'tool-result').map(({ output }) => output.type)).toEqual(['json', 'json'])
  })

  test.for([
    [undefined, 'did not run'],
    [true, 'did not run'],
    [false, 'denied'],
  ])('typing on after a decision of %s tells the model "%s", also later', async ([approved, told]) => {
    const app = setup(sdk)
    app.steps.push(calls('book'))
    const page = app.page()
    await page.sendMessage({ text: 'Book' })
    const { id } = toolParts(page.lastMessage)[0].approval
    if (approved !== undefined) await page.addToolApprovalResponse({ id, approved })
    for (const text of ['Wait', 'Well?']) {
      await page.sendMessage({ text })
      expect([page.error, app.executed]).toEqual([undefined, []])
      expect(JSON.stringify(sent(app, 'tool-result'))).toContain(told)
    }
  })

  test('the model gets unique call ids, objects as input, whole characters and no idle reasoning', async () => {
    const app = setup(sdk)
    const call = (messageId, argsJson) => [
      textMessage('user', 'Go'),
      { type: 'TOOL_CALL_END', messageId, callId: 'same', name: 'weather', argsJson },
      { type: 'TOOL_CALL_RESULT', callId: 'same', result: { text: '\ud83d' } },
    ]
    const parts = [{ type: 'reasoning', text: 'Hm' }, { type: 'step-start' }, { type: 'text', text: 'So' }]
    await app.thread.append([
      ...call('a', '[1]'),
      ...call('b', '{bad'),
      ...sdk.messageEvents({ id: 'c', role: 'assistant', parts }),
    ])
    await app.page().sendMessage({ text: 'Hi' })
    const [first, second] = sent(app, 'tool-call')
    expect([first.input, second.input, sent(app, 'reasoning')]).toEqual([{}, {}, []])
    expect(first.toolCallId).not.toBe(second.toolCallId)
    expect(sent(app, 'tool-result')[0].output.value).toEqual({ text: '\ufffd' })
  })

  test.for(['return', 'throw'])('admit can %s its own refusal, and nothing is stored', async (how) => {
    const asked = []
    const app = setup(sdk, {
      admit({ messages }) {
        asked.push(outline(messages))
        const refusal = new Response('Your quota is spent.', { status: 402 })
        if (how === 'throw') throw refusal
        return refusal
      },
    })
    const page = app.page()
    for (const text of ['1', '2']) await page.sendMessage({ text })
    expect([page.error.message, asked]).toEqual(['Your quota is spent.', [['user: 1'], ['user: 1', 'user: 2']]])
    expect((await app.post({ message: question('3') })).status).toBe(402)
    expect([await app.journal.sessions().toArray(), app.signals, app.errors]).toEqual([[], [], []])
  })

  test('a browser can switch back to an answer that it regenerated, but not to one that the application retracted', async () => {
    const { app, page } = await twoPages()
    const switchTo = async (index) => {
      const { id } = (await app.stored()).at(-1)
      return (await app.post({ trigger: 'switch-version', messageId: id, index, lastMessageId: id })).status
    }
    const removed = page.lastMessage.id
    await page.regenerate()
    expect([await switchTo(0), (await app.stored()).at(-1).id]).toEqual([204, removed])
    await app.thread.append([{ type: 'MESSAGES_RETRACTED', messageIds: [removed] }])
    await (await app.reload()).regenerate()
    const versions = await (await app.server(new Request(`${API}/c/versions`))).json()
    expect(Object.values(versions)).toEqual([{ index: 1, count: 2 }])
    expect([await switchTo(0), (await app.stored()).at(-1).id]).toEqual([204, page.lastMessage.id])
  })

  const withFile = (url) => ({ id: 'q', role: 'user', parts: [{ type: 'file', mediaType: 'image/png', url }] })

  test('an attachment whose URL is a script is refused', async () => {
    const app = setup(sdk)
    for (const url of ['javascript:alert(1)', ' JavaScript:alert(1)', 'java\nscript:alert(1)'])
      expect((await app.post({ message: withFile(url) })).status).toBe(400)
  })

  test("a page's old attachments are not parsed, and an edited one is, wherever the request has it", async () => {
    const app = setup(sdk)
    const [first, second] = ['A', 'B'].map((letter) => withFile(`data:image/png;base64,${letter.repeat(600_000)}`))
    await (await app.post({ message: first })).text()
    await (await app.post({ messages: [second, (await app.stored())[1]], messageId: 'q' })).text()
    const parse = vi.spyOn(JSON, 'parse')
    onTestFinished(() => parse.mockRestore())
    await (await app.post({ messages: [...(await app.stored()), question('2')] })).text()
    expect(parse.mock.calls.filter(([text]) => text.startsWith('"data:')).length).toBe(0)
    const messages = await app.stored()
    expect([messages.length, messages[0].parts[0].url === second.parts[0].url]).toEqual([4, true])
  })

  test('a page that missed an edit of only an attachment cannot regenerate', async () => {
    const app = setup(sdk)
    const [first, second] = ['AAAA', 'BBBB'].map((data) => withFile(`data:image/png;base64,${data}`))
    await (await app.post({ message: first })).text()
    await (await app.post({ message: second, messageId: 'q' })).text()
    const regenerate = (message) => app.post({ message, trigger: 'regenerate-message' })
    expect((await regenerate(first)).status).toBe(409)
    expect(await (await regenerate(second)).text()).toContain('OK')
  })

  test('a refusal is a sentence for useChat, and JSON for a client that asks for it', async () => {
    const app = setup(sdk, { authorize: () => false })
    const page = app.page()
    for (const ask of [() => page.sendMessage({ text: 'Hi' }), () => page.resumeStream()]) {
      await ask()
      expect(page.error.message).toMatch(/^[A-Z][^{]*\.$/)
    }
    const response = await app.server(new Request(`${API}/c/stream`, { headers: { accept: 'application/json' } }))
    expect(await response.json()).toMatchObject({ journalError: { code: 'FORBIDDEN' } })
  })

  test('a stopped answer stays marked, with no busy tool, and the model is not shown the mark', async () => {
    const app = setup(sdk)
    app.steps.push([...thinks('Hm'), ...calls('locate', 'whole'), ...calls('weather', 'half')])
    app.holdAt(11)
    const page = app.page()
    const answered = page.sendMessage({ text: 'Go' })
    await until(() => expect(toolParts(page.lastMessage)).toHaveLength(2))
    await app.stop()
    await answered
    await page.sendMessage({ text: 'Go on' })
    const stored = await app.stored()
    expect([page.error, stored, stored[1].metadata]).toEqual([undefined, json(page.messages), { cutOff: 'stopped' }])
    expect(toolParts(stored[1]).map(({ state }) => state)).toEqual(['output-error', 'output-error'])
    expect(sent(app, 'tool-result')).toMatchObject([{ output: { value: expect.stringContaining('may or may not') } }])
  })

  test('an interrupted answer loses its mark when it is carried on', async () => {
    const streams = [says('Half').slice(0, 2), says(' and the rest')]
    const app = setup(sdk, { answer: () => ReadableStream.from(streams.shift()) })
    const page = app.page()
    await page.sendMessage({ text: 'Hi' })
    expect((await app.stored())[1].metadata).toEqual({ cutOff: 'interrupted' })
    await page.sendMessage()
    expect([page.lastMessage.metadata, await app.stored()]).toEqual([{ cutOff: null }, json(page.messages)])
  })

  test('a text that outlasts the step of a merged stream is ended where the SDK still knows it', async () => {
    const chunks = [...says('Half').slice(0, 2), { type: 'finish-step' }]
    const app = setup(sdk, { answer: () => ReadableStream.from(chunks) })
    const page = app.page()
    await page.sendMessage({ text: 'Hi' })
    expect([page.error.message, await app.stored()]).toEqual(['The answer was interrupted.', json(page.messages)])
    expect(page.lastMessage.parts[0].state).toBe(sdk.version === 7 ? 'done' : 'streaming')
  })

  test('loadChat says whether there is an answer to resume', async () => {
    const app = setup(sdk)
    const gate = app.holdAt(3)
    const answered = app.page().sendMessage({ text: 'Hi' })
    await gate.reached
    expect((await sdk.loadChat(app.thread, { last: 1 })).answering).toBe(true)
    gate.release()
    await answered
    expect(await sdk.loadChat(app.thread)).toMatchObject({ messages: await app.stored(), answering: false })
  })
})

test('a file that is too large for the store is refused in words for the user', async () => {
  const app = setup(VERSIONS[0])
  const parts = [{ type: 'file', mediaType: 'image/jpeg', url: `data:image/jpeg;base64,${'A'.repeat(2 ** 24)}` }]
  const response = await app.post({ message: { id: 'photo', role: 'user', parts } })
  expect([response.status, await response.text(), await app.stored()]).toEqual([
    413,
    'The message is too large. Shorten it, or attach a smaller file.',
    [],
  ])
})

test('a chat goes on with ten photos of 4 MB in its history', { timeout: 120_000 }, async () => {
  let count
  const app = setup(VERSIONS[0], { answer: ({ messages }) => ((count = messages.length), ReadableStream.from([])) })
  const url = `data:image/jpeg;base64,${Buffer.alloc(4 * 2 ** 20, 'photo').toString('base64')}`
  const parts = [{ type: 'file', mediaType: 'image/jpeg', url }]
  const photos = Array.from({ length: 10 }, (_, index) => ({ id: `photo-${index}`, role: 'user', parts }))
  await (await app.post({ messages: photos })).text()
  await (await app.post({ messages: [...photos, question('Which is best?')] })).text()
  expect([count, app.errors]).toEqual([11, []])
})

import { compact, fork, modelContext, textMessage, transcript } from '@journal/agent'
import { describe, expect, test } from 'vitest'
import { calls, json, outline, says, setup, thinks } from './setup.js'
import { VERSIONS } from './versions.js'

const providerMetadata = { mock: { a: 1 } }
const EVERY_KIND = [
  { type: 'start', messageId: 'theirs', messageMetadata: { usage: { input: 1 } } },
  { type: 'start-step' },
  { type: 'text-start', id: '', providerMetadata },
  { type: 'reasoning-start', id: 'r' },
  { type: 'text-delta', id: '', delta: 'a\0\u2028\ud83d' },
  { type: 'reasoning-delta', id: 'r', delta: 'b', providerMetadata },
  { type: 'reasoning-delta', id: 'r', delta: 'c' },
  { type: 'text-delta', id: '', delta: '\ude00' },
  { type: 'data-progress', id: 'p', data: 1 },
  { type: 'data-toast', data: 'hi', transient: true },
  { type: 'text-end', id: '' },
  { type: 'reasoning-end', id: 'r' },
  { type: 'source-url', sourceId: 's', url: 'https://example.com/' },
  { type: 'source-document', sourceId: 'd', mediaType: 'text/plain', title: 'Notes' },
  { type: 'file', mediaType: 'image/png', url: 'data:image/png;base64,AA==' },
  { type: 'tool-input-available', toolCallId: '1', toolName: 'mcp', dynamic: true, title: 'T', input: null },
  { type: 'tool-output-available', toolCallId: '1', output: 'half', preliminary: true },
  { type: 'tool-output-available', toolCallId: '1', output: [false], providerMetadata },
  { type: 'tool-input-error', toolCallId: '2', toolName: 'weather', input: '{bad', errorText: 'Bad input.' },
  { type: 'tool-input-available', toolCallId: '3', toolName: 'search', input: {}, providerExecuted: true },
  { type: 'tool-output-error', toolCallId: '3', errorText: 'Down.' },
  { type: 'data-progress', id: 'p', data: 2 },
  { type: 'finish-step' },
  { type: 'message-metadata', messageMetadata: { usage: { output: 2 } } },
  { type: 'finish', finishReason: 'stop', messageMetadata: { done: true } },
]
const QUESTION = {
  metadata: 'any JSON',
  parts: [
    { type: 'file', mediaType: 'text/plain', filename: 'a.txt', url: 'data:text/plain;base64,AA==' },
    { type: 'text', text: 'Look' },
    { type: 'data-selection', data: { line: 3 } },
  ],
}
const promptLines = (app) =>
  app.prompt().map(({ role, content }) => `${role}: ${content[0].text ?? content[0].type ?? content}`)

describe.for(VERSIONS)('ai $version', (sdk) => {
  async function everyKind() {
    const app = setup(sdk, { answer: () => ReadableStream.from(EVERY_KIND), showToolErrors: true })
    const data = []
    const page = app.page([], { onData: ({ type }) => data.push(type) })
    await page.sendMessage(QUESTION)
    return { app, page, data }
  }

  async function afterTurns(...texts) {
    const app = setup(sdk)
    const page = app.page()
    for (const text of texts) {
      app.steps.push(says(`re ${text}`))
      await page.sendMessage({ text })
    }
    return { app, page }
  }

  test('every kind of part is stored as the SDK would have built it with no journal between', async () => {
    const { app, page, data } = await everyKind()
    const direct = app.page([], {}, () =>
      sdk.ai.createUIMessageStreamResponse({ stream: ReadableStream.from(EVERY_KIND) }),
    )
    await direct.sendMessage(QUESTION)
    const stored = await app.stored()
    expect(stored).toEqual(json(direct.messages).map((message, index) => ({ ...message, id: stored[index].id })))
    expect(json(page.messages)).toEqual(stored)
    expect(data).toContain('data-toast')
  })

  test('a lossless compaction, a fork and an import each keep the messages exactly', async () => {
    const { app } = await everyKind()
    const stored = await app.stored()
    const [forked, imported] = ['fork', 'import'].map((sessionId) =>
      app.journal.thread({ sessionId, threadId: 'main' }),
    )
    await compact(app.thread, { mode: 'lossless' })
    await fork(app.thread, forked, { messageId: stored[1].id })
    await imported.append(stored.flatMap(sdk.messageEvents))
    for (const thread of [app.thread, forked, imported]) expect(await sdk.loadMessages(thread)).toEqual(stored)
  })

  test('a replay has neither transient data nor the earlier versions of a data part', async () => {
    const { app } = await everyKind()
    const data = []
    await (await app.reload({ onData: ({ type }) => data.push(type) })).resumeStream()
    expect(data).toEqual(['data-progress'])
  })

  test("the agent package's projections understand a chat", async () => {
    const app = setup(sdk)
    app.steps.push([...thinks('Hm'), ...calls('weather')], says('It is ', '7.'))
    await app.page().sendMessage({ text: 'Weather?' })
    const call = { name: 'weather', argsJson: '{"city":"Oslo"}', result: { output: { degrees: 7 } } }
    expect((await transcript(app.thread)).messages).toMatchObject([
      { role: 'user', parts: [{ type: 'text', text: 'Weather?' }] },
      { role: 'assistant', status: 'complete', parts: [{ type: 'reasoning', text: 'Hm' }, call, { text: 'It is 7.' }] },
    ])
    const roles = (await modelContext(app.thread)).messages.map(({ role }) => role)
    expect(roles).toEqual(['user', 'assistant', 'tool', 'assistant'])
  })

  test.for([
    ['soft', 0],
    ['hard', 2],
  ])(
    'after a %s compaction the model gets the summary and the system prompt, and the page neither',
    async ([mode, removed]) => {
      const { app, page } = await afterTurns('1', '2')
      await app.thread.append([textMessage('system', 'Be brief.')])
      await compact(app.thread, { mode, summarize: () => 'Summary' })
      await page.sendMessage({ text: '3' })
      expect(promptLines(app)).toEqual(['user: Summary', 'user: 2', 'assistant: re 2', 'system: Be brief.', 'user: 3'])
      expect(await app.stored()).toEqual(json(page.messages).slice(removed))
    },
  )

  test('regenerating replaces the last answer, or an earlier one and all after it', async () => {
    const { app, page } = await afterTurns('1', '2')
    await page.regenerate()
    expect(outline(await app.stored())).toEqual(['user: 1', 'assistant: re 1', 'user: 2', 'assistant: OK'])
    await page.regenerate({ messageId: page.messages[1].id, body: { lastMessageId: page.lastMessage.id } })
    expect([promptLines(app), outline(page.messages)]).toEqual([['user: 1'], ['user: 1', 'assistant: OK']])
    expect(await app.stored()).toEqual(json(page.messages))
  })

  test('editing replaces a message and all after it', async () => {
    const { app, page } = await afterTurns('1', '2', '3')
    await page.sendMessage(
      { text: 'two', messageId: page.messages[2].id },
      { body: { lastMessageId: page.lastMessage.id } },
    )
    expect(promptLines(app)).toEqual(['user: 1', 'assistant: re 1', 'user: two'])
    expect(await app.stored()).toEqual(json(page.messages))
  })

  test('a stale page cannot regenerate away turns that it never saw', async () => {
    const { app, page } = await afterTurns('1')
    await (await app.reload()).sendMessage({ text: '2' })
    await page.regenerate()
    expect(page.error.message).toContain('CHAT_CHANGED')
    expect(await app.stored()).toHaveLength(4)
  })

  test('a stale page cannot take back later turns by naming an answer that was replaced', async () => {
    const { app, page } = await afterTurns('1')
    const other = await app.reload()
    await other.regenerate()
    await other.sendMessage({ text: '2' })
    await page.regenerate({ messageId: page.lastMessage.id })
    expect(page.error?.message).toContain('CHAT_CHANGED')
    expect(await app.stored()).toHaveLength(4)
  })

  test('an answer whose chunks are out of order does not make the chat unreadable', async () => {
    const app = setup(sdk, { answer: () => ReadableStream.from([{ type: 'text-delta', id: '0', delta: 'No start' }]) })
    await app.page().sendMessage({ text: 'Hi' })
    expect(outline(await app.stored())).toEqual(['user: Hi', 'assistant: No start'])
  })
})

import { describe, expect, test } from 'vitest'
import { calls, json, says, setup, until } from './setup.js'
import { VERSIONS } from './versions.js'

const toolPart = ({ parts }) => parts.find(({ toolCallId }) => toolCallId)
const resultSent = (app) => app.prompt().find(({ role }) => role === 'tool').content[0].output

describe.for(VERSIONS)('ai $version', (sdk) => {
  async function waitingOn(toolName, options?) {
    const app = setup(sdk, options)
    app.steps.push(calls(toolName), says('Done.'))
    await app.page().sendMessage({ text: 'Go' })
    return { app, page: await app.reload() }
  }
  const decide = (page, approved) =>
    page.addToolApprovalResponse({ id: toolPart(page.lastMessage).approval.id, approved, reason: 'Because.' })
  const located = { tool: 'locate', toolCallId: 'call-locate', output: { lat: 59 } }

  test.for([
    [true, 'output-available', ['call-book']],
    [false, 'output-denied', []],
  ])('an approval of %s, given after a reload, continues the same message', async ([approved, state, executed]) => {
    const { app, page } = await waitingOn('book')
    await decide(page, approved)
    await page.sendMessage()
    const stored = await app.stored()
    expect([page.status, json(page.messages), app.executed]).toEqual(['ready', stored, executed])
    expect(toolPart(stored[1])).toMatchObject({ state, approval: { approved, reason: 'Because.' } })

    const replayed = await app.reload()
    await replayed.resumeStream()
    // Version 6 has no chunk that could tell a client of the decision.
    if (sdk.version === 6) toolPart(stored[1]).approval = { id: toolPart(stored[1]).approval.id }
    expect([replayed.status, json(replayed.messages)]).toEqual(['ready', stored])
  })

  test.for([true, false])('a second page that then decides %s is refused, and the tool runs once', async (approved) => {
    const { app, page } = await waitingOn('book')
    const second = await app.reload()
    await Promise.all([decide(page, true), decide(second, approved)])
    await page.sendMessage()
    await second.sendMessage()
    expect([second.error.message, app.executed]).toEqual([expect.stringContaining('CHAT_CHANGED'), ['call-book']])
  })

  test('an approved tool whose result was lost does not run again when the decision is sent again', async () => {
    const { app, page } = await waitingOn('book')
    const second = await app.reload()
    await Promise.all([decide(page, true), decide(second, true)])
    app.holdAt(0)
    const sent = page.sendMessage()
    await until(() => expect(app.executed).toHaveLength(1))
    await app.stop()
    await sent
    await second.sendMessage()
    expect([app.executed, resultSent(app).value]).toEqual([['call-book'], expect.stringContaining('may or may not')])
  })

  test("a second page's result of a client tool does not get the question answered twice", async () => {
    const { app, page } = await waitingOn('locate')
    const second = await app.reload()
    for (const each of [page, second]) await each.addToolOutput(located).then(() => each.sendMessage())
    expect(second.error?.message).toContain('CHAT_CHANGED')
    expect(await app.stored()).toEqual(json(page.messages))
  })

  test('a private result that the server appends reaches the model, and no browser', async () => {
    const { app, page } = await waitingOn('locate')
    const result = { result: 'Near', serverOnly: { result: 'Exact' } }
    await app.thread.append([{ type: 'TOOL_CALL_RESULT', callId: 'call-locate', ...result }])
    await page.resumeStream()
    await page.sendMessage()
    expect([resultSent(app).value, toolPart(page.lastMessage).output]).toEqual(['Exact', 'Near'])
    expect(JSON.stringify(await app.stored())).not.toContain('Exact')
  })

  test('an approval cannot change what was asked', async () => {
    const { app, page } = await waitingOn('book')
    await decide(page, true)
    toolPart(page.lastMessage).input = { city: 'Forged' }
    page.lastMessage.parts.push({ type: 'text', text: 'Forged' })
    await page.sendMessage()
    expect(app.executed).toEqual(['call-book'])
    expect(JSON.stringify([app.prompt(), await app.stored()])).not.toContain('Forged')
  })

  test("a client tool's result is stored and sent on, and a replay does not run the tool again", async () => {
    const { app, page } = await waitingOn('locate')
    await page.addToolOutput(located)
    await page.sendMessage()
    expect(resultSent(app)).toEqual({ type: 'json', value: { lat: 59 } })
    const ran = []
    const replayed = await app.reload({ onToolCall: (call) => void ran.push(call) })
    await replayed.resumeStream()
    expect([json(replayed.messages), await app.stored(), ran]).toEqual([json(page.messages), json(page.messages), []])
  })

  test("a client tool's failure that comes along with the next message is stored too", async () => {
    const { app, page } = await waitingOn('locate')
    await page.addToolOutput({ ...located, output: undefined, state: 'output-error', errorText: 'No signal.' })
    await page.sendMessage({ text: 'Never mind' })
    expect(resultSent(app)).toEqual({ type: 'error-text', value: 'No signal.' })
    expect(await app.stored()).toEqual(json(page.messages))
  })

  test('a browser cannot give the result of a tool that is not listed as its own', async () => {
    const { app, page } = await waitingOn('locate', { clientTools: [] })
    await page.addToolOutput(located)
    await page.sendMessage()
    expect(page.error.message).toContain('clientTools')
    await page.sendMessage({ text: 'Hello?' })
    expect(toolPart((await app.stored())[1]).state).toBe('input-available')
  })

  test('a new message in place of a decision leaves the tool unrun', async () => {
    const { app, page } = await waitingOn('book')
    await page.sendMessage({ text: 'Forget it' })
    expect([page.status, app.executed, resultSent(app).type]).toEqual(['ready', [], 'error-text'])
  })
})

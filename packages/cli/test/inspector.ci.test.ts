import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { startRun, textMessage } from '@journal/agent'
import { withoutEnvelope } from '@journal/core/layer'
import { JournalSaver } from '@journal/langgraph'
import { createStorage, openJournal } from '@journal/stores'
import { expect, onTestFinished, test } from 'vitest'
import { eventsOfSession } from '../../agent/test/recordings.mjs'
import { chat, on, say } from '../../langgraph/test/graphs.js'
import { inspecting, openInspector } from './browser.js'
import { CONVERSATION, run } from './conversation.mjs'
import { fromLines, notes, workspace } from './fixtures.js'
import { asClaudeEntries, asRecords, CLAUDE_CODE, CODEX, COPILOTKIT, OPENAI, PI } from './logs.js'

test('the newest thread opens, with its reasoning, tool calls, runs and compactions', async () => {
  const { page, sees } = await inspecting(CONVERSATION)
  await sees('5 runs · 1 compaction', 'footer')
  await sees('Two equal charges')
  await page.locator('summary', { hasText: 'list_payments' }).click()
  await sees('pay_81c')
  expect(await page.title()).toContain('Charged twice')
})

test('the slider shows the state at a cursor, and holds it while events come', async () => {
  const { page, thread, sees, seek, until } = await inspecting(CONVERSATION)
  await sees('Live', 'header')
  await seek(7)
  await thread.append([textMessage('user', 'Anything new?')])
  await sees('150 events', 'footer')
  await until(() => page.locator('#transcript .text').allTextContents()).toEqual([
    'Has my desk lamp shipped yet?',
    'Let me',
  ])
  await page.click('#latest')
  await sees('Anything new?')
})

test('a live answer grows, a replace starts afresh, and a server that has gone is noticed', async () => {
  const { page, thread, sees, stop } = await inspecting(CONVERSATION)
  await sees('Live', 'header')
  for (const text of ['Hel', 'lo there']) await thread.append([{ type: 'TEXT_DELTA', messageId: 'live', text }])
  await sees('Hello there')
  await thread.replace(notes('a new life'), { expected: await thread.head() })
  await sees('a new life')
  expect(await page.locator('.row').count()).toBe(1)
  await sees('was replaced', 'main')
  await stop()
  await sees('Offline', 'header')
  await sees('does not answer', 'nav')
  expect(await page.locator('.thread').count()).toBe(1)
})

test('a run whose producer has died is shown as lapsed, and is left as it is', async () => {
  const { path, thread } = workspace()
  const target = thread()
  await startRun(target, { clock: () => Date.now() - 3_600_000 })
  const { sees } = await openInspector(`sqlite:${path('a.db')}`)
  await sees('lease has lapsed', 'main')
  await sees('run 1, lapsed', 'footer')
  expect((await target.head()).sequenceNumber).toBe(1)
})

test('raw events are filtered, opened, and lead to the state at their cursor', async () => {
  const { page, sees } = await inspecting(CONVERSATION)
  await sees('Live', 'header')
  await page.click('#show-events')
  await page.fill('#filter', 'OVERLOADED')
  await sees('1 of 149 events', 'main')
  await page.click('.event')
  await sees('"threadSequenceNumber": 44', '#detail')
  await page.getByText('Show the state here').click()
  await sees('1:44', 'footer')
  await sees('Run failed')
})

test('stored text is never markup', async () => {
  const text = '<b id=x>bold</b><img src=x>'
  const { open, path } = workspace()
  await open()
    .namespace(text)
    .thread({ sessionId: text, threadId: '..' })
    .append([
      { type: 'THREAD_CREATED', metadata: { title: text } },
      { type: text, text },
      ...run(text, text, [{ reasoning: text, text, calls: [[text, { text }, text]] }]),
    ])
  const { page, sees } = await openInspector(`sqlite:${path('a.db')}`)
  await page.click('.tool summary')
  await sees('Result')
  await page.locator('.cursor').first().click()
  await page.fill('#filter', text)
  for (const place of ['nav', 'header', '#events', '#detail']) await sees(text, place)
  expect(await page.locator('b, [src=x]').count()).toBe(0)
})

test('damage is shown in its place, with the events after it', async () => {
  const { open, path, write } = workspace()
  const journal = open('file:a')
  for (const text of ['alpha', 'bravo', 'charlie'])
    await journal.thread({ sessionId: 's', threadId: 't' }).append(notes(text))
  await journal.close()
  const segment = 'a/sessions.d/s/threads/t/journal/segment-00000000000000000001.events'
  write(segment, readFileSync(path(segment), 'utf8').replace('bravo', 'BRAVO'))
  const { page, sees } = await openInspector(`file:${path('a')}`)
  await sees('charlie')
  expect(await page.locator('#transcript').textContent()).toMatch(/alpha.*event 1:2 cannot be read.*charlie/)
})

test('a phone shows the list, then a thread with its whole title, and no text runs over other text', async () => {
  const title = 'Charged twice for one order of a desk lamp with a spare bulb'
  const name = 'A research assistant with a very long name indeed'
  const events = [
    ...CONVERSATION,
    { type: 'THREAD_UPDATED', metadata: { title } },
    { ...textMessage('assistant', 'Goodbye.'), authorName: name },
  ]
  const { page, sees, seesInView } = await inspecting(events, { viewport: { width: 360, height: 700 } })
  await page.click('.thread')
  await seesInView('Goodbye.')
  const overflows = (element) =>
    element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight + 1
  for (const place of ['html', '#title', '.heading >> nth=-1'])
    expect(await page.locator(place).evaluate(overflows)).toBe(false)
  expect(await page.textContent('#title')).toBe(title)
  await page.click('#back')
  await sees('1 thread in 1 session', 'nav')
})

test('a thread that does not exist is called so, until something writes to it', async () => {
  const { journal, sees } = await inspecting(notes('a'), { hash: '#session=s&thread=other' })
  await sees('No such thread', 'header')
  await journal.thread({ sessionId: 's', threadId: 'other' }).append(notes('here now'))
  await sees('here now')
  await sees('Live', 'header')
})

test('failures say what failed, a result with no call has its own place, and rows have a date', async () => {
  const { page, sees } = await inspecting([
    ...run('r', 'Hello?', [], { outcome: 'failed', errorType: 'Error', serverOnly: { errorMessage: 'Out of quota' } }),
    { type: 'COMPACTION', compactionId: 'c', status: 'failed', reason: 'The summary was empty.' },
    { type: 'NOTE', text: 'between' },
    { type: 'TOOL_CALL_RESULT', callId: 'lost', result: 'stray' },
  ])
  await sees('stray')
  const rows = await page.locator('.row').allTextContents()
  const year = new Date().getFullYear()
  expect(rows).toEqual(
    [/1:2Hello/, /Run failed.*serverOnly/, /Compaction failed.*empty/, /between/, /1:6.*stray/].map((text) =>
      expect.stringMatching(text),
    ),
  )
  for (const row of rows) expect(row).toContain(String(year))
})

test('what is serverOnly is shown only with the flag, and the page says which', async () => {
  const events = [...asClaudeEntries(CLAUDE_CODE), ...CONVERSATION]
  const hidden = await inspecting(events, { hash: '#session=s&thread=t&transcript=1:0' })
  await hidden.sees('--server-only')
  await hidden.sees('Has my desk lamp')
  await hidden.sees('serverOnly is left out of 8 events', 'main')
  expect(await hidden.page.content()).not.toContain('Never promise')
  const shown = await inspecting(CONVERSATION, { args: ['--server-only'], hash: '#session=s&thread=t&transcript=1:0' })
  await shown.sees('Never promise')
  await shown.sees('serverOnly is shown', 'nav')
})

test("each adapter's thread and each imported log reads as a conversation", async () => {
  const threads = {
    claude: asClaudeEntries(CLAUDE_CODE),
    openai: OPENAI.slice(0, -1),
    copilotkit: COPILOTKIT,
    'claude-code': asRecords(CLAUDE_CODE),
    codex: asRecords(CODEX),
    pi: asRecords(PI),
  }
  const { page, journal, url, sees } = await inspecting(notes('a'), { args: ['--server-only'] })
  for (const [threadId, events] of Object.entries(threads)) {
    await journal.thread({ sessionId: 's', threadId }).append(events)
    await page.goto(`${url}#session=s&thread=${threadId}`)
    await sees(`s / ${threadId}`, 'header')
    await sees('Is the disk full?', '[data-role=user]')
    await sees(/^sh$/, '[data-role=assistant] .tool')
    expect(await page.locator('[data-role=other], .pending').count()).toBe(0)
  }
})

test('a running LangGraph graph and an AI SDK chat read as conversations', async () => {
  const recorded = fromLines(readFileSync(new URL('../../ai-sdk/test/samples/chat-1.jsonl', import.meta.url), 'utf8'))
  const events = recorded.filter(({ eventId }) => eventId).map(withoutEnvelope)
  const { page, journal, url, sees } = await inspecting(events, { args: ['--server-only'] })
  await sees('Approval requested')
  await sees('weather', '[data-role=assistant] .tool')
  const graph = chat(new JournalSaver(journal))
  await page.goto(`${url}#session=graph&thread=langgraph`)
  for (const text of ['First', 'Second']) {
    await say(graph, text, on('graph'))
    await sees(text, '[data-role=user]')
    await sees(`re: ${text}`, '[data-role=assistant]')
  }
})

test('the list has new sessions and titles as they come, the latest first, and finds a session by its title', async () => {
  const { page, journal, thread, sees, until } = await inspecting(notes('a'))
  const headings = () => page.locator('nav h2').allTextContents()
  await sees('Live', 'header')
  await journal.namespace('acme').thread({ sessionId: 'z', threadId: 't' }).append(notes('b'))
  await until(headings).toEqual(['acme › z', 's'])
  await journal.session('s').update({ title: 'Trip to Oslo' })
  await sees('Trip to Oslo', 'header')
  await until(headings).toEqual(['acme › z', 'Trip to Oslos'])
  await thread.append([{ type: 'THREAD_UPDATED', metadata: { title: 'Renamed' } }])
  await sees('Renamed', 'nav')
  await until(headings).toEqual(['Trip to Oslos', 'acme › z'])
  await page.fill('#find', 'oslo')
  await until(headings).toEqual(['Trip to Oslos'])
  await journal.session('s').delete()
  await sees('0 threads', 'nav')
  await sees('was deleted', 'main')
})

test('eight tabs all load and stay live', async () => {
  const { url, thread, openTab } = await inspecting(notes('first'))
  const tabs = []
  for (let count = 0; count < 7; count++) tabs.push(await openTab(url))
  await thread.append(notes('second'))
  for (const { sees } of tabs) await sees('second')
})

test('an answer of thousands of lines shows its newest text as it grows', async () => {
  const { thread, sees, seesInView } = await inspecting(CONVERSATION)
  await sees('Live', 'header')
  for (const [from, length] of [
    [0, 300],
    [300, 6000],
    [6300, 1],
  ]) {
    const text = Array.from({ length }, (_, line) => `\nThis is line ${from + line} of the answer.`).join('')
    await thread.append([{ type: 'TEXT_DELTA', messageId: 'long', text }])
    await seesInView(new RegExp(`line ${from + length - 1} of the answer.$`))
  }
})

test('a selection, the focus and a click all last while their message streams', async () => {
  const delta = (text) => ({ type: 'TEXT_DELTA', messageId: 'm', text })
  const reasoning = { type: 'REASONING_DELTA', messageId: 'm', text: 'Let me think' }
  const { page, thread, sees } = await inspecting([reasoning, delta('Selected words')])
  await page.locator('.body > .text').dblclick({ position: { x: 10, y: 10 } })
  await thread.append([delta(' and more')])
  await sees('and more')
  expect(await page.evaluate(() => String(getSelection()))).toBe('Selected')
  await page.hover('summary')
  await page.mouse.down()
  await thread.append([delta(' and yet more')])
  await sees('yet more')
  await page.mouse.up()
  await page.locator('details[open]').waitFor()
  await thread.append([delta(' at last')])
  await sees('at last')
  expect(await page.evaluate(() => document.activeElement.tagName)).toBe('SUMMARY')
})

test('a search finds rows far from the screen, opens what hides the match, and leads back to their place', async () => {
  const calls = [['install', { path: 'C:\\temp' }, `${'log\n'.repeat(50)}Cannot find module "left-pad"`, true]]
  const later = Array.from({ length: 400 }, (_, at) => textMessage('user', `Later ${at}.`))
  const { page, sees, seesInView } = await inspecting([...run('r', 'Install it.', [{ calls }]), ...later])
  await sees('Later 399.')
  await page.keyboard.press('/')
  await page.keyboard.type('module "left-pad"')
  await sees(/^1 row$/, 'main')
  await sees('Cannot find module')
  expect(await page.evaluate(() => CSS.highlights.get('found').size)).toBe(1)
  await page.getByText('Show in place').click()
  await seesInView('Install it.')
  await seesInView('Later 0.')
})

test('on Postgres, threads are listed, followed, searched and shown in the past', async () => {
  const { location, dispose } = await createStorage('postgres')
  onTestFinished(dispose)
  const journal = await openJournal(location)
  onTestFinished(() => journal.close())
  const thread = journal.thread({ sessionId: 's', threadId: 't' })
  await thread.append([...notes(...Array(3000).keys()), ...CONVERSATION])
  const { page, sees, seesInView, seek } = await openInspector(location.url)
  await seesInView('five working days')
  await thread.append([textMessage('user', 'Anything new?')])
  await seesInView('Anything new?')
  await journal.thread({ sessionId: 'newer', threadId: 't' }).append(notes('a'))
  await sees('newer', 'nav')
  await seek(3007)
  await seesInView(/^Let me$/)
  await page.click('#latest')
  await page.click('#show-events')
  await page.fill('#filter', 'three seconds apart')
  await sees('3 of 3,150 events', 'main')
})

test('while the store is down the page keeps what it has and says so, and afterwards goes on', async () => {
  const { location, server, dispose } = await createStorage('postgres', { ownServer: true })
  onTestFinished(dispose)
  const journal = await openJournal(location)
  onTestFinished(() => journal.close())
  const thread = journal.thread({ sessionId: 's', threadId: 't' })
  await thread.append(notes('before'))
  const { page, sees } = await openInspector(location.url)
  await sees('Live', 'header')
  await server.kill()
  await sees('The store does not answer', 'main')
  await sees('Cannot list the sessions', 'nav')
  expect(await page.locator('.thread, .row').count()).toBe(2)
  await server.restart()
  await thread.append(notes('after'))
  await sees('after')
  await sees('Live', 'header')
  await sees('2 events', 'nav')
}, 240_000)

const data = process.env.JOURNAL_DATA_DIR
if (data) {
  test.each(['agent events', 'imported records'])("a coding agent's real session is shown as %s", async (form) => {
    const { path, thread, journal } = workspace()
    const file = join(data, 'sessions/pi-large-session.jsonl')
    const entries = fromLines(readFileSync(file, 'utf8'))
    if (form === 'agent events') await thread().append(eventsOfSession(entries, 16))
    else await journal(['import', 'sqlite:a.db', 's', 't', file])
    const { page, sees } = await openInspector(`sqlite:${path('a.db')}`)
    const saidBy = (role) =>
      entries.flatMap(({ message }) => (message?.role === role && message.content.find(({ text }) => text)?.text) || [])
    await sees('Live', 'header')
    await sees(saidBy('assistant').at(-1).slice(0, 40))
    await page.keyboard.press('Home')
    await sees(saidBy('user')[1])
    expect(await page.locator('.tool').count()).toBeGreaterThan(0)
  })
} else console.warn('JOURNAL_DATA_DIR is not set, so the inspector is not run on a recorded session.')

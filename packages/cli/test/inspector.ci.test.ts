import { startRun, textMessage } from '@journal/agent'
import { expect, test } from 'vitest'
import { inspecting, openInspector } from './browser.js'
import { CONVERSATION, run } from './conversation.mjs'
import { notes, workspace } from './fixtures.js'
import { asClaudeEntries, CLAUDE_CODE } from './logs.js'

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

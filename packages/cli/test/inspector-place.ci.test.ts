import { compact, textMessage } from '@journal/agent'
import { expect, test } from 'vitest'
import { inspecting } from './browser.js'
import { CONVERSATION } from './conversation.mjs'
import { notes } from './fixtures.js'

const messages = (length) =>
  Array.from({ length }, (_, at) =>
    textMessage(at % 2 ? 'assistant' : 'user', `Message ${at}.`, { messageId: `m${at}` }),
  )

test('the filter, the selected event and the cursor outlast a reload, are undone by Back, and can be sent', async () => {
  const { page, sees, seek, until, copied, openTab } = await inspecting(CONVERSATION)
  await sees('Live', 'header')
  await page.click('#show-events')
  await page.fill('#filter', 'overloaded')
  await sees('1 of 149 events', 'main')
  await page.click('.event')
  await seek(100)
  await page.reload()
  const seesPlace = async (sees) => {
    await sees('1 of 100 events', 'main')
    await sees('"threadSequenceNumber": 44', '#detail')
  }
  await seesPlace(sees)
  await page.getByText('Copy JSON').click()
  await until(async () => JSON.parse((await copied()) || '{}')).toMatchObject({ threadSequenceNumber: 44 })
  await page.locator('#detail').getByText('Copy link').click()
  await until(copied).toMatch(/^http/)
  const link = await copied()
  await page.goBack()
  await sees('1 of 149 events', 'main')
  await page.goBack()
  await page.locator('#detail').waitFor({ state: 'detached' })
  await seesPlace((await openTab(link)).sees)
})

test('the scrolled place is kept across new events, the other tab, another thread and a reload', async () => {
  const { page, journal, thread, sees, seesInView, scroll, top, until } = await inspecting(messages(1000))
  await seesInView('Message 999.')
  const place = await scroll(-3000)
  await thread.append(notes(...Array(250).keys()))
  await journal.thread({ sessionId: 's', threadId: 'other' }).append(notes('elsewhere'))
  await sees('1,250 events', 'footer')
  expect(await top()).toBe(place)
  await page.click('#show-events')
  await seesInView('1:1250', '#events')
  await page.click('#show-transcript')
  await until(top).toBe(place)
  await page.locator('.thread', { hasText: 'other' }).click()
  await sees('elsewhere')
  await page.goBack()
  await until(top).toBe(place)
  await page.reload()
  await until(top).toBe(place)
})

test('a place far down a long answer is kept across a reload', async () => {
  const answer = textMessage('assistant', 'A line\n'.repeat(1000))
  const { page, seesInView, scroll, top, until } = await inspecting([...messages(30), answer, ...notes('last')])
  await seesInView('last')
  const place = await scroll(-5000)
  await page.reload()
  await until(top).toBe(place)
})

test('the scrolled place, and a link to an event, are kept across a compaction that renumbers the thread', async () => {
  const { url, thread, sees, seesInView, scroll, top, until, openTab } = await inspecting(messages(3000))
  await seesInView('Message 2999.')
  const place = await scroll(-3000)
  await compact(thread, { mode: 'hard', throughMessageId: 'm499', summarize: () => 'Before.' })
  await sees(/^2:/, 'footer')
  await sees(/^2:/)
  await until(top).toBe(place)
  const linked = await openTab(`${url}#session=s&thread=t&tab=events&event=1:701@message:m700`)
  await linked.sees('Message 700.', '#detail')
  await linked.seesInView('Message 700.', '#events')
})

test('scrolling goes through slice after slice without a jump, and at the end follows again', async () => {
  const { page, thread, seesInView, until } = await inspecting(notes(...Array(700).keys()), {
    hash: '#session=s&thread=t&tab=events',
  })
  await seesInView('1:700', '#events')
  await page.hover('#events')
  const topNumber = () =>
    page.evaluate(() => {
      const { left, top } = document.querySelector('#events').getBoundingClientRect()
      return Number(
        document
          .elementFromPoint(left + 5, top + 5)
          .closest('.event')
          ?.firstChild.textContent.slice(2),
      )
    })
  const hasRoom = (step) =>
    page
      .locator('#events')
      .evaluate(
        (list, step) => (step < 0 ? list.scrollTop : list.scrollHeight - list.scrollTop - list.clientHeight) >= 1398,
        step,
      )
  for (const step of [...Array(12).fill(-50), ...Array(12).fill(50)]) {
    const before = await topNumber()
    await until(() => hasRoom(step)).toBe(true)
    await page.mouse.wheel(0, step * 28)
    await until(topNumber).toBe(before + step)
  }
  await thread.append(notes('newest'))
  await seesInView('newest', '#events')
})

test('the keyboard scrolls, selects, travels in time and comes back', async () => {
  const { page, journal, thread, sees, seesInView, top, until } = await inspecting(messages(500), {
    hash: '#session=s&thread=t',
  })
  await Promise.all(
    Array.from({ length: 300 }, (_, at) => journal.thread({ sessionId: `s${at}`, threadId: 't' }).append(notes(at))),
  )
  await sees('301 threads', 'nav')
  await seesInView('Message 499.')
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  const end = await top()
  await press('ArrowUp')
  await until(top).not.toBe(end)
  await thread.append([textMessage('user', 'Below the edge.')])
  await sees('Below the edge.')
  expect(
    await page.locator('#transcript').evaluate((list) => list.scrollHeight - list.scrollTop - list.clientHeight),
  ).toBeGreaterThan(60)
  await press('Home')
  await seesInView('Message 0.')
  await press('End')
  await seesInView('Below the edge.')
  await press('ArrowLeft', 'ArrowLeft')
  await sees('1:499', 'footer')
  await press('Escape')
  await sees('Live', 'header')

  await page.focus('#find')
  await press(...Array(6).fill('Tab'))
  expect(await page.evaluate(() => document.activeElement.id)).toBe('transcript')
  await page.click('#show-events')
  await page.locator('.event', { hasText: 'Message 498.' }).click()
  await press('ArrowUp', 'ArrowUp', 'ArrowDown')
  await sees('Message 497.', '#detail')
  await press('Escape')
  await page.locator('#detail').waitFor({ state: 'detached' })
  await page.focus('#find')
  await press('ArrowDown', 'ArrowDown', 'Enter')
  await sees('NOTE', '#transcript')
})

test('200,000 messages at a real scale of 2 open at the newest, and take a screenful of elements anywhere', async () => {
  const flags = ['--force-device-scale-factor=2', '--window-size=1200,800']
  const { page, sees, seesInView, seek } = await inspecting(messages(200_000), { flags, viewport: null })
  expect(await page.evaluate(() => devicePixelRatio)).toBe(2)
  await seesInView('Message 199999.')
  await seek(143_212)
  await seesInView('Message 143211.')
  await page.click('#latest')
  await sees('Live', 'header')
  await page.click('#show-events')
  await seesInView('1:200000', '#events')
  await page.keyboard.press('Home')
  await seesInView('Message 0.', '#events')
  expect(await page.locator('.list *').count()).toBeLessThan(700)
  await page.click('#show-transcript')
  await page.fill('#filter', 'Message 17.')
  await sees(/^1 row$/, 'main')
  await seesInView('Message 17.')
})

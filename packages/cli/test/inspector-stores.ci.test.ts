import { readFileSync } from 'node:fs'
import { textMessage } from '@journal/agent'
import { createStorage, openJournal } from '@journal/stores'
import { expect, onTestFinished, test } from 'vitest'
import { openInspector } from './browser.js'
import { CONVERSATION } from './conversation.mjs'
import { notes, workspace } from './fixtures.js'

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

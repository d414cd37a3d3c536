import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { usePostgres } from '@journal/testkit'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { build, newContext, openTab, sqlite, startProvider, startServer } from './app.js'

beforeAll(build, 600_000)

const WHOLE = /^Each word (?!.*Each word).* That is all\.$/

const CHUNKS = process.env.JOURNAL_DATA_DIR
  ? readFileSync(join(process.env.JOURNAL_DATA_DIR, 'provider-streams/openai-text.chunks.txt'), 'utf8')
      .trim()
      .split('\n')
  : [
      ...['Lemons ', 'are ', 'sour.'].map((content) => ({ choices: [{ index: 0, delta: { content } }] })),
      { choices: [{ index: 0, delta: {}, finish_reason: 'stop' }] },
      { choices: [], usage: { prompt_tokens: 4, completion_tokens: 3, total_tokens: 7 } },
    ].map((chunk) => JSON.stringify(chunk))

test('with two servers on Postgres, an answer is approved on the other one, and goes on through a reload', async () => {
  const postgres = await usePostgres()
  onTestFinished(() => postgres.stop())
  const env = { DATABASE_URL: await postgres.createDatabase() }
  const servers = await Promise.all([startServer(env), startServer(env)])
  const [tab, other] = await Promise.all(servers.map(({ url }) => openTab(new URL('/chats/shared', url))))
  await tab.send('Book <b>a</b> table')
  await other.press('Approve')
  await other.sees('Each word')
  await other.page.reload()
  for (const each of [tab, other]) await each.sees('That is all.').then(() => each.is('ready'))
  expect(await tab.answers()).toEqual([expect.stringMatching(WHOLE)])
  expect(await tab.text()).toMatch(/^Book <b>a<\/b> table.*bookTable → {"booked":true}/)
  expect(await other.text()).toBe(await tab.text())
  await tab.lists('100 tokens in all')
  await tab.shoot('desktop')
})

test('after the server is killed, the page recovers by itself, with what was seen marked as cut off', async () => {
  const env = await sqlite()
  const server = await startServer(env)
  const tab = await openTab(server.url)
  await tab.send('Will this survive?')
  await tab.sees('before you see it')
  await server.kill()
  const alert = tab.page.locator('main').getByRole('alert')
  await alert.waitFor()
  const [seen] = await tab.answers()
  await startServer(env, server.url.port)
  await tab.sees('The answer was interrupted.')
  await alert.waitFor({ state: 'detached' })
  expect((await tab.answers())[0].slice(0, seen.length)).toBe(seen)
})

test('ten tabs on one HTTP/1.1 server follow a turn, and the last one stops it', async () => {
  const { url } = await startServer(await sqlite())
  const context = await newContext()
  const tabs = await Promise.all(Array.from({ length: 10 }, () => openTab(new URL('/chats/café', url), context)))
  for (const each of tabs) await each.is('ready')
  await tabs[0].send('For all')
  await tabs[9].press('Stop')
  for (const each of tabs) await each.sees('Stopped.')
  expect(new Set(await Promise.all(tabs.map((each) => each.text()))).size).toBe(1)
  expect(await (await fetch(new URL('/api/chat/café/messages', url))).json()).toHaveLength(2)
})

test('ten tabs on one HTTP/1.1 server each get their own answer at once, and one stops its own', async () => {
  const provider = await startProvider(CHUNKS, { holdsEnd: true })
  const { url } = await startServer({ ...(await sqlite()), ...provider.env })
  const context = await newContext()
  const tabs = await Promise.all(Array.from({ length: 10 }, () => openTab(url, context)))
  for (const each of tabs) await each.is('ready').then(() => each.send('Mine'))
  const text = CHUNKS.map((line) => JSON.parse(line).choices[0]?.delta.content ?? '').join('')
  for (const each of tabs) await expect.poll(each.answers, { timeout: 60_000 }).toEqual([text])
  await tabs[9].press('Stop')
  await tabs[9].sees('Stopped.')
  provider.end()
  for (const each of tabs) await each.is('ready')
  expect(await tabs[8].text()).not.toContain('Stopped.')
})

test('on a phone, several lines and a picture are sent by keyboard, retried, edited and switched back', async () => {
  const provider = await startProvider(CHUNKS)
  const { url } = await startServer({ ...(await sqlite()), ...provider.env })
  const context = await newContext({ viewport: { width: 320, height: 640 }, colorScheme: 'dark' })
  const tab = await openTab(url, context)
  const { page } = tab
  await tab.is('ready')
  expect((await page.locator('textarea:focus').boundingBox()).width).toBeGreaterThan(250)
  const buffer = await page.screenshot({ clip: { x: 0, y: 0, width: 120, height: 60 } })
  await page.locator('[type=file]').setInputFiles({ name: 'shot.png', mimeType: 'image/png', buffer })
  await page.getByText('shot.png').waitFor()
  await context.setOffline(true)
  for (const key of ['1', 'Shift+Enter', '2', 'Enter']) await page.keyboard.press(key)
  await page.getByText('Not sent.').waitFor()
  await context.setOffline(false)
  await tab.press('Retry')
  await tab.sees('Regenerate')
  await tab.press('Edit')
  await context.setOffline(true)
  await tab.send('3')
  await page.getByRole('button', { name: 'Retry' }).waitFor()
  await context.setOffline(false)
  await tab.press('Retry')
  await tab.press('Previous version')
  await page.getByText('1 / 2').waitFor()
  expect(await page.locator('.user .text').textContent()).toBe('1\n2')
  const picture = page.locator('img[src*="/file?id="]')
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth), { timeout: 60_000 }).toBe(120)
  expect(JSON.stringify(provider.requests[1])).toContain(buffer.toString('base64'))
  await tab.shoot('phone')
})

test("through a real provider package, an account's chats are totalled, searched, renamed, kept apart and deleted", async () => {
  const provider = await startProvider(CHUNKS)
  const chunks = CHUNKS.map((line) => JSON.parse(line))
  const { url } = await startServer({ ...(await sqlite()), ...provider.env })
  const tab = await openTab(new URL('/chats/first', url))
  const { page } = tab
  await tab.send('About quinces')
  await tab.press('Regenerate')
  await page.getByText('2 / 2').waitFor()
  await tab.is('ready')
  expect(await tab.answers()).toEqual([chunks.map(({ choices }) => choices[0]?.delta.content ?? '').join('')])
  await page.goto(url.href)
  await tab.send('About medlars')
  await tab.lists(`${3 * chunks.at(-1).usage.total_tokens} tokens in all`)

  const bob = await openTab(new URL('/chats/first', url))
  await bob.is('ready')
  await bob.page.getByLabel('Account').selectOption('Bob')
  await bob.lists('No chats.')
  expect(await (await bob.page.request.get(new URL('/api/chat/first/messages', url).href)).json()).toEqual([])
  await bob.send('Mine')
  await bob.lists('Mine')

  const titles = () => page.locator('li a').allTextContents()
  const shows = (expected) => expect.poll(titles, { timeout: 60_000 }).toEqual(expected)
  await page.getByLabel('Search').fill('QUINCE')
  await shows(['About quinces'])
  await tab.press('Rename')
  await shows(['Renamed'])
  await tab.press('Delete')
  await shows([])
  await page.getByLabel('Search').fill('')
  await shows(['About medlars'])
  await tab.press('Delete my data')
  await tab.lists('No chats.')
  await bob.page.reload()
  await bob.lists('Mine')
})

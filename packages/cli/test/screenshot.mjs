// Writes docs/inspector.png.
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { launchChromium } from '@journal/browser'
import { Journal, sqliteStore } from '@journal/sqlite'
import { startInspector } from './command.mjs'
import { CONVERSATION } from './conversation.mjs'

const THREADS = [
  ['customer-1042', 'returns', 'Return a pair of boots', 48],
  ['customer-1042', 'sizing', 'Which size should I take?', 27],
  ['customer-2210', 'address', 'Change the delivery address', 63],
  ['nightly-review', 'planner', 'Review open refunds', 112],
  ['nightly-review', 'worker-1', undefined, 35],
  ['customer-2210', 'main', 'Charged twice for one order', CONVERSATION.length],
]

const folder = await mkdtemp(join(tmpdir(), 'journal-screenshot-'))
const journal = new Journal(sqliteStore(join(folder, 'support.db')))
for (const [sessionId, threadId, title, length] of THREADS) {
  const events = CONVERSATION.slice(0, length).with(0, { type: 'THREAD_CREATED', metadata: { title } })
  await journal.thread({ sessionId, threadId }).append(events)
}
await journal.session('customer-2210').update({ title: 'Order 4187' })
const inspector = await startInspector(`sqlite:${join(folder, 'support.db')}`)
const browser = await launchChromium()
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, deviceScaleFactor: 1.5 })
  await page.goto(`${inspector.url}#session=customer-2210&thread=main`)
  await page.locator('#status.live').waitFor()
  await page.locator('summary', { hasText: 'list_payments' }).click()
  await page.locator('summary', { hasText: 'Reasoning' }).click()
  await page.getByText('pay_81c').waitFor()
  await page.click('#subtitle')
  await page.keyboard.press('End')
  await page.locator('.jumps').waitFor({ state: 'detached' })
  await page.waitForTimeout(1000)
  await page.mouse.move(0, 0)
  await page.screenshot({ path: fileURLToPath(new URL('../../../docs/inspector.png', import.meta.url)) })
} finally {
  await Promise.all([browser.close(), inspector.stop(), journal.close()])
  await rm(folder, { recursive: true })
}

import { launchChromium } from '@journal/browser'
import { expect, onTestFinished } from 'vitest'
import { startInspector } from './command.mjs'

/** Opens the inspector in Chromium. The test fails if the page has an error, or breaks its own policy. */
export async function openInspector(store, options = {}) {
  const inspector = await startInspector(store)
  onTestFinished(inspector.stop)
  const browser = await launchChromium()
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options })
  const complaints = []
  page.setDefaultTimeout(90_000)
  page.on('pageerror', (error) => complaints.push(error.message))
  page.on('console', (message) => /ERR_/.test(message.text()) || complaints.push(message.text()))
  onTestFinished(async () => {
    await browser.close()
    expect(complaints).toEqual([])
  })
  await page.goto(inspector.url)
  const sees = (text, within = '#transcript') => page.locator(within).getByText(text).first().waitFor()
  async function seek(at) {
    await page.locator('#slider').fill(String(at))
    await sees(new RegExp(`:${at}$`), 'footer')
  }
  return { page, sees, seek, stop: inspector.stop }
}

import { launchChromium } from '@journal/browser'
import { afterAll, expect, onTestFinished } from 'vitest'
import { startInspector } from './command.mjs'
import { storing } from './inspecting.js'

let shared
afterAll(async () => (await shared)?.close())

/**
 * Opens the inspector in Chromium. The test fails if a page has an error, or breaks its own policy.
 * `args` go to the command, `flags` to a browser of its own, and the other options to its context.
 */
export async function openInspector(store, { args = [], flags, hash = '', ...options }: any = {}) {
  const inspector = await startInspector(store, ...args)
  onTestFinished(inspector.stop)
  const browser = await (flags ? launchChromium(flags) : (shared ??= launchChromium()))
  const permissions = ['clipboard-read', 'clipboard-write']
  const context = await browser.newContext({ viewport: { width: 1200, height: 800 }, permissions, ...options })
  const complaints = []
  context.setDefaultTimeout(90_000)
  context.on('weberror', (error) => complaints.push(error.error().message))
  context.on('console', (message) => message.text().startsWith('Failed to load') || complaints.push(message.text()))
  onTestFinished(async () => {
    await (flags ? browser : context).close()
    expect(complaints).toEqual([])
  })
  async function openTab(url) {
    const page = await context.newPage()
    await page.goto(url)
    return { page, ...actionsOn(page) }
  }
  return { ...inspector, openTab, ...(await openTab(inspector.url + hash)) }
}

function actionsOn(page) {
  const find = (text, within = '#transcript') => page.locator(within).getByText(text).first()
  const sees = (text, within?) => find(text, within).waitFor()
  const until = (read) => expect.poll(read, { timeout: 30_000 })
  /** The cursor of the row at the top of the list, and how far it is scrolled out. */
  const top = () =>
    page.evaluate(() => {
      const list = document.querySelector('main .list')
      const edge = list?.getBoundingClientRect().top
      const row = [...(list?.querySelectorAll('[data-index]') ?? [])].find(
        (row) => row.getBoundingClientRect().bottom > edge + 1,
      )
      const text = row?.querySelector('.text, .fields, .code, .detail')?.textContent
      return row && `${text} ${Math.round(edge - row.getBoundingClientRect().top)}`
    })
  return {
    sees,
    until,
    top,
    /** Rows near the edges exist without being in view. */
    seesInView: async (text, within = '#transcript') => {
      const isInView = (element) => {
        const [own, list] = [element, element.closest('.list')].map((each) => each.getBoundingClientRect())
        return own.bottom > list.top && own.bottom <= list.bottom + 1
      }
      await until(() => find(text, within).evaluate(isInView)).toBe(true)
    },
    seek: async (at) => {
      await page.locator('#slider').fill(String(at))
      await sees(new RegExp(`:${at}$`), 'footer')
    },
    /** Scrolls with the wheel, and gives the top once it has come to rest. */
    scroll: async (pixels) => {
      const before = await top()
      await page.hover('main .list')
      await page.mouse.wheel(0, pixels)
      await until(top).not.toBe(before)
      for (let [earlier, now] = [before, await top()]; ; [earlier, now] = [now, await top()]) {
        if (now === earlier) return now
        await page.waitForTimeout(400)
      }
    },
    copied: () => page.evaluate(() => navigator.clipboard.readText()),
  }
}

/** Opens the inspector on one thread of these events. */
export async function inspecting(events, options?) {
  const { store, ...stored } = await storing(events)
  return { ...stored, ...(await openInspector(store, options)) }
}

import { chromium } from 'playwright-core'
import which from 'which'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']

/** Resolves with Playwright's `Browser`, headless. The caller closes it. */
export function launchChromium(flags = []) {
  const executablePath =
    process.env.JOURNAL_CHROMIUM || NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean)
  if (!executablePath) throw new Error('Chromium is not on PATH. Install it, or set JOURNAL_CHROMIUM to its path.')
  // Playwright's own flags already turn off background networking, updates and sync.
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', ...flags] })
}

import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm } from 'node:fs/promises'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { afterAll, expect, onTestFinished } from 'vitest'
// The example is no part of the workspace, so it cannot name this package.
import { launchChromium } from '../../../tools/browser/src/index.mjs'

const cwd = join(import.meta.dirname, '..')
const browser = await launchChromium()
afterAll(() => browser.close())

export const build = () =>
  promisify(execFile)('npm', ['run', 'setup'], { cwd, env: { ...process.env, NODE_ENV: 'production' } })

export async function sqlite() {
  const folder = await mkdtemp(join(tmpdir(), 'journal-chat-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  return { SQLITE_FILE: join(folder, 'chat.db') }
}

export async function startServer(env, port = '0') {
  const child = spawn(process.execPath, ['node_modules/next/dist/bin/next', 'start', '-H', '127.0.0.1', '-p', port], {
    cwd,
    env: { NEXT_TELEMETRY_DISABLED: '1', NO_COLOR: '1', ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(child, 'exit')
  const kill = () => (child.kill('SIGKILL'), exited)
  onTestFinished(kill)
  const url = await new Promise<URL>((resolve, reject) => {
    child.stdout.on('data', (data) => String(data).replace(/http:[\d/.:]+/, (found) => (resolve(new URL(found)), '')))
    child.on('exit', () => reject(new Error('The server did not start.')))
  })
  return { url, kill }
}

/** Plays these chunks of OpenAI's chat completions to every request. With `holdsEnd`, each stays open until `end`. */
export async function startProvider(lines, { holdsEnd = false } = {}) {
  const open = []
  const end = () => open.splice(0).forEach((response) => response.end('data: [DONE]\n\n'))
  const requests = []
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      requests.push(JSON.parse(body))
      response.writeHead(200, { 'content-type': 'text/event-stream' })
      response.write(lines.map((line) => `data: ${line}\n\n`).join(''))
      open.push(response)
      if (!holdsEnd) end()
    })
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  const OPENAI_BASE_URL = `http://127.0.0.1:${server.address().port}`
  return { requests, end, env: { OPENAI_BASE_URL, OPENAI_API_KEY: 'test', OPENAI_MODEL: 'gpt-4.1-nano' } }
}

/** Tabs of one context share their cookies and connections. */
export async function newContext(options?) {
  const context = await browser.newContext(options)
  onTestFinished(() => context.close())
  return context
}

export async function openTab(url, context?) {
  const page = await (context ?? (await newContext())).newPage()
  const errors = []
  page.on('pageerror', (error) => errors.push(error))
  page.on('dialog', (dialog) => void dialog.accept('Renamed'))
  onTestFinished(() => expect(errors).toEqual([]))
  page.setDefaultTimeout(60_000)
  await page.goto(String(url))
  const press = (name) => page.getByRole('button', { name, exact: true }).click()
  return {
    page,
    press,
    send: (message) =>
      page
        .getByLabel('Message', { exact: true })
        .fill(message)
        .then(() => press('Send')),
    sees: (words) => page.locator('.assistant').last().getByText(words).waitFor(),
    lists: (words) => page.getByRole('navigation').getByText(words).first().waitFor(),
    is: (status) => page.locator(`[data-status=${status}]`).waitFor(),
    answers: () => page.locator('.assistant .text').allTextContents(),
    text: () => page.locator('section').textContent(),
    /** Set JOURNAL_SCREENSHOTS to a folder to keep them. */
    shoot: (name) =>
      process.env.JOURNAL_SCREENSHOTS &&
      page.screenshot({ path: join(process.env.JOURNAL_SCREENSHOTS, `${name}.png`) }),
  }
}

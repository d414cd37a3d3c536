import { once } from 'node:events'
import { launchChromium } from '@journal/browser'
import { expect, onTestFinished, test } from 'vitest'
import { followTutorial } from './tutorial.js'

const PATIENTLY = { timeout: 60_000 }
const countTo = (last) => Array.from({ length: last }, (_, index) => index + 1).join(' ')

test("the tutorial's chat survives a reload and a killed server in Chromium", async () => {
  const tutorial = await followTutorial()
  const serve = async (port) => {
    const served = await tutorial.serve(port)
    onTestFinished(() => void served.server.kill('SIGKILL'))
    return served
  }
  const { server, url } = await serve()
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  const lines = async () => (await page.textContent('pre')).split('\n').map((line) => line.trim())
  const last = async () => (await lines()).at(-1)
  const ask = async (question) => {
    await page.fill('input', question)
    await page.click('button')
  }

  await page.goto(url.href)
  const earlier = ['user (complete): Hello', 'user (complete): Count to 3', 'assistant (complete): 1 2 3']
  await expect.poll(lines, PATIENTLY).toEqual(earlier)

  await ask('Count to 3000')
  await expect.poll(last, PATIENTLY).toContain(`assistant (streaming): ${countTo(5)}`)
  await page.reload()
  await expect.poll(last, PATIENTLY).toContain(`assistant (streaming): ${countTo(20)}`)

  const shown = (await last()).split(': ')[1]
  server.kill('SIGKILL')
  await once(server, 'exit')
  await serve(url.port)
  await expect.poll(last, PATIENTLY).toContain(`assistant (incomplete): ${shown}`)
  const cutOff = `assistant (incomplete): ${countTo(Number((await last()).split(' ').at(-1)))}`

  await ask('Count to 2')
  const later = ['user (complete): Count to 3000', cutOff, 'user (complete): Count to 2', 'assistant (complete): 1 2']
  await expect.poll(lines, PATIENTLY).toEqual([...earlier, ...later])
})

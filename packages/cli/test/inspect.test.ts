import { once } from 'node:events'
import { request } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { startInspector } from './command.mjs'
import { fillWithEverything, workspace } from './fixtures.js'

const EVENTS = 'api/sessions/s/threads/t/events'

async function inspecting(...args) {
  const { open, path } = workspace()
  await fillWithEverything(open())
  const inspector = await startInspector(`sqlite:${path('a.db')}`, ...args)
  onTestFinished(inspector.stop)
  return inspector
}

async function statusOf(url, options = {}) {
  const [response] = await once(request(url, options).end(), 'response')
  return response.resume().statusCode
}

test('the page is served on loopback under a strict policy, until the command is stopped', async () => {
  const { url, stop } = await inspecting()
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/)
  const { status, headers } = await fetch(url)
  expect(status).toBe(200)
  expect(headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';(?!.*unsafe)/)
  expect(await stop()).toMatchObject({ code: 0, stderr: '' })
})

test('nothing is served without the token, to another host name, or for a write', async () => {
  const { url } = await inspecting()
  for (const route of ['', 'page.js', 'threads', EVENTS]) {
    expect(await statusOf(url + route)).toBe(200)
    expect(await statusOf(new URL(`/${route}`, url))).toBe(403)
    expect(await statusOf(new URL(`/${'a'.repeat(32)}/${route}`, url))).toBe(403)
    expect(await statusOf(url + route, { headers: { host: 'localhost.example.com' } })).toBe(403)
    expect(await statusOf(url + route, { method: 'POST' })).toBe(405)
  }
})

test('what is serverOnly does not reach the browser', async () => {
  const { url } = await inspecting()
  const text = await (await fetch(url + EVENTS)).text()
  expect(text).toContain('ODD')
  expect(text).not.toContain('serverOnly')
})

test('--namespace shuts out every other', async () => {
  const { url } = await inspecting('--namespace', 'acme')
  const { threads } = await (await fetch(`${url}threads`)).json()
  expect(threads.map(({ namespaces }) => namespaces)).toEqual([['acme'], ['acme', 'eu']])
  const statusIn = (names) => statusOf(url + EVENTS, { headers: { 'journal-namespace': names } })
  expect(await Promise.all(['["acme"]', '["acme2"]', '[]', '{'].map(statusIn))).toEqual([200, 403, 403, 403])
})

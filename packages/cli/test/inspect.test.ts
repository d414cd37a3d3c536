import { once } from 'node:events'
import { request } from 'node:http'
import { textMessage, transcriptProjection } from '@journal/agent'
import { expect, onTestFinished, test } from 'vitest'
import { startInspector } from './command.mjs'
import { CONVERSATION, run } from './conversation.mjs'
import { fillWithEverything, notes, workspace } from './fixtures.js'
import { ask, serving, THREAD } from './inspecting.js'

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
  for (const route of ['', 'page.js', 'sessions', THREAD]) {
    expect(await statusOf(url + route)).toBe(200)
    expect(await statusOf(new URL(`/${route}`, url))).toBe(403)
    expect(await statusOf(new URL(`/${'a'.repeat(32)}/${route}`, url))).toBe(403)
    expect(await statusOf(url + route, { headers: { host: 'localhost.example.com' } })).toBe(403)
    expect(await statusOf(url + route, { method: 'POST' })).toBe(405)
  }
})

test('what is serverOnly is neither sent nor searched, unless the command has the flag', async () => {
  const events = [
    { type: 'THREAD_CREATED', metadata: { title: 'T', serverOnly: { note: 'secret' } } },
    textMessage('system', 'secret'),
    { ...textMessage('user', 'Hello'), metadata: { serverOnly: 'secret' } },
    { type: 'ODD', serverOnly: { text: 'secret' } },
    { type: 'CLAUDE_ENTRY', serverOnly: { entry: { type: 'user', message: { role: 'user', content: 'secret' } } } },
    ...run('r', 'Hello?', [], { outcome: 'failed', serverOnly: { errorMessage: 'secret' } }),
  ]
  const questions = [{}, { at: '1:5' }, ...events.map((_, index) => ({ tab: 'events', event: `1:${index + 1}` }))]
  const found = async (url) =>
    Promise.all(['transcript', 'events'].map(async (tab) => (await ask(url, { tab, filter: 'secret' })).slice.length))
  const { url } = await serving(events)
  for (const question of questions) expect(JSON.stringify(await ask(url, question))).not.toContain('secret')
  expect(await (await fetch(`${url}sessions`)).text()).not.toContain('secret')
  expect(await found(url)).toEqual([0, 0])
  expect(await ask(url)).toMatchObject({ serverOnlyEvents: 6 })
  expect(await found((await serving(events, '--server-only')).url)).toEqual([4, 6])
})

test('--namespace shuts out every other', async () => {
  const { url } = await inspecting('--namespace', 'acme')
  const listed = async () => (await (await fetch(`${url}sessions`)).json()).entries.filter(({ threadId }) => threadId)
  await expect
    .poll(async () => (await listed()).map(({ namespaces }) => namespaces.join()).sort(), { timeout: 30_000 })
    .toEqual(['acme', 'acme,eu'])
  const statusIn = (query) => statusOf(url + THREAD + query)
  const queries = ['&namespace=acme', '&namespace=acme2', '', '&namespace=acme&namespace=%00']
  expect(await Promise.all(queries.map(statusIn))).toEqual([200, 403, 403, 400])
})

test('the state at each cursor is that of the agent layer', async () => {
  const retraction = { type: 'MESSAGES_RETRACTED', messageIds: ['r1-0'] }
  const { url, thread } = await serving([...CONVERSATION.slice(0, 60), retraction])
  const { reduce, initial, view } = transcriptProjection
  for (let through = 0; through <= 61; through++) {
    const { slice } = await ask(url, { at: `1:${through}` })
    const { state } = await thread.project(reduce, initial(), { through })
    expect(slice.items.flatMap(({ value }) => value.message ?? [])).toEqual(view(state).messages)
  }
})

test('a filter finds text as it reads, a streamed phrase, a cursor and the start of an id', async () => {
  const calls = [['read', { path: 'D:\\work', lines: 5 }, 'Cannot find module "left-pad" in C:\\temp']]
  const { url } = await serving([
    ...run('r', 'Why?', [{ text: 'It is not\ninstalled here.', calls }]),
    { type: 'NOTE', eventId: '7f3a-0001', text: 'a+b (c)' },
  ])
  const expected = {
    'module "left-pad"': [[3], [10]],
    'c:\\TEMP': [[3], [10]],
    'D:\\work': [[3], [9]],
    '"lines": 5': [[3], [9]],
    's not installed h': [[3], [5, 6, 7, 8]],
    '7f3a-': [[13], [13]],
    '1:13': [[13], [13]],
    'a+b (': [[13], [13]],
    'not here': [[], []],
  }
  for (const [filter, places] of Object.entries(expected)) {
    const views = await Promise.all(['transcript', 'events'].map((tab) => ask(url, { tab, filter })))
    expect([filter, ...views.map(({ slice }) => slice.items.map(({ at }) => at))]).toEqual([filter, ...places])
  }
})

test('a filter finds a failed call, a cut message and a call that was never answered, by their badges', async () => {
  const call = (callId) => [
    { type: 'TEXT_MESSAGE_START', messageId: callId, role: 'assistant' },
    { type: 'TOOL_CALL_START', messageId: callId, callId, name: 'sh' },
    { type: 'TOOL_CALL_END', callId },
  ]
  const { url } = await serving([
    { type: 'THREAD_RUN_STARTED', runId: 'r', startedAt: 0 },
    ...call('failed'),
    { type: 'TOOL_CALL_RESULT', callId: 'failed', result: '', isError: true },
    { type: 'TEXT_MESSAGE_END', messageId: 'failed' },
    ...call('stopped'),
    { type: 'THREAD_RUN_COMPLETED', runId: 'r', outcome: 'cancelled', completedAt: 0 },
  ])
  const found = async (filter) => (await ask(url, { filter })).slice.items.map(({ value }) => value.message.id)
  expect(await found('error')).toEqual(['failed'])
  expect(await found('incomplete')).toEqual(['stopped'])
  expect(await found('unanswered')).toEqual(['stopped'])
  expect(await found('pending')).toEqual([])
})

test('the page is sent only the rows that it lacks, and nothing while nothing changes', async () => {
  const { url, thread } = await serving(notes('a', 'b'))
  const have = (await ask(url)).slice.items.map(({ digest }) => digest).join('.')
  await thread.append(notes('c'))
  const { slice } = await ask(url, { have }, ({ slice }) => slice.length === 3)
  expect(slice.items.map(({ value }) => value?.event.text)).toEqual([undefined, undefined, 'c'])
  const known = (await fetch(url + THREAD)).headers.get('digest')
  expect(await statusOf(`${url}${THREAD}&known=${known}`)).toBe(204)
})

test('a cursor or an event that the thread does not have is named, and the latest state is shown', async () => {
  const { url } = await serving(notes('a', 'b'))
  for (const fields of [{ at: '1:3' }, { at: '7:1' }, { at: 'x' }, { tab: 'events', event: '1:9' }]) {
    expect(await ask(url, fields)).toMatchObject({
      at: 2,
      notices: [expect.stringMatching(/no cursor|not in the thread/)],
    })
  }
})

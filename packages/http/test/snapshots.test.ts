import { textMessage, transcript, transcriptProjection } from '@journal/agent'
import { createClient } from '@journal/http/client'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ID, setUp } from './setup.js'

const delta = (text) => ({ type: 'TEXT_DELTA', messageId: 'a', text })

async function follow(options) {
  const { thread, fetch } = setUp(options)
  await thread.append([textMessage('system', 'SECRET'), delta('One '), delta('two ')])
  const urls = []
  const client = createClient({ url: 'http://localhost', fetch: (url, init) => (urls.push(url), fetch(url, init)) })
  const live = client.thread(ID).projectLive(transcriptProjection.reduce, transcriptProjection.initial)
  onTestFinished(() => live.close())
  await live.ready
  await thread.append([delta('three')])
  const { cursor, ...expected } = await transcript(thread)
  await vi.waitFor(() => expect(transcriptProjection.view(live.state)).toEqual(expected))
  return { urls, fetch }
}

test.each([{}, { snapshots: [transcriptProjection] }])(
  'a projection gets its snapshot, with nothing private, and then only the later events (%#)',
  async (options) => {
    const { urls, fetch } = await follow(options)
    expect(new URL(urls[1]).searchParams.get('after')).toMatch(/^1:3~/)
    expect(await (await fetch(urls[0])).text()).toMatch(/^(?!.*SECRET).*One two three/)
  },
)

test.each([{ snapshots: [] }, { redact: (event) => event }])(
  'a projection folds every event if the server offers no snapshot, or redacts (%#)',
  async (options) => {
    expect(new URL((await follow(options)).urls[1]).searchParams.has('after')).toBe(false)
  },
)

test('a snapshot needs the right to read, and cannot go with redact', async () => {
  const snapshots = [transcriptProjection]
  const { fetch } = setUp({ snapshots, authorize: () => false })
  const { name } = transcriptProjection.reduce.snapshot
  expect((await fetch(`/sessions/s/threads/t/snapshot?name=${name}`)).status).toBe(403)
  expect(() => setUp({ snapshots, redact: (event) => event })).toThrow('redact')
})

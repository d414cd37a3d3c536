import { textMessage } from '@journal/agent'
import { expect, test } from 'vitest'
import { ask, serving } from './inspecting.js'

const textsOf = ({ slice }) => slice.items.map(({ value }) => value.message?.parts[0]?.text)

test('a long thread gives its newest messages while the rest is read, and the past only once it is exact', async () => {
  const { url } = await serving(Array.from({ length: 50_000 }, (_, at) => textMessage('user', `${at}`)))
  const first = await ask(url, {}, ({ slice }) => slice)
  expect(first.status).toBe('reading')
  expect(textsOf(first).at(-1)).toBe('49999')
  const past = await ask(url, { at: '1:49000' }, ({ slice }) => slice)
  expect(past.slice.length).toBe(49_000)
  expect(past.slice.items.length).toBeLessThanOrEqual(300)
})

test('a thread that does not fit in memory shows its newest messages, and says so', async () => {
  const events = Array.from({ length: 50_000 }, (_, at) => textMessage('user', `${at}`.padEnd(2000)))
  const { url } = await serving(events, { node: ['--max-old-space-size=96', '--max-semi-space-size=4'] })
  const view = await ask(url)
  expect(view.notices.join()).toContain('does not fit in memory')
  expect(textsOf(view).at(-1).trim()).toBe('49999')
})

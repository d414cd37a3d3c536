import { Hub } from '@journal/agent'
import { expect, test } from 'vitest'

test.each([
  ['backpressure', [true, true, false], [1, 2]],
  ['drop-newest', [true, true, true], [1, 2]],
  ['drop-oldest', [true, true, true], [2, 3]],
  ['reject', [true, true, true], [1, 2, 'LIMIT_EXCEEDED']],
])('a full %s subscriber stays bounded and affects no other', async (overflow, accepted, received) => {
  const hub = new Hub()
  const full = hub.subscribe('depth', { capacity: 2, overflow })
  const [roomy, elsewhere] = [hub.subscribe('depth'), hub.subscribe('audio')]
  expect([1, 2, 3].map((sample) => hub.emit('depth', sample))).toEqual(accepted)
  hub.close()
  const seen = []
  try {
    for await (const sample of full) seen.push(sample)
  } catch (error) {
    seen.push(error.code)
  }
  expect([seen, full.dropped, roomy.drain(), elsewhere.drain()]).toEqual([received, 1, [1, 2, 3], []])
})

test('no reader is left waiting by a return, a second reader or a hub that was closed', async () => {
  const hub = new Hub()
  const samples = hub.subscribe('depth')[Symbol.asyncIterator]()
  const waiting = [samples.next(), samples.next(), samples.next()]
  hub.emit('depth', 1)
  await samples.return()
  expect((await Promise.all(waiting)).map(({ value }) => value)).toEqual([1, undefined, undefined])
  hub.close()
  expect((await hub.subscribe('late')[Symbol.asyncIterator]().next()).done).toBe(true)
})

test('a waiting subscriber is woken, and leaving the loop unsubscribes', async () => {
  const hub = new Hub()
  const samples = hub.subscribe('depth', { capacity: 1 })[Symbol.asyncIterator]()
  const first = samples.next()
  hub.emit('depth', 1)
  expect((await first).value).toBe(1)
  await samples.return()
  expect([hub.emit('depth', 2), hub.emit('depth', 3)]).toEqual([true, true])
})

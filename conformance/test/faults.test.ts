import { Journal, memoryStore } from '@journal/memory'
import { expect, test, vi } from 'vitest'
import { withFaults } from '../dist/index.js'

const key = { namespace: '', sessionId: 's', threadId: 't' }
const request = { key, condition: { generation: 1 }, frames: [{ count: 1, text: 'a', ids: [] }], header: 'h', time: 1 }

test.each([
  { fault: 'refused', answer: 'STORE_UNAVAILABLE', atOnce: 0, inTheEnd: 0 },
  { fault: 'lost-request', answer: 'unknown', atOnce: 0, inTheEnd: 0 },
  { fault: 'late-request', answer: 'unknown', atOnce: 0, inTheEnd: 1 },
  { fault: 'lost-reply', answer: 'unknown', atOnce: 1, inTheEnd: 1 },
  { fault: 'late-reply', answer: 1, atOnce: 1, inTheEnd: 1 },
])('the fault $fault has its stated answer and effect', async ({ fault, ...expected }) => {
  const store = memoryStore()
  const faulty = withFaults(store, { choose: () => fault })
  const stored = () => store.head({ key, ids: [] }).state.sequence
  const answer = await faulty.append(request, 1000).catch((error) => error.code ?? 'unknown')
  const atOnce = stored()
  await faulty.heal()
  expect({ answer, atOnce, inTheEnd: stored() }).toEqual(expected)
  expect(faulty.injected[fault]).toBe(1)
})

test('one seed gives the same faults, and another gives others', async () => {
  const faultsOf = async (seed) => {
    const faulty = withFaults(memoryStore(), { seed, rate: 0.5, maxDelayMs: 0 })
    await Promise.allSettled(Array.from({ length: 200 }, async () => faulty.head({ key, ids: [] }, 1000)))
    return faulty.injected
  }
  expect(await faultsOf(1)).toEqual(await faultsOf(1))
  expect(await faultsOf(1)).not.toEqual(await faultsOf(2))
})

test.each([
  ['intact', [1]],
  ['dropped', [0]],
  ['erratic', [0, 1, 2]],
])('wake-ups that are %s come %j times a write', async (wakeUps, expected) => {
  const store = memoryStore()
  const wake = vi.fn()
  await withFaults(store, { wakeUps }).watch(key, wake)
  const counts = Array.from({ length: 50 }, () => {
    wake.mockClear()
    void store.append(request)
    return wake.mock.calls.length
  })
  expect(new Set(counts)).toEqual(new Set(expected))
})

test('a journal gets every append through once', async () => {
  const faulty = withFaults(memoryStore(), { rate: 0.4, maxDelayMs: 2 })
  const journal = new Journal(faulty)
  const thread = journal.thread(key)
  for (let index = 0; index < 40; index++) await thread.append([{ type: 'NOTE' }])
  await faulty.heal()
  expect(await thread.head()).toEqual({ generation: 1, sequenceNumber: 40 })
  expect(Math.min(...Object.values(faulty.injected))).toBeGreaterThan(0)
  await journal.close()
})

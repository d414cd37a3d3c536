import { grouped } from '@journal/core/store'
import { expect, test } from 'vitest'
import { failureOf } from './setup.js'

test('requests gather while a group runs, up to its weight, and each gets its own result', async () => {
  const groups = []
  const later = []
  const double = grouped(
    async (numbers) => {
      if (groups.push(numbers) === 1)
        later.push(...[3, 4, 5, 20, 6].map((number) => double(number, 10_000).catch(String)))
      return numbers.map((number) => (number === 4 ? new Error('four') : number * 2))
    },
    { weigh: (number) => number / 10 },
  )
  expect(await Promise.all([double(1, 10_000), double(2, 10_000)])).toEqual([2, 4])
  expect(await Promise.all(later)).toEqual([6, 'Error: four', 10, 40, 12])
  expect(groups).toEqual([[1, 2], [3, 4], [5], [20], [6]])
})

test('a request whose time ran out in the queue is never sent', async () => {
  const sent = []
  const send = grouped((requests) => (sent.push(...requests), requests), { schedule: (start) => setTimeout(start, 20) })
  expect(await Promise.all([failureOf(send('late', 1)), send('patient', 10_000)])).toMatchObject([
    { code: 'STORE_UNAVAILABLE', temporary: true },
    'patient',
  ])
  expect(sent).toEqual(['patient'])
})

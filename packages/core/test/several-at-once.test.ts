import { setImmediate as nextTurn } from 'node:timers/promises'
import { readAhead, severalAtOnce } from '@journal/core/layer'
import { expect, test } from 'vitest'
import { failureOf } from './setup.js'

const numbers = (count) => Array.from({ length: count }, (_, n) => n)

test('after a failed visit none starts, also of items that were already asked for, and the others finish', async () => {
  async function* slowly() {
    yield* [0, 1]
    await nextTurn()
    yield* [2, 3]
  }
  const finished = []
  async function visit(item) {
    if (item === 1) throw new Error('one')
    for (let turn = 0; turn < 5; turn++) await nextTurn()
    finished.push(item)
  }
  expect((await failureOf(severalAtOnce(slowly(), visit))).message).toBe('one')
  expect(finished).toEqual([0])
})

test('a read that fails ahead is reported in its turn, and those that are never taken are ended', async () => {
  const [taken, open] = [[], new Set()]
  async function* read(item) {
    try {
      open.add(item)
      if (item === 2 || item === 4) throw new Error(`at ${item}`)
      yield* [item, item]
    } finally {
      open.delete(item)
    }
  }
  async function takeAll() {
    for await (const [, values] of readAhead(numbers(20), read)) for await (const value of values) taken.push(value)
  }
  expect((await failureOf(takeAll())).message).toBe('at 2')
  await nextTurn()
  expect([taken, open.size]).toEqual([[0, 0, 1, 1], 0])
})

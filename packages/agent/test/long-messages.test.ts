import { exportProjection } from '@journal/agent'
import * as fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { splitPartsAfter } from '../dist/projection/long-message.js'
import { partsAfter } from '../dist/projection/parts.js'
import { call, delta, result } from './setup.js'

const { initial, reduce, view } = exportProjection
const foldOf = (events) =>
  events.reduce((state, event, index) => reduce(state, { ...event, threadSequenceNumber: index + 1 }), initial())
const stepsOf = (count, prefix) =>
  Array.from({ length: count }, (_, index) => `${prefix}${index}`).flatMap((id) => [
    delta('a', id),
    call('a', id),
    result(id),
  ])

test('an event in a message of thousands of parts handles only the recent ones', () => {
  const state = foldOf(stepsOf(4000, 'c'))
  expect(state.conversation.messages.get('a').message.parts.length).toBeLessThan(200)
  expect(view(state).messages[0].parts).toHaveLength(8000)
  expect(view(state).messages[0]).toBe(view(state).messages[0])
})

test('a result for an old call does not ask again whether each old part is finished', () => {
  const done = vi.fn(() => true)
  const calls = Array.from({ length: 1000 }, (_, index) =>
    Object.defineProperty({ type: 'tool-call', callId: `c${index}` }, 'done', { get: done }),
  )
  const split = { older: { value: calls.slice(0, 900), earlier: undefined }, recent: calls.slice(900) }
  expect(splitPartsAfter(split, result('c0'), true).recent).toHaveLength(64)
  expect(done.mock.calls.length).toBeLessThanOrEqual(100)
})

test('late events reach the old parts of a long message', () => {
  const partId = fc.constantFrom(undefined, 'p')
  const metadata = fc.record({ mark: fc.nat() }, { noNullPrototype: true })
  const of = (types, fields) => fc.record({ type: fc.constantFrom(...types), metadata, ...fields })
  const text = { messageId: fc.constant('a'), partId, text: fc.constant('x') }
  const late = fc.oneof(
    of(['TEXT_DELTA', 'REASONING_DELTA', 'TEXT_MESSAGE_END', 'REASONING_MESSAGE_END'], text),
    of(['TOOL_CALL_RESULT', 'TOOL_CALL_END'], { callId: fc.constantFrom('0-0', '0-60') }),
  )
  const property = fc.property(fc.array(fc.array(late), { minLength: 3, maxLength: 4 }), (rounds) => {
    const events = rounds.flatMap((round, index) => [...stepsOf(100, `${index}-`), ...round])
    expect(view(foldOf(events)).messages[0].parts).toEqual(events.reduce(partsAfter, []))
  })
  fc.assert(property, { seed: 1, numRuns: 60 })
})

import { expect, test } from 'vitest'
import { auditAppends, auditReplaces } from '../src/audit.mjs'
import { batchOf } from '../src/workload.mjs'

const [first, second] = [0, 1, 2, 3, 4, 5].map((batch) => batchOf('w', batch)).filter((events) => events.length > 1)
const numbered = (...events) => events.flat().map((event, index) => ({ ...event, threadSequenceNumber: index + 1 }))
const told = ([{ writer, batch }], outcome) => ({ writer, batch, ...outcome })
const at = (sequenceNumber) => ({ cursor: { sequenceNumber } })
const both = first.length + second.length

test('the audit accepts a batch of unknown outcome, present or absent', () => {
  const outcomes = [told(first, at(first.length)), told(second, { code: 'COMMIT_UNKNOWN' })]
  expect(() => auditAppends(numbered(first, second), outcomes)).not.toThrow()
  expect(() => auditAppends(numbered(first), outcomes)).not.toThrow()
})

test.for([
  ['is missing', numbered(first, second).slice(1), []],
  ['is split', numbered(first.slice(0, -1), second), []],
  ['committed twice', numbered(first, second, first), []],
  ['was acknowledged', numbered(first), [told(second, at(both))]],
  ['was refused', numbered(first), [told(first, { code: 'STORE_UNAVAILABLE' })]],
  ['overtook', numbered(second, first), [told(first, at(both)), told(second, at(second.length))]],
])('the audit fails a journal with "%s"', ([message, events, outcomes]) => {
  expect(() => auditAppends(events, outcomes)).toThrow(message)
})

test('the audit fails a replace that was lost or won twice', () => {
  expect(() => auditReplaces({ generation: 2 }, [2, 3])).toThrow('was lost')
  expect(() => auditReplaces({ generation: 2 }, [2, 2])).toThrow('same generation')
})

import { parseCursor } from '@journal/core'
import { expect, test } from 'vitest'
import { assertLinearizable } from '../dist/history/linearizable.js'

function operation(kind, [start, end], texts, outcome, expected?) {
  return {
    worker: 'w',
    kind,
    start,
    end,
    texts: Array.from(texts),
    outcome,
    expected: expected && parseCursor(expected),
  }
}
const committed = (head) => ({ kind: 'committed', head: parseCursor(head) })
const conflict = (head) => ({ kind: 'conflict', head: parseCursor(head) })
const UNKNOWN = { kind: 'unknown' }
const append = (period, texts, outcome, expected?) => operation('append', period, texts, outcome, expected)
const read = (period, texts, head) =>
  operation('read', period, '', { kind: 'saw', head: parseCursor(head), texts: Array.from(texts) })

test.each(
  Object.entries({
    'overlapping calls in either order': [
      append([0, 5], 'a', committed('1:2')),
      append([1, 4], 'b', committed('1:1')),
      read([2, 3], '', '1:0'),
    ],
    'an unknown write that never committed': [append([0, 1], 'a', UNKNOWN), read([2, 3], '', '1:0')],
    'an unknown write that commits long after its call': [
      append([0, 1], 'ab', UNKNOWN),
      read([2, 3], '', '1:0'),
      read([4, 5], 'ab', '1:2'),
    ],
    'unknown writes in the order that only a later read reveals': [
      append([0], 'a', UNKNOWN),
      append([1], 'b', UNKNOWN),
      append([2, 3], 'c', committed('1:3')),
      read([4, 5], 'bac', '1:3'),
    ],
    'an unknown replace': [
      append([0, 1], 'a', committed('1:1')),
      operation('replace', [2], 'b', UNKNOWN, '1:1'),
      read([3, 4], 'b', '2:1'),
    ],
  }),
)('the checker accepts %s', (_, history) => {
  expect(() => assertLinearizable(history)).not.toThrow()
})

test.each<[string, unknown[], string]>([
  ['a lost write', [append([0, 1], 'a', committed('1:1')), read([2, 3], '', '1:0')], 'had ended before'],
  [
    'one position given twice',
    [append([0, 2], 'a', committed('1:1')), append([1, 3], 'b', committed('1:1'))],
    'used twice',
  ],
  ['a gap', [append([0, 1], 'a', committed('1:2'))], 'no whole write fills the gap'],
  ['half of an unknown write', [append([0], 'ab', UNKNOWN), read([1, 2], 'a', '1:1')], 'no whole write fills the gap'],
  ['an unknown write that commits twice', [append([0], 'a', UNKNOWN), read([1, 2], 'aa', '1:2')], 'fills the gap'],
  ['a write seen before its call', [read([0, 1], 'a', '1:1'), append([2], 'a', UNKNOWN)], 'had ended before'],
  [
    'a refused write that shows',
    [append([0, 1], 'a', { kind: 'no effect' }), read([2, 3], 'a', '1:1')],
    'fills the gap',
  ],
  ['other content', [append([0, 1], 'ab', committed('1:2')), read([2, 3], 'ba', '1:2')], 'saw b as event 1'],
  ['a conflict without a cause', [append([0, 1], 'a', conflict('1:0'), '1:0')], 'conflicted with the head it expected'],
  ['a condition that was ignored', [append([0, 1], 'a', committed('1:2'), '1:0')], 'not the one expected'],
])('the checker rejects %s', (_, history, reason) => {
  expect(() => assertLinearizable(history)).toThrow(reason)
})

test('many unknown writes do not make a bad history slow to reject', () => {
  const unknown = Array.from('abcdefghijklmn', (text) => append([0], text, UNKNOWN))
  expect(() => assertLinearizable([...unknown, read([1, 2], 'nmlkjihgfedcb!', '1:14')])).toThrow('No order')
})

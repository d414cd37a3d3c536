import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { verifyExport, verifyFork } from '../dist/index.js'
import { childOf, encode, exportOf, forkMarker, say, textOf } from './exports.ts'

const EVENTS = [say('one'), say('two'), say('three')]

function verifyChanged(change) {
  const document = exportOf(EVENTS)
  change(document)
  return verifyExport(JSON.stringify(document))
}

const second = (fields) => (document) => Object.assign(document.records[1], fields)
const bytes = (hex) => second({ event: Buffer.from(hex.replaceAll(' ', ''), 'hex').toString('base64') })

test('a whole export verifies, and gives its count and head', () => {
  const { source_head } = exportOf(EVENTS)
  expect(verifyExport(textOf(EVENTS))).toEqual({
    verified: true,
    code: 'verified',
    recordCount: 3,
    headHash: source_head.hash,
  })
})

test.for([
  ['an unknown member', 'invalid_document', (document) => (document.extra = 1)],
  ['no producer', 'invalid_document', (document) => delete document.producer],
  ['a seq that is a number', 'invalid_document', second({ seq: 2 })],
  ['another format', 'unsupported_format', (document) => (document.format = 'v2')],
  ['another contract', 'unsupported_source', (document) => (document.upstream.contract = '0.3.0')],
  ['another commit', 'unsupported_source', (document) => (document.upstream.commit = 'main')],
  ['no records', 'empty', (document) => (document.records = [])],
  [
    '100,001 records',
    'too_large',
    (document) =>
      (document.records = Array(100_001).fill({ seq: '', prev_hash: '', content_hash: '', fence: '', event: '' })),
  ],
  ['a fork at 0', 'invalid_encoding', (document) => (document.session = childOf('p', 0))],
  ['a seq with a leading zero', 'invalid_encoding', second({ seq: '02' })],
  ['a missing record', 'sequence', (document) => document.records.splice(1, 1)],
  ['a fence past int64', 'invalid_encoding', second({ fence: '9223372036854775808' })],
  ['a hash in capitals', 'invalid_encoding', second({ content_hash: 'A'.repeat(64) })],
  ['a broken link', 'link', second({ prev_hash: 'a'.repeat(64) })],
  ['base64 without padding', 'invalid_encoding', second({ event: 'OAE' })],
  ['an event over 4 MiB', 'invalid_encoding', second({ event: encode(say('x'.repeat(4 * 2 ** 20))) })],
  ['a cut-off event', 'invalid_encoding', bytes('12 05 61')],
  ['text that is not UTF-8', 'invalid_encoding', bytes('12 01 ff')],
  ['a reserved field', 'unknown_field', bytes('08 01')],
  ['an unknown field in a nested message', 'unknown_field', bytes('42 02 18 01')],
  ['a field with the wrong wire type', 'unknown_field', bytes('10 00')],
  ['an extra field in a map entry', 'unknown_field', bytes('4a 04 12 02 18 01')],
  ['a wrong wire type in a map entry', 'unknown_field', bytes('4a 04 12 02 08 00')],
  ['an extra field in a struct entry', 'unknown_field', bytes('52 06 1a 04 0a 02 18 01')],
  ['a parked event', 'transport_event', second({ event: encode({ kind: 'EVENT_PARKED' }) })],
  ['a time past the year 9999', 'invalid_encoding', bytes('1a 07 08 80 80 80 80 80 10')],
  ['an infinite number', 'invalid_encoding', bytes('52 12 1a 10 0a 0e 0a 01 61 12 09 11 000000000000f07f')],
  ['a changed event', 'content_hash', second({ event: encode(say('2')) })],
  ['a byte order mark put before a text', 'content_hash', second({ event: encode(say('\ufefftwo')) })],
  ['no marker at its fork', 'fork_marker', (document) => (document.session = childOf('p', 1))],
  ['an end before its fork marker', 'fork_marker', (document) => (document.session = childOf('p', 3))],
  ['a lost last record', 'head_mismatch', (document) => document.records.pop()],
])('an export with %s fails with %s', ([, code, change]) => {
  expect(verifyChanged(change)).toMatchObject({ verified: false, code })
})

test('a failure names its record', () => {
  expect(verifyChanged(second({ event: encode(say('2')) }))).toMatchObject({ seq: 2, message: expect.any(String) })
})

test('text that is not JSON, or has a member twice, is an invalid document', () => {
  const twice = textOf(EVENTS).replace('"fence":"1"', '"fence":"1","f\\u0065nce":"1"')
  for (const text of ['', '{', 'null', twice, '['.repeat(1e5) + ']'.repeat(1e5)])
    expect(verifyExport(text).code).toBe('invalid_document')
})

test('presence, unlisted enums, 64-bit integers, times and awkward keys hash as proto3 JSON', () => {
  const args = JSON.parse('{"10":1e21,"9":null,"__proto__":{"toJSON":[]},"":"\ufeff"}')
  const events = [
    {
      kind: 99,
      ts: '0001-01-01T00:00:00.000001Z',
      execution_start: { input_count: '0', resume_from_seq: '-9223372036854775808' },
    },
    { schema_version: -1, message: { parts: [{ file: { uri: '' } }, { text: {} }] }, actor: {} },
    { tool: { args } },
    { model: { params: { '': '', b: 'c' } } },
  ]
  expect(verifyExport(textOf(events)).code).toBe('verified')
})

test('any bytes give a verdict and never an exception', () => {
  const property = fc.property(fc.uint8Array({ maxLength: 24 }), (event) => {
    expect(verifyChanged(second({ event: Buffer.from(event).toString('base64') })).verified).toBe(false)
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test('only a head that was kept apart shows a truncation with a rewritten head', () => {
  const head = exportOf(EVENTS).source_head
  const truncated = textOf(EVENTS.slice(0, 2))
  expect(verifyExport(truncated).verified).toBe(true)
  expect(verifyExport(truncated, { head }).code).toBe('head_mismatch')
  expect(verifyExport(textOf(EVENTS), { head }).verified).toBe(true)
})

test('a fork must name its parent and repeat it, apart from fences', () => {
  const verifyChild = (events, session) =>
    verifyFork(textOf(EVENTS), textOf(events, session).replaceAll('"fence":"1"', '"fence":"7"')).code
  expect(verifyChild([say('one'), forkMarker(1)], childOf('parent', 1))).toBe('verified')
  expect(verifyChild([say('one'), forkMarker(1)], childOf('other', 1))).toBe('fork_lineage')
  expect(verifyChild(EVENTS, { uid: 'child' })).toBe('fork_lineage')
  expect(verifyChild([say('1'), forkMarker(1)], childOf('parent', 1))).toBe('fork_prefix')
  expect(verifyChild([...EVENTS, say('four'), forkMarker(4)], childOf('parent', 4))).toBe('fork_prefix')
})

test('an argument of the wrong kind is an error, not a verdict', () => {
  expect(() => verifyExport(exportOf(EVENTS))).toThrow('JSON text')
  expect(() => verifyExport(textOf(EVENTS), { hed: {} })).toThrow('hed')
})

test('a held head in the wrong place is refused, not ignored', () => {
  const head = { seq: '9', hash: 'a'.repeat(64) }
  const child = textOf([EVENTS[0], forkMarker(1)], childOf('parent', 1))
  expect(() => verifyFork(textOf(EVENTS), child, { head })).toThrow('head')
})

test('a document that is refused is told why', () => {
  const texts = ['{,}', '{"a":1,\n"a":2}', JSON.stringify({ ...exportOf(EVENTS), extra: 1 })]
  expect(texts.map((text) => verifyExport(text).message)).toEqual([
    'The export is not JSON text.',
    'The export has a member twice, on line 2.',
    'The export has an unknown member at its top.',
  ])
})

test.for([
  ['a byte order mark', { execution_id: 'x' }, '12 04 efbbbf 78'],
  ['a __proto__ key in a map', { model: {} }, '4a 10 12 0e 0a 09 5f5f70726f746f5f5f 12 01 78'],
  ['a __proto__ key in a Struct', { tool: { args: {} } }, '52 13 1a 11 0a 0f 0a 09 5f5f70726f746f5f5f 12 02 20 01'],
])('%s, which a decoder might drop, is covered by the hash', ([, event, hex]) => {
  const document = exportOf([say('one'), event])
  bytes(hex)(document)
  expect(verifyExport(JSON.stringify(document)).code).toBe('content_hash')
})

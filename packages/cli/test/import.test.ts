import { existsSync, readFileSync } from 'node:fs'
import { waitFor } from '@journal/testkit'
import * as fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { lossIn } from '../dist/import/exactness.js'
import { CONVERSATION } from './conversation.mjs'
import { eventsOf, fromLines, MAIN_THREAD, notes, toLines, workspace } from './fixtures.js'

const IMPORT = 'import sqlite:a.db s t in.jsonl'
const payloadsOf = async (thread) => (await eventsOf(thread)).map((event) => event.payload)
const exported = (sequence, fields = {}) => ({
  type: 'NOTE',
  eventId: `e${sequence}`,
  version: '1.0',
  ...MAIN_THREAD,
  threadGeneration: 1,
  threadSequenceNumber: sequence,
  committedAt: 1000,
  ...fields,
})

test('an export imported elsewhere, and again, exports to the same bytes', async () => {
  const { thread, journal, write } = workspace()
  const source = thread('file:from')
  await source.replace([...CONVERSATION, { type: 'ODD', version: '2', text: '\ud800\u009b' }], {
    expected: await source.head(),
  })
  const { stdout } = await journal('export file:from s t')
  expect(fromLines(stdout)).toEqual(await eventsOf(source))
  write('in.jsonl', stdout)
  for (const imported of [CONVERSATION.length + 1, 0]) {
    expect(JSON.parse((await journal(`${IMPORT} --json`)).stdout)).toMatchObject({ imported, format: 'export' })
    expect((await journal('export sqlite:a.db s t')).stdout).toBe(stdout)
  }
  expect((await thread().describe()).metadata).toEqual((await source.describe()).metadata)
})

test('part of an export goes into another thread from standard input, and the rest after it', async () => {
  const { open, journal } = workspace()
  for (const sequences of [
    [4, 7],
    [4, 7, 8],
  ]) {
    const input = toLines(sequences.map((sequence) => exported(sequence)))
    expect((await journal('import sqlite:a.db other name - --namespace acme', { input })).code).toBe(0)
  }
  const events = await eventsOf(open().namespace('acme').thread({ sessionId: 'other', threadId: 'name' }))
  expect(events.map((event) => [event.eventId, event.threadSequenceNumber])).toEqual([
    ['e4', 1],
    ['e7', 2],
    ['e8', 3],
  ])
})

test('foreign records of any shape are kept whole, equal ones too', async () => {
  const { thread, journal, write } = workspace()
  const lines = [
    '{"type":7,"eventId":"x","sessionId":"other","version":3,"__proto__":{"a":1}}',
    '{"type":"THREAD_CREATED","metadata":5,"text":"\\u0000\\ud800\u2028"}',
    JSON.stringify(exported(1)),
    'null',
    '[1,"two"]',
    '"text"',
    '0',
    '{}',
    '{}',
  ]
  write('in.jsonl', lines.join('\n'))
  expect((await journal(IMPORT)).code).toBe(0)
  expect((await payloadsOf(thread())).map((payload) => JSON.stringify(payload))).toEqual(lines)
})

test('--records keeps lines that look like an export', async () => {
  const { thread, journal, write } = workspace()
  write('in.jsonl', toLines([exported(2), exported(1)]))
  await journal(`${IMPORT} --records`)
  expect(await payloadsOf(thread())).toEqual([exported(2), exported(1)])
})

test('a byte order mark, line ends, blank lines and spacing change nothing, across chunks too', async () => {
  const { thread, journal, write } = workspace()
  const records = [{ text: 'é🚆'.repeat(100_000) }, ...notes(...Array(20_000).keys())]
  const lines = records.map((record) => JSON.stringify(record))
  for (const text of [
    lines.join('\n'),
    `\ufeff\r\n${lines.join('\r\n \t\r\n')}\r\n`,
    lines.join('\r').replaceAll(':', ': '),
  ]) {
    write('in.jsonl', text)
    expect((await journal(IMPORT)).code).toBe(0)
  }
  expect(await payloadsOf(thread())).toEqual(records)
})

test('a CRLF that is split between two chunks counts as one line end', async () => {
  const { journal, write } = workspace()
  write('in.jsonl', `"${'x'.repeat(256 * 1024 - 3)}"\r\n1\r\nbad`)
  expect((await journal(IMPORT)).stderr).toContain('Line 3 ')
})

test('a record that parsing would change is also kept as text', async () => {
  const { thread, journal, write } = workspace()
  const changed = ['{"id":9007199254740993}', '[1e999]', '[1e-999]', '0.12345678901234567891', '-0.0', '{"a":1,"a":2}']
  const exact = ['[1.0,1E2,-0.5,9007199254740992,1e21,0.30000000000000004]', '{"a:\\\\":"12345678901234567890\\":"}']
  write('in.jsonl', [...changed, ...exact].join('\n'))
  expect((await journal(IMPORT)).stdout).toContain('in 6 records')
  expect((await eventsOf(thread())).map((event) => event.source)).toEqual([...changed, undefined, undefined])
})

test('nothing that JavaScript wrote is taken for changed', () => {
  const check = (value) => lossIn(JSON.stringify(value), JSON.parse(JSON.stringify(value))) === undefined
  fc.assert(fc.property(fc.jsonValue(), check), { seed: 1, numRuns: 1000 })
})

test('a float that is spelt as JavaScript spells it is not taken apart', () => {
  const floats = Array.from({ length: 1000 }, (_, index) => Math.sin(index))
  const search = vi.spyOn(String.prototype, 'search')
  const losses = [lossIn(JSON.stringify(floats), floats), lossIn('1.50e2', 150)]
  const searches = search.mock.calls.length
  search.mockRestore()
  expect([losses, searches]).toEqual([[undefined, undefined], 2])
})

const GOOD = '{"a":1}\n'.repeat(40_000)

test.each([
  ['a cut line', `${GOOD}\n{"a":`, /Line 40002 of in.jsonl is not one whole JSON value.*--skip-broken/],
  ['Latin-1', Buffer.from(`${GOOD}"é"\n1\n`, 'latin1'), /Line 40001 .* not UTF-8/],
  ['UTF-16', Buffer.from('{}\n{}\n', 'utf16le'), /Line 1 .* UTF-16/],
  ['deep nesting', `1\n${'['.repeat(300)}${']'.repeat(300)}`, /Line 2 .* nested over 256/],
  ['endless nesting', `${'['.repeat(200_000)}${']'.repeat(200_000)}`, /Line 1 .* nested/],
  ['a record over 16 MiB', `1\n"${'x'.repeat(2 ** 24)}"`, /Line 2 .* over the limit/],
  ['a later format of export', '{"journalExport":{"version":3}}', /export has format 3.*Upgrade/],
  ['no record', '\n \n', /no records/],
  ['an export with a foreign line', toLines([exported(1), {}]), /Line 2 .* --records/],
  ['numbers that became text', toLines([exported(1, { committedAt: '1000' })]), /Line 1 .* committedAt .* --records/],
  ['a header whose numbers became text', '{"journalExport":{"version":"2"}}', /version that is text/],
  ['an indented array', JSON.stringify([{}], null, 2), /Line 1 .* spans lines.*jq -c '\.\[\]'/],
  ['an array with an item a line', '[{"a":1},\n{"a":2}]', /Line 1 .* spans lines/],
  ['an indented document', JSON.stringify({ history: [] }, null, 2), /Line 1 .* spans lines/],
  ['two exports', toLines([exported(1), exported(2), exported(1)]), /Line 3 .* one export at a time/],
  ['an id used twice', toLines([exported(1), exported(2, { eventId: 'e1' })]), /Line 2 .* same eventId as line 1/],
  ['an export with a bad id', toLines([exported(1), exported(2, { eventId: '' })]), /Line 2 .* eventId/],
  ['an export with a long number', toLines([exported(1, { n: 7 })]).replace(':7', ':1e999'), /Line 1 .* 1e999/],
])('a file with %s is refused before the store is opened', async (_, content, message) => {
  const { path, journal, write } = workspace()
  write('in.jsonl', content)
  expect(await journal(IMPORT)).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) })
  expect(existsSync(path('a.db'))).toBe(false)
})

test.each([
  ['nesting', () => '['.repeat(20 * 2 ** 20) + ']'.repeat(20 * 2 ** 20), /nested over 256/],
  ['objects', () => `[${'{},'.repeat(13 * 2 ** 20)}0]`, /over the limit/],
])('a line with 40 MiB of %s is refused in a small heap', async (_, line, message) => {
  const { journal, write } = workspace()
  write('in.jsonl', line())
  const refused = await journal(IMPORT, { node: ['--max-old-space-size=128'] })
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(message) })
})

test.each([
  ['format 1', ''],
  ['a later format that this release may read', '{"journalExport":{"version":3,"oldestReader":1}}\n'],
])('an export of %s is imported whole', async (_, header) => {
  const { journal } = workspace()
  const sample = readFileSync(new URL('samples/export-1.jsonl', import.meta.url), 'utf8')
  expect((await journal('import sqlite:a.db s t -', { input: header + sample })).code).toBe(0)
  expect((await journal('export sqlite:a.db s t')).stdout).toBe(sample)
})

test('--skip-broken names what a crash has torn, and a line that is finished later is added', async () => {
  const { thread, journal } = workspace()
  const start = Buffer.concat([
    Buffer.from('1\n{"a{"b":2}\n\0\0\0\n'),
    Buffer.from('"é').subarray(0, -1),
    Buffer.from('\n3\n'),
  ])
  const add = (end) =>
    journal('import sqlite:a.db s t - --skip-broken', { input: Buffer.concat([start, Buffer.from(end)]) })
  expect(await add('{"c":')).toMatchObject({ code: 0, stdout: expect.stringContaining('4 broken lines: 2, 3, 4, 6.') })
  await add('{"c":4}\n')
  expect(await payloadsOf(thread())).toEqual([1, 3, { c: 4 }])
})

test.each([
  ['indented JSON', '[\n{"a":1},\n{"a":2}\n]'],
  ['Latin-1', Buffer.from('1\n"é"\n', 'latin1')],
])('--skip-broken does not take %s for torn lines', async (_, input) => {
  expect((await workspace().journal('import sqlite:a.db s t - --skip-broken', { input })).code).toBe(2)
})

test('export --records gives a log back, and counts the events that are no part of it', async () => {
  const { thread, journal } = workspace()
  const input = '{"type":"user","text":"é"}\n{"id":9007199254740993}\nnull\n'
  await journal('import sqlite:a.db s t -', { input })
  await thread().append(notes('own'))
  const stderr = expect.stringContaining('Left out 1 event')
  expect(await journal('export sqlite:a.db s t --records')).toEqual({ code: 0, stdout: input, stderr })
})

test('a namespace may start with a dash, but an option is not taken for one', async () => {
  const { open, journal } = workspace()
  await journal('import sqlite:a.db s t - --namespace -home-me-app', { input: '1' })
  expect(await payloadsOf(open().namespace('-home-me-app').thread(MAIN_THREAD))).toEqual([1])
  expect(await journal('erase sqlite:a.db --namespace -y')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('=VALUE'),
  })
})

test('ids that only share a checksum are not taken for repeated', async () => {
  const input = toLines([exported(1, { eventId: 'plumless' }), exported(2, { eventId: 'buckeroo' })])
  expect((await workspace().journal('import sqlite:a.db s t -', { input })).code).toBe(0)
})

test('a grown file adds its new lines, another file all of its own, and an edited one is refused', async () => {
  const { thread, journal } = workspace()
  const add = (...records) => journal('import sqlite:a.db s t -', { input: toLines(records) })
  await add(1, 2)
  await add(1, 2, 2)
  await add(5, 2)
  expect(await add(1, 9, 2, 3)).toMatchObject({ code: 1, stderr: expect.stringContaining('Line 2 ') })
  expect(await payloadsOf(thread())).toEqual([1, 2, 2, 5, 2])
})

test.each(['sqlite:a.db', 'file:a'])('a rerun on %s after SIGKILL repeats nothing, in a small heap', async (store) => {
  const { thread, begin, journal, write } = workspace()
  const total = 60_000
  write('in.jsonl', toLines(Array.from({ length: total }, (_, at) => ({ at: at >> 1, text: 'x'.repeat(1000) }))))
  const target = thread(store)
  await target.head()
  const [args, options] = [`import ${store} s t in.jsonl --json`, { node: ['--max-old-space-size=40'] }]
  const first = begin(args, options)
  await waitFor(async () => (await target.head()).sequenceNumber > 0)
  first.child.kill('SIGKILL')
  await first.done
  const { imported, duplicates } = JSON.parse((await journal(args, options)).stdout)
  expect(Math.min(imported, duplicates)).toBeGreaterThan(0)
  const { state } = await target.project((good, { payload }) => good + Number(payload.at === good >> 1), 0)
  expect([state, (await target.head()).sequenceNumber]).toEqual([total, total])
})

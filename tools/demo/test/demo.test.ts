import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { checkSame } from '../checks.mjs'

const DEMO = fileURLToPath(new URL('../demo.mjs', import.meta.url))
const LINES = ['{"type":"user","text":"héllo"}', '{"type":"delta","text":"a"}', '{"type":"delta","text":"a"}']

let directory
beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), 'journal-demo-test-'))
  mkdirSync(join(directory, 'tmp'))
})
afterEach(() => rmSync(directory, { recursive: true }))

function demo(...args): Promise<any> {
  const env = { ...process.env, INIT_CWD: directory, TMPDIR: join(directory, 'tmp') }
  return new Promise((resolve) => {
    execFile(process.execPath, [DEMO, ...args], { env }, (error, stdout, stderr) => {
      resolve({ code: error ? error.code : 0, stdout, stderr })
    })
  })
}

function demoOn(content) {
  writeFileSync(join(directory, 'in put.jsonl'), content)
  return demo('in put.jsonl')
}

function expectReplayOf(lines, result) {
  const text = lines.map((line) => `${JSON.stringify(JSON.parse(line))}\n`).join('')
  const digest = createHash('sha256').update(text).digest('hex').slice(0, 12)
  expect(result).toMatchObject({ code: 0, stderr: '' })
  expect(result.stdout).toMatch(new RegExp(`identical .*: ${lines.length} events?, sha256 ${digest}`))
}

test('without a file it tells each step, and leaves nothing behind', async () => {
  const { code, stdout, stderr } = await demo()
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  expect(stdout).toMatch(/acknowledged.*SIGKILL.*at cursor 1:\d+.*identical.*Replaced.*JOURNAL_REPLACED/s)
  expect(readdirSync(join(directory, 'tmp'))).toEqual([])
})

test.each([1, 2, 3])('a file of %i records replays, found from where npm was called', async (length) => {
  const lines = LINES.slice(0, length)
  expectReplayOf(lines, await demoOn(lines.join('\n')))
})

test('a byte order mark, CRLF and blank lines change nothing', async () => {
  expectReplayOf(LINES, await demoOn(`\ufeff\r\n${LINES.join('\r\n \t\r\n')}\r\n\r\n`))
})

test("records keep fields that clash with the journal's, and any value", async () => {
  const lines = [
    '{"type":7,"eventId":"x","sessionId":"other","version":3,"__proto__":{"a":1}}',
    '{"eventId":"x","text":"\\u0000\\ud800\u2028"}',
    'null',
    '[1,"two"]',
  ]
  expectReplayOf(lines, await demoOn(lines.join('\n')))
})

test.each([
  ['a cut line', `${LINES[0]}\n\n{"text":`, /Line 3 of .*in put\.jsonl is not one whole JSON value/],
  ['too deep a record', `${LINES[0]}\n${'['.repeat(300)}${']'.repeat(300)}`, /Line 2 of .* cannot be stored/],
  ['Latin-1', Buffer.from(LINES[0], 'latin1'), /in put\.jsonl is not UTF-8/],
  ['UTF-16', Buffer.from(`\ufeff${LINES[0]}`, 'utf16le'), /in put\.jsonl is not UTF-8/],
  ['no record', '\n \n', /no records in .*in put/],
])('a file with %s is refused by name', async (_, content, message) => {
  expect(await demoOn(content)).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) })
})

test('a missing file is named', async () => {
  expect(await demo('gone.jsonl')).toMatchObject({ code: 2, stderr: expect.stringMatching(/Cannot read .*gone/) })
})

test('a bad line cannot send escape codes to the terminal', async () => {
  const { code, stderr } = await demoOn('\u001b[2J')
  expect(code).toBe(2)
  expect(stderr).not.toContain('\u001b')
})

test('the comparison notices a missing, extra or reordered value', () => {
  expect(() => checkSame([1], [1, 2], 'they')).toThrow('item 2')
  expect(() => checkSame([1, 2], [1], 'they')).toThrow('item 2')
  expect(() => checkSame([{ a: 1, b: 2 }], [{ b: 2, a: 1 }], 'they')).toThrow('item 1')
})

const data = process.env.JOURNAL_DATA_DIR
if (data) {
  const files = ['sessions', 'provider-streams'].flatMap((folder) =>
    readdirSync(join(data, folder)).map((name) => join(folder, name)),
  )
  test.each(files)('the recording %s replays', async (file) => {
    const path = join(data, file)
    expectReplayOf(readFileSync(path, 'utf8').split('\n').filter(Boolean), await demo(path))
  })
} else console.warn('JOURNAL_DATA_DIR is not set, so the demo is not run on recorded transcripts.')

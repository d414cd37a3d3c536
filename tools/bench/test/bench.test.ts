import { execFile } from 'node:child_process'
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { afterAll, expect, test } from 'vitest'
import { verdict } from '../harness/ratios.mjs'
import { Events } from '../stores/events.mjs'

const folder = mkdtempSync(join(tmpdir(), 'journal-bench-test-'))
afterAll(() => rmSync(folder, { recursive: true }))

const entry = fileURLToPath(new URL('../bench.mjs', import.meta.url))
const bench = (...args: string[]) => promisify(execFile)(process.execPath, [entry, ...args])

test('partial runs of memory and its baseline add up, and fill the page', async () => {
  const [results, page] = [join(folder, 'results.jsonl'), join(folder, 'performance.md')]
  const common = ['--quick', '--no-peers', '--store', 'memory', '--results', results]
  await bench(...common, '--variant', 'plain')
  await bench(...common, '--suite', 'scaling', '--workload', 'long-thread')
  copyFileSync(new URL('../../../docs/performance.md', import.meta.url), page)
  await bench('--report', '--results', results, '--page', page)

  const text = readFileSync(page, 'utf8')
  for (const workload of ['single', 'threads', 'stream', 'batch', 'replay', 'resume', 'latency', 'fan-out']) {
    expect(text).toMatch(new RegExp(`\\| memory, ${workload} \\| [\\d.]+.* \\| [\\d.,]+x \\(.*\\) baseline \\|`))
  }
  expect(text).toMatch(/\| cold head \| memory \| [\d.]+ ms at 100 events/)
  expect(readFileSync(join(folder, 'performance.svg'), 'utf8')).toContain('>memory</text>')
})

test('a misspelled filter is refused', async () => {
  await expect(bench('--store', 'memroy')).rejects.toThrow('There is no store called "memroy"')
})

test('a cell is judged against its best peer, round by round', () => {
  const rounds = (...values: number[]) => values.map((value) => ({ value }))
  const samples = {
    journal: rounds(8, 30, 20),
    baseline: rounds(99, 99, 99),
    slow: rounds(1, 1, 1),
    fast: rounds(8, 10, 10),
  }
  expect(verdict({ unit: 'events/s', target: 2.5, against: 'peer', samples })).toEqual({
    ratio: { rival: 'fast', median: 2, low: 1, high: 3 },
    met: false,
  })
})

test('reading back notices events that are missing, out of order or changed', async () => {
  const events = new Events('plain')
  const [first, second] = events.take(0, 2)
  const verify = (...stored: object[]) => events.verify({ read: (each: (batch: object[]) => void) => each(stored) }, 2)
  await verify(first, second)
  await expect(verify(first)).rejects.toThrow('Read to event 1 of 2')
  await expect(verify(second, first)).rejects.toThrow('out of order')
  await expect(verify({ ...first, text: 'changed' }, second)).rejects.toThrow('changed')
})

import { execFile } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { afterAll, expect, test, vi } from 'vitest'
import { Bench, loadSuites } from '../dist/harness/bench.js'
import { judge, labelOf } from '../dist/harness/cell.js'
import { parseOptions } from '../dist/harness/options.js'
import { HOME, Results } from '../dist/harness/results.js'
import { reportOf } from '../dist/report/report.js'
import { Events } from '../dist/suites/stores/events.js'

const folder = mkdtempSync(join(tmpdir(), 'journal-bench-test-'))
afterAll(() => rmSync(folder, { recursive: true }))

const bench = (...args: string[]) => promisify(execFile)(process.execPath, [join(HOME, 'dist/main.js'), ...args])

test('partial runs add up, and fill the full tables', { timeout: 120_000 }, async () => {
  const common = ['--quick', '--out', folder]
  await bench(...common, '--store', 'sqlite', '--workload', 'chat-10,fan-out', '--variant', 'tools,plain')
  await bench(...common, '--store', 'memory', '--workload', 'long-thread')
  const text = readFileSync(join(folder, 'results.md'), 'utf8')
  expect(text).toMatch(/\| sqlite, chat-10, tools, load \| [\d.]+ ms \| table [\d.]+ \| [\d.,]+x \|/)
  expect(text).toMatch(/\| sqlite, fan-out, plain \| .* \| baseline .* \| at least 5x/)
  expect(text).toMatch(/\| memory, long-thread, resume \| .* \| at most 2x/)
})

test('a cell that fails keeps its figures, the rest are measured, and a whole run drops those it does not give', async () => {
  const options = parseOptions(['--out', join(folder, 'failing')], new Map())
  vi.spyOn(console, 'log').mockReturnValue()
  vi.spyOn(console, 'error').mockReturnValue()
  async function run(figures) {
    const runner = new Bench(options, new Results(options.folder))
    async function measure() {
      for (const [workload, value] of Object.entries(figures)) {
        await runner.attempt(workload, async () =>
          runner.record({ workload, unit: 'ms', samples: { journal: [value()] } }),
        )
      }
    }
    await runner.run('trial', { offers: {}, run: measure })
    return [runner.summarize(), ...new Results(options.folder).cells.map((cell) => labelOf(cell) + judge(cell).ours)]
  }
  expect(await run({ a: () => 1, b: () => 1 })).toEqual([true, 'a1', 'b1'])
  expect(await run({ a: () => expect.unreachable(), b: () => 2 })).toEqual([false, 'a1', 'b2'])
  expect(await run({ b: () => 3 })).toEqual([true, 'b3'])
})

test('the published figures are those of the saved results', async () => {
  for (const [path, text] of reportOf(await loadSuites(), new Results(HOME).cells, HOME)) {
    expect(readFileSync(path, 'utf8'), `${path} needs: npm run bench -- --report`).toBe(text)
  }
})

test('a misspelled filter is refused', async () => {
  await expect(bench('--store', 'memroy')).rejects.toThrow('There is no store called "memroy"')
})

test('a cell is judged against its best rival, round by round', () => {
  const samples = { journal: [8, 30, 20], low: [1, 2, 1], high: [8, 10, 10] }
  expect(judge({ target: 2.5, samples })).toEqual({
    ours: 20,
    best: { name: 'high', theirs: 10, ratio: 2, low: 1, high: 3 },
    isShort: true,
  })
  expect(judge({ isCost: true, target: 15, samples })).toMatchObject({
    best: { name: 'low', ratio: 15 },
    isShort: false,
  })
  expect(judge({ isCost: true, target: 15, samples: { journal: [16] } }).isShort).toBe(true)
})

test('reading back notices events that are missing, out of order or changed', async () => {
  const events = new Events('plain')
  const [first, second] = events.take(0, 2)
  const verify = (...stored: object[]) => events.verify({ read: async (each) => each(stored) }, 2)
  await verify(first, second)
  await expect(verify(first)).rejects.toThrow('Read to event 1 of 2')
  await expect(verify(second, first)).rejects.toThrow('out of order')
  await expect(verify({ ...first, text: 'changed' }, second)).rejects.toThrow('changed')
})

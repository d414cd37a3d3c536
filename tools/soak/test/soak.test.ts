import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'

const soak = (...args) =>
  spawnSync(process.execPath, [join(import.meta.dirname, '../soak.mjs'), ...args], { encoding: 'utf8' })

test('a soak of no seconds runs one round and reports it', () => {
  const { status, stdout, stderr } = soak('--store', 'memory', '--seconds', '0', '--seed', '7', '--json')
  expect(status, stderr).toBe(0)
  expect(JSON.parse(stdout)).toMatchObject({ seed: 7, results: [{ store: 'memory', rounds: 1 }] })
})

test.for([['--store', 'tape'], ['--seconds', 'soon'], ['--fast']])('%s with a bad value shows the usage', (args) => {
  expect(soak(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining('Usage:') })
})

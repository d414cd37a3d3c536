import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { usePostgres } from '@journal/testkit'
import { expect, onTestFinished, test } from 'vitest'

test('agents that are killed at random lose and double nothing, and their totals are exact', {
  timeout: 330_000,
}, async () => {
  const postgres = await usePostgres()
  onTestFinished(() => postgres.stop())
  const env = { ...process.env, DATABASE_URL: await postgres.createDatabase() }
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [fileURLToPath(new URL('../main.mjs', import.meta.url))],
    { env },
  )
  expect(Number.parseInt(stdout)).toBeGreaterThanOrEqual(3)
  expect(stdout).toContain('60 messages sent, each acknowledged once; 0.020043 USD spent')
})

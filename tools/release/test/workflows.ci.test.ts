import { spawnSync } from 'node:child_process'
import { ROOT } from '@journal/docs-check'
import { findProgram } from '@journal/testkit'
import { expect, test } from 'vitest'

test('the GitHub workflows pass actionlint', async () => {
  const { status, stdout } = spawnSync(await findProgram('actionlint'), { cwd: ROOT, encoding: 'utf8' })
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' })
})

import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'

test("authorize always has a chat's id, and the thread of a turn has the registry's types", () => {
  const args = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext types/usage.ts'.split(' ')
  const cwd = import.meta.dirname
  expect(spawnSync(join(cwd, '../../../node_modules/.bin/tsc'), args, { cwd, encoding: 'utf8' })).toMatchObject({
    stdout: '',
    status: 0,
  })
})

import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url))

test('the registry gives the types of what is appended and read', () => {
  const options = '--ignoreConfig --noEmit --strict --module nodenext --target es2022'.split(' ')
  const { stdout, status } = spawnSync(
    pathOf('../../../node_modules/.bin/tsc'),
    [...options, pathOf('types/usage.ts')],
    { encoding: 'utf8' },
  )
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 })
})

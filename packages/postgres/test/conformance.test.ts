import { conformance } from '@journal/conformance'
import { migrate } from '@journal/postgres'
import { probedStorage } from '@journal/stores'
import { test } from 'vitest'
import { fileDatabase } from './fixture.js'

const url = await fileDatabase()
let schemas = 0

const cases = conformance(async () => {
  const schema = `test_${++schemas}`
  await migrate(url, { schema })
  return probedStorage({ kind: 'postgres', url, schema })
})
for (const { name, run } of cases) test(name, run)

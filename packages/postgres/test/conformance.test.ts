import { test } from 'vitest'
import { casesFor, fileDatabase } from './fixture.js'

for (const { name, run } of casesFor(await fileDatabase())) test(name, run)

import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { conformance } from '@journal/conformance'
import { test } from 'vitest'
import { fileStore } from '../dist/index.js'

const cases = conformance(async () => {
  const directory = mkdtempSync(join(tmpdir(), 'journal-file-'))
  return { open: () => fileStore(directory), dispose: () => rmSync(directory, { recursive: true }) }
})

for (const { name, run } of cases) test(name, run)

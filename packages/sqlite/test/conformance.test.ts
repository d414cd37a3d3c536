import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { conformance } from '@journal/conformance'
import { sqliteStore } from '@journal/sqlite'
import { probedStorage } from '@journal/stores'
import Database from 'better-sqlite3'
import { describe, test } from 'vitest'

function inDirectory(build) {
  return conformance(async () => {
    const directory = mkdtempSync(join(tmpdir(), 'journal-sqlite-'))
    const { close, ...storage } = await build(join(directory, 'journal.db'))
    return {
      ...storage,
      dispose() {
        close?.()
        rmSync(directory, { recursive: true })
      },
    }
  })
}

describe('given a path', () => {
  for (const { name, run } of inDirectory((path) => probedStorage({ kind: 'sqlite', path }))) test(name, run)
})

describe("given an application's Database", () => {
  const cases = inDirectory((path) => {
    const database = new Database(path).defaultSafeIntegers()
    return { open: () => sqliteStore(database, { prefix: 'chat_' }), close: () => database.close() }
  })
  for (const { name, run } of cases) test(name, run)
})

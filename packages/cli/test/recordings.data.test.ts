import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { fromLines, workspace } from './fixtures.js'

const files = ['sessions', 'provider-streams']
  .map((name) => join(process.env.JOURNAL_DATA_DIR, name))
  .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))

test.each(files)('%s is imported whole, once, and shown record by record', async (file) => {
  const { journal } = workspace()
  const records = fromLines(readFileSync(file, 'utf8'))
  for (const imported of [records.length, 0]) {
    const { stdout } = await journal(['import', 'sqlite:a.db', 's', 't', file, '--json'])
    expect(JSON.parse(stdout)).toMatchObject({ imported })
  }
  expect(fromLines((await journal('export sqlite:a.db s t')).stdout).map(({ payload }) => payload)).toEqual(records)
  expect((await journal('show sqlite:a.db s t')).stdout.match(/^\S/gm)).toHaveLength(records.length)
})

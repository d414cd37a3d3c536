import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { fromLines, workspace } from './fixtures.js'

const files = ['sessions', 'provider-streams']
  .map((name) => join(process.env.JOURNAL_DATA_DIR, name))
  .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))

test.each(files)('%s is imported whole, once, and given back', async (file) => {
  const { journal } = workspace()
  const records = fromLines(readFileSync(file, 'utf8'))
  for (const imported of [records.length, 0]) {
    const { stdout } = await journal(['import', 'sqlite:a.db', 's', 't', file, '--json'])
    expect(JSON.parse(stdout)).toMatchObject({ imported })
  }
  expect(fromLines((await journal('export sqlite:a.db s t')).stdout).map(({ payload }) => payload)).toEqual(records)
})

test('a real pi session reads with every result under its call', async () => {
  const { journal } = workspace()
  await journal([
    'import',
    'sqlite:a.db',
    's',
    't',
    join(process.env.JOURNAL_DATA_DIR, 'sessions/pi-large-session.jsonl'),
  ])
  const rows = fromLines((await journal('show sqlite:a.db s t --json')).stdout)
  const calls = rows.flatMap(({ message }) => message?.parts ?? []).filter(({ type }) => type === 'tool-call')
  expect([calls.length, calls.filter(({ result }) => !result).length]).toEqual([391, 18])
  expect(rows.filter(({ message }) => message?.role === 'user')).toHaveLength(88)
  expect(rows.filter(({ kind }) => kind === 'event')).toEqual([])
})

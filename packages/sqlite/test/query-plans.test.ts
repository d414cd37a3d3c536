import { expect, test } from 'vitest'
import { NOTE, numbered, openDatabase, openJournal, temporaryPath } from './fixtures.js'

test('no statement scans or sorts a table that grows with threads or events', async () => {
  const database = openDatabase(temporaryPath())
  const statements: string[] = []
  const prepare = database.prepare.bind(database)
  database.prepare = (sql): any => {
    if (/journal_(threads|frames|ids)/.test(sql)) statements.push(sql)
    return prepare(sql)
  }
  await openJournal(database).thread.append([NOTE, ...numbered(10)])

  const steps = statements.flatMap((sql) => {
    const plan = prepare(`EXPLAIN QUERY PLAN ${sql.replaceAll(/\?|:\w+/g, '(1 + 1)')}`).all()
    return plan.map((step: any) => step.detail)
  })
  expect(steps).toContainEqual(expect.stringContaining('journal_threads_live (name>? AND name<?)'))
  expect(steps.filter((step) => /SCAN (journal_|held)|TEMP B-TREE/.test(step))).toEqual([])
})

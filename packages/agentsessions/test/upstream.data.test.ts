import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { RecordsProvider, verifyExport, verifyFork } from '../dist/index.js'
import { exportOf } from './exports.ts'

const read = (name) => readFileSync(join(process.env.JOURNAL_DATA_DIR, 'agentsessions', name), 'utf8')
const [parent, child] = [read('parent.json'), read('child.json')]

test('both real exports verify, alone and as a fork', () => {
  expect(verifyExport(parent)).toMatchObject({ verified: true, recordCount: 10 })
  expect(verifyExport(child)).toMatchObject({ verified: true, recordCount: 11 })
  expect(verifyFork(parent, child).verified).toBe(true)
})

test('the real exports replay', () => {
  const { events } = new RecordsProvider([parent, child]).replay()
  expect(events).toHaveLength(21)
  expect(events[3].payload).toEqual({ kind: 'turn', role: 'assistant' })
})

test('all ten golden vectors verify against their published hashes', () => {
  const verdicts = JSON.parse(read('golden-vectors.json')).map(({ event, content_hash }) => {
    const document = exportOf([event])
    document.source_head.hash = document.records[0].content_hash = content_hash
    return verifyExport(JSON.stringify(document)).code
  })
  expect(verdicts).toEqual(Array(10).fill('verified'))
})

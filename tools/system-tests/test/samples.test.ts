import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { DURABLE_KINDS } from '@journal/stores'
import { expect, test } from 'vitest'
import { CHAT, describeContent, KEYED_EVENT } from '../src/samples/content.mjs'
import { FORMATS, readJson } from '../src/samples/formats.mjs'
import { journalForTest, storageForTest } from './fixtures.ts'

const root = join(import.meta.dirname, '../samples')
const samples = readdirSync(root)
  .filter((name) => !name.startsWith('.'))
  .flatMap((version) => readdirSync(join(root, version)).map((kind) => [kind, version]))

test('every durable store has a sample', () => {
  expect(new Set(samples.map(([kind]) => kind))).toEqual(new Set(DURABLE_KINDS))
})

test.for(samples)('%s: what version %s stored opens whole, knows its ids and takes writes', async ([kind, version]) => {
  const folder = join(root, version, kind)
  const { location } = await storageForTest(kind)
  await FORMATS[kind].load(location, folder)
  const journal = await journalForTest(location)
  expect(await describeContent(journal)).toMatchObject(await readJson(join(folder, 'expected.json')))

  const chat = journal.thread(CHAT)
  const { events } = await chat.read().toArray()
  const appended = await chat.append([KEYED_EVENT, { type: 'NEW' }])
  expect(appended.duplicates).toBe(1)
  expect((await chat.read().toArray()).events).toEqual([...events, appended.events[1]])
  await chat.replace([{ type: 'SUMMARY' }], { expected: appended.cursor })
  expect((await chat.read().toArray()).cursor).toEqual({ generation: 2, sequenceNumber: 1 })
})

import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileStore } from '@journal/file'
import { beforeEach, expect, onTestFinished, test } from 'vitest'
import {
  captureWarnings,
  FIRST_SEGMENT,
  filesIn,
  frame,
  KEY,
  MAIN,
  note,
  openJournal,
  range,
  TIMEOUT_MS,
  temporaryDirectory,
} from './fixtures.js'

let directory
let store

const holding = (text) => filesIn(directory).filter((path) => readFileSync(join(directory, path)).includes(text))
const stage = (name, { key = KEY, after = 0 } = {}) =>
  store.stage({ key, stage: name, generation: 2, after, frames: [frame(`${name} ${after}`)] }, TIMEOUT_MS)
const swapIn = (name, sequence) => {
  const state = { generation: 2, sequence, revision: 1, header: 'h', live: true, updatedAt: 1 }
  return store.swap({ key: KEY, condition: { generation: 1, revision: 0 }, state, stage: name }, TIMEOUT_MS)
}

beforeEach(async () => {
  directory = temporaryDirectory()
  store = fileStore(directory)
  await store.open(TIMEOUT_MS)
  onTestFinished(() => store.close())
})

test.each([
  ['replace', (thread, expected) => thread.replace([note('summary')], { expected })],
  ['delete', (thread) => thread.delete()],
])('%s leaves no file with the old content, torn bytes included', async (_name, remove) => {
  captureWarnings()
  const thread = openJournal(directory).thread(MAIN)
  await thread.append([note('secret')])
  writeFileSync(join(directory, FIRST_SEGMENT), 'torn secret', { flag: 'a' })
  for (const n of range(5)) await thread.append([{ ...note('secret'.repeat(200_000)), eventId: `secret-${n}` }])
  expect(holding('secret')).toHaveLength(3)
  await remove(thread, await thread.head())
  expect(holding('secret')).toEqual([])
})

test('opening a store collects the stages that were left for a day, and no others', async () => {
  await stage('abandoned')
  const twoDaysAgo = new Date(Date.now() - 48 * 60 * 60 * 1000)
  utimesSync(join(directory, 'staging', readdirSync(join(directory, 'staging'))[0]), twoDaysAgo, twoDaysAgo)
  await stage('active')
  await openJournal(directory).ready()
  expect(holding('abandoned')).toEqual([])
  expect(holding('active')).toHaveLength(1)
})

test("a swap collects its own thread's other stages, and a late part leaves nothing", async () => {
  await stage('loser')
  await stage('neighbour', { key: { ...KEY, threadId: 'other' } })
  await stage('winner')
  expect(await swapIn('winner', 1)).toBe(true)
  await stage('winner')
  expect(readdirSync(join(directory, 'staging'))).toEqual([expect.stringContaining('neighbour')])
})

test('a stage that lost a part is never swapped in', async () => {
  await stage('holed')
  await stage('holed', { after: 2 })
  await expect(swapIn('holed', 3)).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' })
})

import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'

const PROGRAM = `
  import { Journal, memoryStore } from '@journal/memory'
  import { startRun } from '@journal/agent'

  const store = memoryStore()
  const journal = new Journal(store)
  const run = await startRun(journal.thread({ sessionId: 's', threadId: 't' }))
  for (let token = 0; token < 40; token++) await run.publish({ type: 'TEXT_DELTA', messageId: 'a', text: 'word ' })
  await run.finish()
  process.once('beforeExit', async () => {
    const { entries } = await store.list({ liveOnly: true, limit: 10 })
    console.log(entries.map(({ state }) => state.sequence - state.packed).join())
  })`

test('a process that ends after a run, with no close, leaves the thread and its snapshot packed', async () => {
  const args = ['--input-type=module', '--eval', PROGRAM]
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: new URL('.', import.meta.url) })
  expect(stdout.trim()).toBe('0,0')
})

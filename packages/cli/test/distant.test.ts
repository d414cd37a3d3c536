// Commands that keep several requests under way, so that a distant store does not cost a round trip a thread.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { liveContentsOf, notes, workspace } from './fixtures.js'

const THREADS = 40

/** `far.mjs` is the store `far.db`, whose answers come late and out of order. It notes the most threads asked about at once. */
async function farWorkspace(filledStore, refusedSession?) {
  const space = workspace()
  const store = space.open(filledStore)
  for (let n = 0; n < THREADS; n++) await store.thread({ sessionId: `s${100 + n}`, threadId: 't' }).append(notes(n))
  space.write(
    'far.mjs',
    `import { writeFileSync } from 'node:fs'
    import { setTimeout as sleep } from 'node:timers/promises'
    import { sqliteStore, StoreUnavailableError } from ${JSON.stringify(new URL('../../sqlite/dist/index.js', import.meta.url))}
    let [calls, open, most] = [0, 0, 0]
    process.on('exit', () => writeFileSync('most', String(most)))
    export default (options) => {
      const store = sqliteStore('far.db', options)
      const far = (name) => async (request, timeoutMs) => {
        if (request.key.sessionId === ${JSON.stringify(refusedSession)}) throw new StoreUnavailableError('No room.')
        most = Math.max(most, ++open)
        await sleep(calls++ % 3 * 5)
        open--
        return store[name](request, timeoutMs)
      }
      return { ...store, read: far('read'), swap: far('swap') }
    }`,
  )
  return { ...space, store, mostAtOnce: () => Number(readFileSync(space.path('most'), 'utf8')) }
}

test('an export reads several threads at once, and writes them in order', async () => {
  const { journal, mostAtOnce } = await farWorkspace('sqlite:far.db')
  expect((await journal('export ./far.mjs')).stdout).toBe((await journal('export sqlite:far.db')).stdout)
  expect(mostAtOnce()).toBeGreaterThan(1)
  expect(mostAtOnce()).toBeLessThanOrEqual(8)
})

test('an import writes several threads at once, stops at a failure, and is finished by a rerun', async () => {
  const { journal, open, store, mostAtOnce } = await farWorkspace('sqlite:a.db', 's110')
  const { stdout: input } = await journal('export sqlite:a.db')
  expect(await journal('import ./far.mjs -', { input })).toMatchObject({ stderr: expect.stringContaining('No room.') })
  expect(mostAtOnce()).toBeGreaterThan(1)
  const target = open('sqlite:far.db')
  const imported = Object.keys(await liveContentsOf(target)).length
  expect(imported).toBeGreaterThanOrEqual(10)
  expect(imported).toBeLessThan(THREADS - 1)
  expect((await journal('import sqlite:far.db -', { input })).code).toBe(0)
  expect(await liveContentsOf(target)).toEqual(await liveContentsOf(store))
})

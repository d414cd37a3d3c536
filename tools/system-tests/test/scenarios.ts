// Scenarios that run small or on the plain servers in `npm test`, and large or on the other servers in CI.
import { setTimeout as sleep } from 'node:timers/promises'
import { expect } from 'vitest'
import { seededRandom } from '../src/random.mjs'
import { loadForTest, storageForTest } from './fixtures.ts'

export async function hammerOneThread(kind, batches) {
  const load = loadForTest((await storageForTest(kind)).location)
  const writers = await Promise.all(Array.from({ length: 8 }, () => load.spawnWriter({ batches })))
  // They start together, so they also race to create the storage and the thread.
  for (const writer of writers) writer.start()
  await load.observe()
  await Promise.all(writers.map((writer) => writer.finished()))
  expect(await load.audit()).toMatchObject({ appends: 8 * batches, failures: [] })
}

export async function killWriters(kind, kills) {
  const load = loadForTest((await storageForTest(kind)).location, { threadIds: ['main', 'main', 'other'] })
  await load.observe()
  async function killInTurn(seed) {
    const random = seededRandom(seed)
    for (let kill = 0; kill < kills / 2; kill++) {
      const writer = await load.startWriter({ rewrites: true })
      // One in five dies while it opens the store and recovers from the last kill.
      if (kill % 5 !== 4) await writer.advance()
      await sleep(random(40))
      await writer.kill()
    }
  }
  // Two at a time, so that one is often waiting for a lock that the other dies with.
  await Promise.all(['left', 'right'].map(killInTurn))
  await (await load.startWriter({ rewrites: true })).advance(10)
  expect((await load.audit()).failures).toEqual([])
}

export async function restartServerUnderLoad(kind, restarts) {
  const { location, server } = await storageForTest(kind, { ownServer: true })
  const load = loadForTest(location, { threadIds: ['main', 'main', 'other'] })
  await load.observe()
  const writers = await Promise.all([1, 2].map(() => load.startWriter({ rewrites: true, timeoutMs: 90_000 })))
  const advance = () => Promise.all(writers.map((writer) => writer.advance(15)))
  for (let restart = 0; restart < restarts; restart++) {
    await advance()
    await server.restart()
  }
  await advance()
  expect((await load.audit()).failures).toEqual([])
}

import { startRun, sweepIdleSessions } from '@journal/agent'
import { startRedis } from '@journal/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { Journal, redisStore } from '../../redis/dist/index.js'
import { delta, failureOf, user } from './setup.js'

test('a sweep frees a Redis that is full, of sessions with metadata and snapshots', async () => {
  const server = await startRedis()
  const journal = new Journal(redisStore(server.url), { timeoutMs: 2000 })
  onTestFinished(() => journal.close().finally(() => server.stop()))
  const filling = new Journal(redisStore(server.url))
  for (const sessionId of ['a', 'b']) {
    const run = await startRun(filling.thread({ sessionId, threadId: 't' }), { input: [user('u')] })
    for (let token = 0; token < 300; token++) await run.publish(delta('a', 'text'))
    await run.finish()
    await filling.session(sessionId).update({ title: 'x' })
  }
  await filling.close()
  await server.call('CONFIG', 'SET', 'maxmemory', '1')
  expect((await failureOf(journal.session('c').update({ title: 'x' }))).code).toBe('STORE_UNAVAILABLE')
  const { deleted } = await sweepIdleSessions(journal, { idleMs: 0, clock: () => Date.now() + 1000 })
  expect([new Set(deleted), await journal.sessions().toArray()]).toEqual([new Set(['a', 'b']), []])
})

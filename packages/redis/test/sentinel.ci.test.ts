import { chmodSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { findProgram, startServer, waitFor } from '@journal/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { closedAfterTest, connect, DRIVERS, note, open, ownServer, texts } from './support.js'

async function startSentinel(primary) {
  const sentinel = await startServer({
    program: await findProgram('redis'),
    prepare({ dir, port }) {
      const file = join(dir, 'sentinel.conf')
      const lines = [`bind ${primary.host}`, `port ${port}`, `sentinel monitor main ${primary.host} ${primary.port} 1`]
      writeFileSync(file, [...lines, 'sentinel down-after-milliseconds main 1000'].join('\n'))
      // Sentinel rewrites the file, and may run as another user.
      chmodSync(file, 0o666)
      return [file, '--sentinel']
    },
    ready: ({ port }) => connect(`redis://${primary.host}:${port}`).ping(),
  })
  onTestFinished(() => sentinel.stop())
  return sentinel
}

test.each(DRIVERS)('a journal follows a Sentinel failover, with ioredis $version', async ({ Redis }) => {
  const primary = await ownServer(['--repl-diskless-sync-delay', '0'])
  const replica = await ownServer(['--replicaof', primary.host, String(primary.port)])
  await waitFor(async () => (await replica.call('INFO')).includes('master_link_status:up'))
  const { host, port } = await startSentinel(primary)
  const client = closedAfterTest(new Redis({ sentinels: [{ host, port }], name: 'main', lazyConnect: true }))
  const { thread } = open(client, {}, { timeoutMs: 90_000 })
  await thread.append([note('before')])
  await waitFor(async () => (await replica.call('DBSIZE')) === 3)
  const sentinel = connect(`redis://${host}:${port}`)
  await waitFor(async () => (await sentinel.call('SENTINEL', 'REPLICAS', 'main')).length === 1)
  await primary.kill()
  await thread.append([note('after')])
  expect(await texts(thread)).toEqual(['before', 'after'])
})

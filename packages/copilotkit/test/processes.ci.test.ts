import { fork } from 'node:child_process'
import { once } from 'node:events'
import { createStorage } from '@journal/stores'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { clientOf } from './client.js'

describe.each(['sqlite', 'postgres'])('runtimes in separate processes on %s', (kind) => {
  const children = []
  let storage, one, two, doomed
  async function start(leaseMs) {
    const argument = JSON.stringify({ location: storage.location, leaseMs })
    const child = fork(new URL('server.mjs', import.meta.url), [argument], { execArgv: [] })
    children.push(child)
    return { child, url: (await once(child, 'message'))[0] }
  }
  beforeAll(async () => {
    storage = await createStorage(kind)
    ;[one, two, doomed] = await Promise.all([start(60_000), start(60_000), start(3000)])
  })
  afterAll(async () => {
    for (const child of children) child.kill('SIGKILL')
    await storage.dispose()
  })
  const until = (check) => vi.waitFor(check, 60_000)

  test('after SIGKILL in mid-answer the text is kept, and the thread takes a new run', async () => {
    const asker = clientOf(doomed.url, 'killed')
    const asking = asker.send('count').catch(() => {})
    await until(() => expect(asker.texts()[1]).toContain('20 '))
    doomed.child.kill('SIGKILL')
    await asking

    const watcher = clientOf(one.url, 'killed')
    await watcher.connect()
    const [, kept] = watcher.texts()
    expect(kept.startsWith(asker.texts()[1])).toBe(true)
    expect(watcher.events.at(-1)).toMatchObject({ type: 'RUN_ERROR', message: expect.stringContaining('interrupted') })

    await watcher.send('Again')
    const later = clientOf(two.url, 'killed')
    await later.connect()
    expect(later.texts()).toEqual(['count', kept, 'Again', 'You said: Again'])
    expect(later.agent.messages).toEqual(watcher.agent.messages)
  })

  test('one of the runs that race for a thread starts, and the other process stops it', async () => {
    const servers = [one, two, one, two]
    const clients = servers.map(({ url }) => clientOf(url, 'race'))
    const sending = Promise.allSettled(clients.map((client) => client.send('count')))
    const isRefused = ({ events }) => events[0]?.code === 'THREAD_ALREADY_RUNNING'
    await until(() => expect(clients.filter(isRefused)).toHaveLength(3))
    const index = clients.findIndex((client) => !isRefused(client))
    await until(() => expect(clients[index].texts()[1]).toContain('2 '))
    const other = servers[(index + 1) % 2].url
    await fetch(`${other}/agent/default/stop/race`, { method: 'POST' })
    await sending

    const later = clientOf(other, 'race')
    await later.connect()
    expect(later.agent.messages).toEqual(clients[index].agent.messages)
    expect(later.events.at(-1).type).toBe('RUN_FINISHED')
  })
})

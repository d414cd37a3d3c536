import { Redis } from 'ioredis'
import { toEvent, toRow } from './rows.mjs'
import { Wakeups } from './wakeups.mjs'

const PAGE = 5000

const APPEND = `
  for i = 3, #ARGV, 2 do
    if redis.call('SISMEMBER', KEYS[2], ARGV[i]) == 1 then return redis.error_reply('duplicate event id') end
  end
  local sequence = redis.call('XLEN', KEYS[1])
  for i = 3, #ARGV, 2 do
    sequence = sequence + 1
    redis.call('SADD', KEYS[2], ARGV[i])
    redis.call('XADD', KEYS[1], sequence .. '-0', 'id', ARGV[i], 'at', ARGV[2], 'body', ARGV[i + 1])
  end
  if ARGV[1] ~= '' then redis.call('PUBLISH', ARGV[1], KEYS[1]) end
  return sequence`

/** One script an append, onto a stream and a set of ids. It publishes only in the workloads that have observers. */
export async function open({ url, prefix }, { observed }) {
  const client = new Redis(url, { scripts: { appendEvents: { lua: APPEND, numberOfKeys: 2 } } })
  await client.ping()
  const channel = observed ? prefix : ''
  const wakeups = new Wakeups()
  const subscriber = observed ? new Redis(url) : undefined
  await subscriber?.on('message', (_, key) => wakeups.wake(key)).subscribe(channel)

  function thread(name) {
    const key = `${prefix}:${name}`
    async function read(each, after = 0) {
      for (;;) {
        const entries = await client.xrange(key, after + 1, '+', 'COUNT', PAGE)
        each(entries.map(([, fields]) => toEvent(++after, fields[1], fields[5])))
        if (entries.length < PAGE) return after
      }
    }
    return {
      append(events) {
        const values = events.map(toRow).flatMap(({ id, body }) => [id, body])
        return client.appendEvents(key, `${key}:ids`, channel, Date.now(), values)
      },
      read,
      head: () => client.xlen(key),
      observe: (each, signal) => wakeups.follow(key, read, each, signal),
    }
  }

  return { thread, close: () => Promise.all([client.quit(), subscriber?.quit()]), pipelines: true }
}

import { claimIds, toEvent, toRow } from './rows.mjs'
import { Wakeups } from './wakeups.mjs'

const threads = new Map()
const wakeups = new Wakeups()

export function open() {
  return { thread, pipelines: true }
}

function thread(name) {
  if (!threads.has(name)) threads.set(name, { rows: [], ids: new Set() })
  const { rows, ids } = threads.get(name)

  async function read(each, after = 0) {
    while (after < rows.length) each(rows.slice(after, after + 1000).map(({ id, body }) => toEvent(++after, id, body)))
    return after
  }

  return {
    async append(events) {
      const added = events.map(toRow)
      claimIds(ids, added)
      rows.push(...added)
      wakeups.wake(name)
    },
    read,
    head: async () => rows.length,
    observe: (each, signal) => wakeups.follow(name, read, each, signal),
    forget: () => threads.delete(name),
  }
}

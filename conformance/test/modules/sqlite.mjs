// SQLite, with a bug that only another process can reveal if the environment names one.
import { setTimeout as sleep } from 'node:timers/promises'
import { countEvents, satisfies } from '@journal/core/store'
import { createStorage, openStore } from '@journal/stores'

let lastTurn = Promise.resolve()

/** A lock that holds within this process only. */
function inTurn(work) {
  const turn = lastTurn.then(work)
  lastTurn = turn.catch(() => {})
  return turn
}

const BUGS = {
  'locks only within its process': (store) => ({
    append: (request, timeoutMs) =>
      inTurn(async () => {
        const { state } = await store.head({ key: request.key, ids: [] }, timeoutMs)
        if (!satisfies(state, request.condition)) return undefined
        await sleep(20)
        return (await store.append(request, timeoutMs)) && state.sequence + countEvents(request.frames)
      }),
  }),

  'acknowledges before it has written': (store) => ({
    append: (request, timeoutMs) =>
      new Promise((resolve, reject) => {
        inTurn(async () => {
          const { state } = await store.head({ key: request.key, ids: [] }, timeoutMs)
          if (!satisfies(state, request.condition)) return resolve(undefined)
          resolve(state.sequence + countEvents(request.frames))
          await sleep(200)
          await store.append(request, timeoutMs)
        }).catch(reject)
      }),
  }),

  'writes the frames of an append one by one': (store) => ({
    append: ({ frames, ...request }, timeoutMs) =>
      inTurn(async () => {
        let sequence = await store.append({ ...request, frames: frames.slice(0, 1) }, timeoutMs)
        const rest = { ...request, header: undefined, condition: { generation: request.condition.generation } }
        for (const frame of sequence ? frames.slice(1) : []) {
          await sleep(50)
          sequence = await store.append({ ...rest, frames: [frame] }, timeoutMs)
        }
        return sequence
      }),
  }),
}

export async function open(location) {
  const store = await openStore(location)
  const bug = BUGS[process.env.BUG]
  if (!bug) return store
  // Within one process every call waits for the lock, which hides each of these bugs.
  const locked = ['head', 'read', 'swap', 'list', 'close'].map((name) => [
    name,
    (...args) => inTurn(() => store[name](...args)),
  ])
  return { ...store, ...Object.fromEntries(locked), ...bug(store) }
}

export default async function setup() {
  const { location, dispose } = await createStorage('sqlite')
  return { open: () => open(location), dispose, location }
}

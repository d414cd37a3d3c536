// What a token costs while it streams, and how many chats one process holds.
import { type Backend, DURABLE_STORES, type StoreName } from '../../harness/backend.js'
import type { Bench, Scope } from '../../harness/bench.js'
import { type Cell, labelOf, OURS } from '../../harness/cell.js'
import { installPeers } from '../../harness/peers.js'
import type { Side } from '../../harness/side.js'
import { repeatFor } from '../../harness/timing.js'
import type { open } from './crowd-side.js'

const SIDE = new URL('crowd-side.js', import.meta.url)
const PEERS = { 'Durable Streams': 'file', 'assistant-stream': 'redis' } as const
const TOKENS = 300
const MAX_P99_MS = 100
// At a token's own pace, commits follow each other without a gap, and cross any read.
const DISTANT_MS = 20
const WARM_UP_MS = 8000
/** The search for capacity halves this range on a logarithmic scale, which ends within 14%. */
const SEARCH = { least: 25, most: 1600, steps: 5 }

const storesIn = (bench: Bench, workload: string) => DURABLE_STORES.filter((store) => bench.wants({ store, workload }))

/** Many short answers, since the code that starts and ends one runs least often and is the last to be optimised. */
function warmUp(bench: Bench, side: Side<typeof open>): Promise<unknown> {
  return repeatFor(bench.size(WARM_UP_MS), () => side.call('stream', bench.size(200), bench.size(40)))
}

export async function measureTokens(bench: Bench, outer: Scope): Promise<void> {
  const workload = 'chat-token'
  const [chats, tokens] = [bench.size(100), bench.size(TOKENS)]
  const stores = storesIn(bench, workload)
  if (stores.length === 0) return
  const bare = await outer.side<typeof open>(SIDE, { name: 'unstored' })
  await warmUp(bench, bare)
  const bareUs: number[] = []

  for (const store of stores) {
    function record(measure: string, unit: string, target: number, samples: Cell['samples']): void {
      bench.record({
        store,
        workload,
        measure,
        unit,
        isCost: true,
        target: store === 'postgres' ? target : undefined,
        samples,
      })
    }
    await bench.attempt(labelOf({ store, workload }), async (scope) => {
      const backend = await scope.backend(store)
      const ours = await scope.side<typeof open>(SIDE, { name: OURS, place: await backend.createPlace() })
      // This runs during the warm-up.
      const counting = store === 'postgres' || store === 'redis' ? countCalls(bench, backend, store) : undefined
      await warmUp(bench, ours)
      const rounds = []
      // A round is 30,000 tokens, so one is enough where there is no target. The stores share the unstored rounds.
      for (let round = 0; round < (store === 'postgres' ? bench.options.rounds : 1); round++) {
        rounds.push(await ours.call('stream', chats, tokens))
        bareUs[round] ??= (await bare.call('stream', chats, tokens)).cpuUs
      }
      record('CPU', 'µs', 2, { [OURS]: rounds.map(({ cpuUs }) => cpuUs), unstored: bareUs.slice(0, rounds.length) })
      record('delay', 'ms', 50, { [OURS]: rounds.map(({ p99Ms }) => p99Ms) })
      const counts = await counting
      if (!counts) return
      record('round trips', 'a token', 1.3, { [OURS]: [counts.roundTrips / tokens] })
      record(`round trips of ${DISTANT_MS} ms`, 'a token', 1.3, { [OURS]: [counts.distantTrips / tokens] })
      record('authorize calls', 'a token', 0.1, { [OURS]: [counts.authorizeCalls / tokens] })
    })
  }
}

/** All that one answer sends to the server, its start, its snapshot and its packing included. */
function countCalls(bench: Bench, backend: Backend, store: StoreName) {
  return bench.attempt(`${store}, calls a token`, async (scope) => {
    const { proxy, place } = await backend.throughProxy(await backend.createPlace())
    const lone = await scope.side<typeof open>(SIDE, { name: OURS, place })
    await lone.call('stream', 1, 5)
    async function count() {
      proxy.resetCounts()
      const { authorizeCalls } = await lone.call('stream', 1, bench.size(TOKENS))
      return { authorizeCalls, roundTrips: proxy.counts.roundTrips }
    }
    const near = await count()
    proxy.addLatency(DISTANT_MS)
    return { ...near, distantTrips: (await count()).roundTrips }
  })
}

/** The most chats that were seen to keep the delay in bounds, with answers of four seconds. */
function capacityOf(bench: Bench, name: string, store?: StoreName): Promise<number | undefined> {
  return bench.attempt(`${name}, ${labelOf({ store, workload: 'chat-capacity' })}`, async (scope) => {
    const place = store && (await (await scope.backend(store)).createPlace())
    const side = await scope.side<typeof open>(SIDE, { name, place })
    await warmUp(bench, side)
    let [held, low, high] = [0, SEARCH.least, SEARCH.most]
    for (let step = 0; step < bench.size(SEARCH.steps); step++) {
      const middle = Math.sqrt(low * high)
      const chats = bench.size(Math.round(middle))
      if ((await side.call('stream', chats, bench.size(200), MAX_P99_MS)).isHeld) [held, low] = [chats, middle]
      else high = middle
    }
    return held
  })
}

export async function measureCapacity(bench: Bench): Promise<void> {
  const workload = 'chat-capacity'
  const stores = storesIn(bench, workload)
  if (stores.length === 0) return
  installPeers()
  let peers: Cell['samples'] | undefined = {}
  for (const [name, store] of Object.entries(PEERS)) {
    const chats = await capacityOf(bench, name, store)
    // A ratio to the weaker peer alone would flatter us.
    peers = peers && chats !== undefined ? { ...(peers as Cell['samples']), [name]: [chats] } : undefined
  }
  // It is the ceiling, and no rival.
  const unstored = await capacityOf(bench, 'unstored')
  const note = unstored === undefined ? undefined : `A route that stores nothing holds ${unstored} chats.`
  for (const store of stores) {
    const chats = await capacityOf(bench, OURS, store)
    if (chats === undefined) continue
    const target = peers && store !== 's3' ? 2 : undefined
    bench.record({ store, workload, unit: 'chats', target, note, samples: { [OURS]: [chats], ...peers } })
  }
}

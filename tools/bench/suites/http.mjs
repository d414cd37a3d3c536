// The HTTP handler on the file store, beside the Durable Streams server on its own. The parts are in ../http/.
import { cellTable, figure, whole } from '../harness/format.mjs'
import { typical } from '../harness/ratios.mjs'
import { installPeers } from '../peers/install.mjs'
import { withBackend } from '../stores/backends.mjs'

const CONTENDER = new URL('../http/clients.mjs', import.meta.url)
const MAX_IDLE_MB = 256
const UNITS = {
  'http-catch-up': 'events/s',
  'http-catch-up-singly': 'events/s',
  'http-live': 'deliveries/s',
  'http-lockstep': 'deliveries/s',
}

export const title = 'HTTP'
export const filters = { workload: [...Object.keys(UNITS), 'http-idle'] }

export async function run(bench) {
  const { peers, scale } = bench.options
  if (peers) installPeers()
  await withBackend('file', async (backend) => {
    const configOf = async (name) => ({ name, scale, place: await backend.createPlace() })
    for (const [workload, unit] of Object.entries(UNITS)) {
      if (!bench.wants('workload', workload)) continue
      const configs = await Promise.all((peers ? ['journal', 'durable-streams'] : ['journal']).map(configOf))
      await bench.withContenders(CONTENDER, configs, (all) => bench.compare({ workload, unit, target: 2 }, all))
    }
    if (!bench.wants('workload', 'http-idle') || bench.options.profile) return
    const configs = [await configOf('journal')]
    const { count, rssMb } = await bench.withContenders(CONTENDER, configs, ([ours]) => ours.call('run', 'idle'))
    const text = `${figure(count)} connections: at most ${whole(rssMb)} MB resident, of ${MAX_IDLE_MB}`
    bench.record({ workload: 'http-idle', text, met: rssMb < MAX_IDLE_MB })
  })
}

const METHOD = `Each server runs on its file store in a process of its own, ours through \`@hono/node-server\`, with its clients in another.

| Workload | Work |
| --- | --- |
| http-catch-up | Each side's own client reads 100,000 events, written in batches of 100, into objects. Ours is an event stream, and theirs is one JSON response |
| http-catch-up-singly | The same for 5,000 events written one at a time |
| http-live | 1,000 event streams follow one thread, while a writer in the server awaits each append of one event, ten in a row |
| http-lockstep | The same, but each append waits until every client has the one before, so each delivery is one write to a socket |
| http-idle | The server's peak memory while 5,000 streams, each of its own thread, wait for 18 s |`

export function sections(cells) {
  const costs = cells
    .filter(({ samples }) => samples)
    .map((cell) => {
      const each = Object.keys(cell.samples).map((name) => `${name} ${figure(typical(cell, name, 'serverCpuUs'))}`)
      return `${cell.workload}: ${each.join(', ')}`
    })
  const cpu = `The server's CPU time for an event or delivery, in microseconds. ${costs.join('; ')}.`
  return { http: [cellTable(cells), cpu, METHOD].join('\n\n') }
}

// Who meets whom, and the targets.
import type { StoreName } from '../../harness/backend.js'
import type { Config } from './subject.js'

const WRITES = ['stream', 'batch', 'threads', 'single']
const STORAGE = [...WRITES, 'replay', 'replay-singly', 'resume', 'cold-head']
const OBSERVING = ['latency', 'latency-remote', 'fan-out']

/** Those that make the most calls go first, which leaves the code hot for those that make few. */
export const WORKLOADS = [...STORAGE, ...OBSERVING]
export const TIMES = ['resume', 'cold-head', 'latency', 'latency-remote']

/** The workloads whose outcome each variant changes. */
export const VARIANTS: Record<string, string[]> = {
  plain: WORKLOADS,
  ids: ['stream', 'batch'],
  irregular: ['stream', 'replay'],
  distant: ['batch', 'threads'],
}

export interface Entrant extends Pick<Config, 'name' | 'driver'> {
  workloads: string[]
}

const allBut = (...names: string[]) => WORKLOADS.filter((name) => !names.includes(name))
const rival = (name: string, file: string, driver: string, workloads: string[]): Entrant => ({
  name,
  driver: [`rivals/${file}`, driver],
  workloads,
})

export const RIVALS: Record<StoreName, Entrant[]> = {
  memory: [rival('assistant-stream', 'assistant-stream', 'driver', allBut('cold-head'))],
  file: [
    rival('Durable Streams', 'durable-streams', 'inProcess', allBut('latency-remote')),
    rival('Durable Streams HTTP', 'durable-streams', 'overHttp', ['stream']),
  ],
  sqlite: [
    rival('LangGraph', 'langchain', 'checkpoints', STORAGE),
    rival('Emmett', 'emmett', 'sqlite', STORAGE),
    rival('baseline', 'sql-baselines', 'sqlite', OBSERVING),
  ],
  postgres: [
    rival('Castore', 'castore', 'driver', STORAGE),
    rival('Message DB', 'message-db', 'driver', STORAGE),
    rival('Emmett', 'emmett', 'postgres', ['batch']),
    rival('baseline', 'sql-baselines', 'postgres', OBSERVING),
  ],
  redis: [
    rival('LangChain', 'langchain', 'chatHistory', STORAGE),
    rival('assistant-stream', 'assistant-stream', 'driver', allBut('cold-head')),
  ],
  s3: [rival('baseline', 's3-baseline', 'driver', STORAGE)],
}

/** The least ratio to the best rival. One under 2 is where the rival stands near one round trip, one sync or bare JSON. */
export const TARGETS: Record<StoreName, Record<string, number>> = {
  memory: { single: 0.8, threads: 0.8, stream: 1.2, batch: 0.8, replay: 1, 'replay-singly': 2, 'fan-out': 10 },
  file: { single: 2, threads: 1.5, stream: 5, batch: 2, replay: 2, 'replay-singly': 4, 'fan-out': 10 },
  sqlite: { single: 4, threads: 6, stream: 150, batch: 6, replay: 12, 'replay-singly': 10, 'fan-out': 5 },
  postgres: { single: 1, threads: 5, stream: 60, batch: 5, replay: 5, 'replay-singly': 4, 'fan-out': 10 },
  redis: { single: 0.95, threads: 1.2, stream: 3, batch: 1.2, replay: 2, 'replay-singly': 2, 'fan-out': 5 },
  s3: { single: 0.9, threads: 0.9, stream: 70, batch: 0.8, 'replay-singly': 100 },
}

/** What the distant variant adds to each round trip. */
export const DISTANCE_MS: Partial<Record<StoreName, number>> = { postgres: 2, redis: 2, s3: 30 }

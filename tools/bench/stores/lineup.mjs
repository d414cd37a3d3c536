const OBSERVING = ['latency', 'latency-remote', 'fan-out']

const baseline = (store, lacks = []) => ({ name: 'baseline', module: `baselines/${store}.mjs`, lacks })
const peer = (name, file, lacks, only) => ({ name, module: `peers/${file}.mjs`, lacks, only })

const targets = (single, threads, stream, batch, replay, fanOut) => ({
  single,
  threads,
  stream,
  batch,
  replay,
  'replay-singly': replay,
  'fan-out': fanOut,
})

/**
 * For each store: its rivals, with the workloads that they cannot do; the least ratio that we aim at in each workload;
 * and the most that an observer in another process may wait beyond the append.
 */
export const LINEUP = {
  memory: {
    rivals: [baseline('memory'), peer('assistant-stream', 'assistant-stream', ['cold-head'])],
    lacks: ['latency-remote'],
    targets: targets(1, 1, 1, 0.7, 0.9, 10),
  },
  file: {
    rivals: [
      baseline('file'),
      peer('Durable Streams', 'durable-streams', ['latency-remote']),
      peer('Durable Streams HTTP', 'durable-streams-http', [], ['stream']),
    ],
    targets: targets(2, 2, 3, 2, 3, 10),
    maxOverheadMs: 2,
  },
  sqlite: {
    rivals: [baseline('sqlite'), peer('LangGraph', 'langgraph', OBSERVING), peer('Emmett', 'emmett-sqlite', OBSERVING)],
    targets: targets(3, 6, 50, 3, 4, 5),
    maxOverheadMs: 10,
  },
  postgres: {
    rivals: [
      baseline('postgres'),
      peer('Castore', 'castore', OBSERVING),
      peer('Message DB', 'message-db', OBSERVING),
      peer('Emmett', 'emmett-postgres', OBSERVING),
    ],
    targets: targets(1, 5, 25, 4, 2, 10),
    maxOverheadMs: 2,
    roundTripMs: 2,
  },
  redis: {
    rivals: [
      baseline('redis'),
      peer('LangChain', 'langchain', OBSERVING),
      peer('assistant-stream', 'assistant-stream', ['cold-head']),
    ],
    targets: targets(0.9, 1.2, 2, 1.2, 1, 5),
    maxOverheadMs: 2,
    roundTripMs: 2,
  },
  s3: {
    rivals: [baseline('s3', OBSERVING)],
    targets: { ...targets(0.9, 0.9, 50, 0.7), 'replay-singly': 50 },
    maxOverheadMs: 1000,
    roundTripMs: 30,
    // Where the number of appends is not what is measured, S3 makes fewer: each is a request of milliseconds.
    bulkSize: 1000,
    threadScale: 0.02,
  },
}

export const canDo = ({ lacks = [], only }, workload) => only?.includes(workload) ?? !lacks.includes(workload)

const WRITES = ['single', 'threads', 'stream', 'batch']

/** The unit of each workload. */
export const WORKLOADS = {
  ...Object.fromEntries([...WRITES, 'replay', 'replay-singly'].map((name) => [name, 'events/s'])),
  ...Object.fromEntries(['resume', 'cold-head', 'latency', 'latency-remote'].map((name) => [name, 'ms'])),
  'fan-out': 'deliveries/s',
}

/** The workloads that each variant bears on. --workload or --exhaustive runs the others. */
export const VARIANTS = {
  plain: Object.keys(WORKLOADS),
  real: [...WRITES, 'replay'],
  ids: WRITES,
  zod: [...WRITES, 'replay'],
  million: [...WRITES, 'replay'],
  distant: [...WRITES, 'replay', 'latency-remote'],
}

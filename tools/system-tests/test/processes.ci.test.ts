import { DURABLE_KINDS, SERVER_KINDS } from '@journal/stores'
import { test, vi } from 'vitest'
import { hammerOneThread, killWriters, restartServerUnderLoad } from './scenarios.ts'

vi.setConfig({ testTimeout: 600_000 })

const OTHER_SERVERS = ['pgbouncer', 'valkey', 'redis-cluster']

test.for([...DURABLE_KINDS, ...OTHER_SERVERS])(
  '%s: eight processes on one thread leave no gap in 800 appends, and none fails',
  (kind) => hammerOneThread(kind, 100),
)

test.for(['file', 'sqlite'])('%s: 100 SIGKILLs lose nothing acknowledged and split no batch', (kind) =>
  killWriters(kind, 100),
)

test.for([...SERVER_KINDS, ...OTHER_SERVERS])('%s: writers and observers ride out three kills of the server', (kind) =>
  restartServerUnderLoad(kind, 3),
)

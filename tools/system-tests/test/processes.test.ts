import { DURABLE_KINDS, SERVER_KINDS } from '@journal/stores'
import { test } from 'vitest'
import { hammerOneThread, killWriters, restartServerUnderLoad } from './scenarios.ts'

test.for(DURABLE_KINDS)('%s: eight processes on one thread leave no gap, and no append fails', (kind) =>
  hammerOneThread(kind, 15),
)

test.for(['file', 'sqlite'])('%s: 10 SIGKILLs lose nothing acknowledged and split no batch', (kind) =>
  killWriters(kind, 10),
)

test.for(SERVER_KINDS)('%s: writers and observers ride out a server that is killed and restarted', (kind) =>
  restartServerUnderLoad(kind, 1),
)

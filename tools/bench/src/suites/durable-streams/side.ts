import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { serve } from '@hono/node-server'
import { createStreamsHandler } from '@journal/durable-streams'
import { openJournal } from '@journal/stores'
import type { Place } from '../../harness/backend.js'
import { OURS } from '../../harness/cell.js'
import { importPeer } from '../../harness/peers.js'

interface Reference {
  DurableStreamTestServer: new (options: object) => { start(): Promise<string> }
}

async function startOurs(place: Place): Promise<string> {
  const fetch = createStreamsHandler(await openJournal(place), { authorize: () => true })
  const server = serve({ fetch, hostname: '127.0.0.1', port: 0 })
  await once(server, 'listening')
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`
}

async function startReference({ path }: Place): Promise<string> {
  const { DurableStreamTestServer } = await importPeer<Reference>('@durable-streams/server')
  return new DurableStreamTestServer({ dataDir: path, host: '127.0.0.1', port: 0, compression: false }).start()
}

export async function open({ name, place }: { name: string; place: Place }) {
  const origin = await (name === OURS ? startOurs(place) : startReference(place))
  return { origin: () => origin }
}

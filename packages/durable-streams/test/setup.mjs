import { once } from 'node:events'
import { serve } from '@hono/node-server'
import { createStreamsHandler } from '../dist/index.js'

/** The handler on a port of its own. */
export async function startServer(journal, options) {
  const fetch = createStreamsHandler(journal, { authorize: () => true, longPollMs: 500, ...options })
  const server = serve({ fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false })
  await once(server, 'listening')
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => void server.close().closeAllConnections() }
}

import { once } from 'node:events'
import { serve } from '@hono/node-server'
import { createStreamsHandler } from '@journal/durable-streams'

/** The handler on a port of its own. */
export async function startServer(journal, options) {
  const fetch = createStreamsHandler(journal, { authorize: () => true, longPollMs: 500, ...options })
  const server = serve({ fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false })
  // On a busy machine, Node's five seconds can end an idle socket just as a client takes it up.
  server.keepAliveTimeout = 600_000
  await once(server, 'listening')
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => void server.close().closeAllConnections() }
}

// One server process: node server.mjs <port> <store location as JSON>
import { serve } from '@hono/node-server'
import { superviseRuns } from '@journal/agent'
import { openJournal } from '@journal/stores'
import { createHandler } from '../../dist/index.js'

const [port, location] = process.argv.slice(2)
const handler = createHandler(await openJournal(JSON.parse(location)), {
  basePath: '/api',
  authorize: ({ request }) => request.headers.get('cookie') === 'user=ada',
  whileStreaming: superviseRuns,
})
serve({ fetch: handler, hostname: '127.0.0.1', port: Number(port) })

import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { pipeline } from 'node:stream'

/** Hands connections to the ports in turn, dead or alive. `carried` counts each port's event streams. */
export async function startBalancer(ports) {
  const carried = new Map(ports.map((port) => [port, 0]))
  let turn = 0
  const server = createServer((client) => {
    const port = ports[turn++ % ports.length]
    const upstream = connect(port, '127.0.0.1')
    pipeline(client, upstream, client, () => {})
    upstream.on('data', (bytes) => carried.set(port, carried.get(port) + Number(bytes.includes('text/event-stream'))))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { url: `http://127.0.0.1:${server.address().port}`, carried, stop: () => void server.close() }
}

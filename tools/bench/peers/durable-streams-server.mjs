import { stream } from '@durable-streams/client'
import { DurableStreamTestServer } from '@durable-streams/server'

/** For the HTTP suite. Like ours, it is written to from within its process, and does not compress. */
export async function serve({ path }) {
  const server = new DurableStreamTestServer({ dataDir: path, host: '127.0.0.1', port: 0, compression: false })
  const contentType = 'application/json'
  return {
    url: await server.start(),
    create: (thread) => server.store.create(`/${thread}`, { contentType }).then(() => {}),
    append: (thread, events) => server.store.append(`/${thread}`, Buffer.from(JSON.stringify(events)), { contentType }),
  }
}

export async function catchUp(url, thread, each) {
  each(await (await stream({ url: `${url}/${thread}`, live: false })).json())
}

export const streamUrl = (url, thread) => `${url}/${thread}?offset=-1&live=sse`

import { createRequire } from 'node:module'
import { AIMessage } from '@langchain/core/messages'
import { RedisChatMessageHistory } from '@langchain/redis'

// The version of the client that it depends on.
const { createClient } = createRequire(import.meta.resolve('@langchain/redis'))('redis')

/** One LPUSH a message. The pushes of a batch are pipelined, and are not atomic. */
export async function open({ url, prefix }) {
  const client = await createClient({ url }).connect()

  function thread(name) {
    const history = new RedisChatMessageHistory({ sessionId: `${prefix}:${name}`, client })
    const add = (event) => history.addMessage(new AIMessage({ content: '', additional_kwargs: event }))
    return {
      append: (events) => Promise.all(events.map(add)),
      read: async (each, after) =>
        each((await history.getMessages()).slice(after).map((message) => message.additional_kwargs)),
      head: async () => (await history.getMessages()).length,
    }
  }

  return { thread, close: () => client.quit(), pipelines: true }
}

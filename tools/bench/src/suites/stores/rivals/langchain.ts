import { createRequire } from 'node:module'
import { importPeer, requirePeer } from '../../../harness/peers.js'
import type { Driver, Event, Log } from '../log.js'
import { openSqlite } from './sql-baselines.js'

type Message = { additional_kwargs: Event }
interface LangChain {
  AIMessage: new (fields: object) => Message
  RedisChatMessageHistory: new (
    options: object,
  ) => {
    addMessage(message: Message): Promise<void>
    getMessages(): Promise<Message[]>
  }
  emptyCheckpoint: () => object
  SqliteSaver: new (
    database: object,
  ) => {
    put(config: object, checkpoint: object, metadata: object): Promise<unknown>
    getTuple(config: object): Promise<{ checkpoint: { channel_values: { events: Event[] } } }>
  }
}

/** Neither has a cursor, so each read loads the whole history. */
const loadedWhole = (append: Log['append'], load: () => Promise<Event[]>): Log<number> => ({
  append,
  read: async (each, after) => each((await load()).slice(after)),
  head: async () => (await load()).length,
})

/** One LPUSH a message. The pushes of a batch are pipelined, and are not atomic. */
export const chatHistory: Driver = {
  async open({ url, prefix }) {
    const { AIMessage } = await importPeer<LangChain>('@langchain/core/messages')
    const { RedisChatMessageHistory } = await importPeer<LangChain>('@langchain/redis')
    // The version of the client that it depends on.
    const { createClient } = createRequire(requirePeer.resolve('@langchain/redis'))('redis')
    const client = await createClient({ url }).connect()
    function thread(name: string): Log {
      const history = new RedisChatMessageHistory({ sessionId: `${prefix}:${name}`, client })
      const add = (event: Event) => history.addMessage(new AIMessage({ content: '', additional_kwargs: event }))
      const load = async () => (await history.getMessages()).map((message) => message.additional_kwargs)
      return loadedWhole((events) => Promise.all(events.map(add)), load)
    }
    return { thread, close: () => client.quit(), pipelines: true }
  },
}

/** LangGraph's checkpoint holds the whole history. Each replaces the last, so that the file stays small. */
export const checkpoints: Driver = {
  async open(place) {
    const { emptyCheckpoint } = await importPeer<LangChain>('@langchain/langgraph-checkpoint')
    const { SqliteSaver } = await importPeer<LangChain>('@langchain/langgraph-checkpoint-sqlite')
    const database = openSqlite(place)
    const saver = new SqliteSaver(database)
    function thread(name: string): Log {
      const config = { configurable: { thread_id: name } }
      const checkpoint = { ...emptyCheckpoint(), channel_values: { events: [] as Event[] } }
      function append(events: Event[]): Promise<unknown> {
        checkpoint.channel_values.events.push(...events)
        return saver.put(config, checkpoint, { source: 'update', step: 0, parents: {} })
      }
      return loadedWhole(append, async () => (await saver.getTuple(config)).checkpoint.channel_values.events)
    }
    return { thread, close: () => database.close(), slowsWithLength: true }
  },
}

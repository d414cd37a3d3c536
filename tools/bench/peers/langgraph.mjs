import { emptyCheckpoint } from '@langchain/langgraph-checkpoint'
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite'
import { connect } from '../baselines/sqlite.mjs'

/** A checkpoint holds the whole history. Each replaces the last, so that the file stays small. */
export function open(place) {
  const database = connect(place)
  const saver = new SqliteSaver(database)

  function thread(name) {
    const config = { configurable: { thread_id: name } }
    const checkpoint = { ...emptyCheckpoint(), channel_values: { events: [] } }
    const load = async () => (await saver.getTuple(config)).checkpoint.channel_values.events
    return {
      append(events) {
        checkpoint.channel_values.events.push(...events)
        return saver.put(config, checkpoint, { source: 'update', step: 0, parents: {} })
      },
      read: async (each, after) => each((await load()).slice(after)),
      head: async () => (await load()).length,
    }
  }

  return { thread, close: () => database.close(), slowsWithLength: true }
}

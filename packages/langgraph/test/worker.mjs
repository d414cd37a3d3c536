// Takes turns in the thread `t`, and tells its parent of each that was acknowledged.
import { JournalSaver, ThreadMovedOnError } from '@journal/langgraph'
import { openJournal } from '@journal/stores'
import { AIMessage } from '@langchain/core/messages'
import { MessagesAnnotation, StateGraph } from '@langchain/langgraph'

const { location, name, turns, hangs, prunes } = JSON.parse(process.argv[2])
const journal = await openJournal(location)
const saver = new JournalSaver(journal)
const graph = new StateGraph(MessagesAnnotation)
  .addNode('node', async ({ messages }) => {
    if (hangs) await new Promise(() => process.on('message', () => {}).send('hanging'))
    return { messages: [new AIMessage(`re: ${messages.at(-1).text}`)] }
  })
  .addEdge('__start__', 'node')
  .compile({ checkpointer: saver })

await journal.ready()
await new Promise((resolve) => process.once('message', resolve).send('ready'))
for (let n = 0, done = 0; done < turns; n++) {
  const content = `${name}${n} `.repeat(60)
  try {
    await graph.invoke({ messages: [content] }, { configurable: { thread_id: 't' }, durability: 'sync' })
    process.send(content)
    done++
  } catch (error) {
    if (!(error instanceof ThreadMovedOnError)) throw error
    await new Promise((resolve) => setTimeout(resolve, 100 * Math.random()))
  }
  if (prunes) await saver.prune(['t'], { keep: 2 })
}
await journal.close()
process.disconnect()

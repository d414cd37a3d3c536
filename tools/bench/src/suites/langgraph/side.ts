import { setTimeout as sleep } from 'node:timers/promises'
import { JournalSaver } from '@journal/langgraph'
import { openJournal } from '@journal/stores'
import {
  type BaseCheckpointSaver,
  MessagesAnnotation,
  MessagesDeltaValue,
  START,
  StateGraph,
  StateSchema,
} from '@langchain/langgraph'
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres'
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite'
import { type Place, queryOnce } from '../../harness/backend.js'
import { OURS } from '../../harness/cell.js'
import { prose } from '../../harness/prose.js'
import { durationOf, median } from '../../harness/timing.js'

// A real chat has pauses, in which a journal packs and Postgres vacuums. They are simulated, but only this often.
const TURNS_A_PAUSE = 10
const PAUSE_MS = 1300

/** Each saver that it gives is connected, and has nothing cached. The official ones cache nothing. */
async function connect(name: string, place: Place): Promise<[() => BaseCheckpointSaver, close: () => Promise<void>]> {
  if (name === OURS) {
    const journal = await openJournal(place)
    return [() => new JournalSaver(journal), () => journal.close()]
  }
  if (place.kind === 'sqlite') {
    const saver = SqliteSaver.fromConnString(place.path)
    return [() => saver, async () => void saver.db.close()]
  }
  const saver = PostgresSaver.fromConnString(place.url)
  await saver.setup()
  return [() => saver, () => saver.end()]
}

export async function open({ name, variant, place }: { name: string; variant: string; place: Place }) {
  process.env.LANGSMITH_TRACING = process.env.LANGSMITH_TRACING_V2 = 'false'
  process.env.LANGCHAIN_TRACING = process.env.LANGCHAIN_TRACING_V2 = 'false'
  const [newSaver, close] = await connect(name, place)
  const tokens = prose()
  const saying = (role: string, count: number) => ({ messages: [{ role, content: tokens(count).join('') }] })
  const state: any = variant === 'delta' ? new StateSchema({ messages: MessagesDeltaValue }) : MessagesAnnotation
  const graph = new StateGraph<typeof MessagesAnnotation>(state)
    .addNode('answer', () => saying('assistant', 250))
    .addEdge(START, 'answer')
  let compiled = graph.compile({ checkpointer: newSaver() })
  let turns = 0

  async function turn(): Promise<void> {
    const { messages } = await compiled.invoke(saying('user', 50), { configurable: { thread_id: 'chat' } })
    if (messages.length !== 2 * ++turns) throw new Error(`${messages.length} messages after ${turns} turns.`)
  }

  return {
    async grow(to: number): Promise<void> {
      while (turns < to) {
        await turn()
        if (turns % TURNS_A_PAUSE > 0) continue
        if (name === OURS) await sleep(PAUSE_MS)
        if (place.kind === 'postgres') await queryOnce(place.url, 'VACUUM')
      }
    },

    /** The median milliseconds of so many turns. */
    async sample(count: number, isCached: boolean): Promise<number> {
      const durations: number[] = []
      while (durations.length < count) {
        if (!isCached) compiled = graph.compile({ checkpointer: newSaver() })
        durations.push(await durationOf(turn))
      }
      return median(durations)
    },

    close,
  }
}

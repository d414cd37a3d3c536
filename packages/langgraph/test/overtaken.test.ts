import { JournalSaver } from '@journal/langgraph'
import { Journal, memoryStore } from '@journal/memory'
import { RunControl } from '@langchain/langgraph'
import { describe, expect, it, vi } from 'vitest'
import { chat, echo, eventsOf, on, oneNode, STATES, say, textsAt, textsOf } from './graphs.js'

describe.each(['plain', 'delta'])('with %s state', (name) => {
  const state = STATES[name]

  describe.each(['async', 'sync', 'exit'])('and %s durability', (durability) => {
    /** `meanwhile` runs during the second turn, whose node then answers through a subgraph. */
    async function overtake(meanwhile) {
      const journal = new Journal(memoryStore())
      const other = chat(new JournalSaver(journal), state)
      await say(other, 'a', on('t'))
      const inner = oneNode(state, echo).compile()
      let resume
      const slow = chat(new JournalSaver(journal), state, async (values, config) => {
        await new Promise((resolve) => (resume = resolve))
        return { messages: (await inner.invoke(values, config)).messages.slice(-1) }
      })
      const run = say(slow, 'slow', { ...on('t'), durability })
      await vi.waitFor(async () => {
        expect(resume).toBeDefined()
        if (durability !== 'exit') expect((await other.getState(on('t'))).next).toEqual(['node'])
      }, 30_000)
      const result = await meanwhile(other)
      resume()
      await expect(run).rejects.toMatchObject({ code: 'THREAD_MOVED_ON' })
      return { journal, other, result }
    }

    it('an overtaken run leaves the state as the other run gave it', async () => {
      const { other, result } = await overtake((other) => say(other, 'b', on('t')))
      expect(await textsAt(other, on('t'))).toEqual(textsOf(result))
    })

    it('a run puts nothing back into a thread that was deleted under it', async () => {
      const { journal } = await overtake((other) => other.checkpointer.deleteThread('t'))
      expect(await eventsOf(journal, 't')).toEqual([])
    })

    it('runs that share a control can use the id of a deleted thread', async () => {
      const saver = new JournalSaver(new Journal(memoryStore()))
      const config = { ...on('t'), durability, control: new RunControl() }
      await say(chat(saver, state), 'a', config)
      await saver.deleteThread('t')
      await say(chat(saver, state), 'b', config)
      expect(await textsAt(chat(saver, state), on('t'))).toEqual(['b', 're: b'])
    })
  })
})

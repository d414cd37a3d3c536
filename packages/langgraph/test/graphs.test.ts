import { JournalSaver } from '@journal/langgraph'
import { latestMessages } from '@journal/langgraph/stored'
import { Journal, memoryStore } from '@journal/memory'
import { createStorage, KINDS, openJournal } from '@journal/stores'
import { AIMessage, RemoveMessage, ToolMessage } from '@langchain/core/messages'
import { Annotation, Command, entrypoint, interrupt, MemorySaver, Send, StateGraph, task } from '@langchain/langgraph'
import { describe, expect, it } from 'vitest'
import {
  all,
  approval,
  chat,
  echo,
  eventsOf,
  noise,
  on,
  oneNode,
  STATES,
  say,
  textsAt,
  textsOf,
  threadOf,
} from './graphs.js'

const long = (name) => `${name} ${noise(name, 300)}`

async function historyOf(graph, config) {
  return (await all(graph.getStateHistory(config))).map(({ values, next, metadata, tasks }) => ({
    texts: textsOf(values),
    next,
    source: metadata.source,
    step: metadata.step,
    interrupts: tasks.flatMap(({ interrupts }) => interrupts.map(({ value }) => value)),
  }))
}

/** Each takes a function that gives a saver, as after a restart, and gives what a user would see. */
const STORIES = {
  async 'a chat'(saver, state, durability) {
    for (const name of 'abcde') await say(chat(saver(), state), long(name), { ...on('t'), durability })
    return historyOf(chat(saver(), state), on('t'))
  },
  async 'an interrupt in a subgraph'(saver, state, durability) {
    const config = { ...on('t'), durability }
    const seen = []
    for (const name of 'ab') {
      await say(approval(saver(), state), long(name), config)
      const { tasks } = await approval(saver(), state).getState(config, { subgraphs: true })
      seen.push(textsOf(tasks[0].state.values), tasks[0].interrupts[0].value)
      seen.push(textsOf(await approval(saver(), state).invoke(new Command({ resume: name }), config)))
    }
    return [seen, await historyOf(approval(saver(), state), on('t'))]
  },
  async 'a replay, forks and an edit'(saver, state, durability) {
    const graph = () => chat(saver(), state)
    for (const name of 'abc') await say(graph(), long(name), { ...on('t'), durability })
    const past = await all(graph().getStateHistory(on('t')))
    const early = past.find(({ values }) => values.messages?.length === 2).config
    await say(graph(), long('left'), { ...early, durability })
    await say(graph(), long('right'), { ...early, durability })
    await graph().invoke(null, { ...past[1].config, durability })
    await graph().updateState(early, { messages: [new AIMessage(long('edit'))] }, 'node')
    await graph().updateState(past[0].config, undefined, '__copy__')
    await say(graph(), long('last'), { ...on('t'), durability })
    return historyOf(graph(), on('t'))
  },
  async 'a subgraph with a memory'(saver, state, durability) {
    const inner = oneNode(state, echo).compile({ checkpointer: true })
    const node = async ({ messages }) => {
      const answer = await say(inner, messages.at(-1).content)
      return { messages: [new AIMessage(`inner has ${answer.messages.length}`)] }
    }
    for (const name of 'abc') await say(chat(saver(), state, node), long(name), { ...on('t'), durability })
    return historyOf(chat(saver(), state, node), on('t'))
  },
}

describe.each(Object.keys(STATES))('with %s state', (name) => {
  describe.each(['async', 'sync', 'exit'])('and %s durability', (durability) => {
    it.each(Object.keys(STORIES))("%s goes as with LangGraph's own saver", async (story) => {
      const reference = new MemorySaver()
      const expected = await STORIES[story](() => reference, STATES[name], durability)
      const journal = new Journal(memoryStore())
      const kept = new JournalSaver(journal.namespace('kept'))

      expect(await STORIES[story](() => kept, STATES[name], durability)).toEqual(expected)
      expect(await STORIES[story](() => new JournalSaver(journal), STATES[name], durability)).toEqual(expected)
      const shown = await latestMessages(await eventsOf(journal, 't'))
      expect(textsOf({ messages: shown })).toEqual(await textsAt(chat(reference, STATES[name]), on('t')))
    })
  })

  it('reads roles, tool calls and removals without LangChain', async () => {
    const journal = new Journal(memoryStore())
    const call = { id: 'c1', name: 'weather', args: { city: 'Oslo' } }
    const graph = chat(new JournalSaver(journal), STATES[name], () => ({
      messages: [
        new RemoveMessage({ id: 'old' }),
        new AIMessage({ content: '', tool_calls: [call] }),
        new ToolMessage({ content: 'Snow', tool_call_id: 'c1' }),
      ],
    }))
    await graph.invoke({ messages: [{ role: 'user', content: 'Hi', id: 'old' }, 'Weather?'] }, on('t'))

    expect(await latestMessages(await eventsOf(journal, 't'))).toMatchObject([
      { role: 'user', content: 'Weather?' },
      { role: 'assistant', toolCalls: [call] },
      { role: 'tool', content: 'Snow', toolCallId: 'c1' },
    ])
  })
})

it('repeats only the task that failed in a wide step', async () => {
  const journal = new Journal(memoryStore())
  const ran = []
  const graph = () =>
    new StateGraph(Annotation.Root({ done: Annotation({ reducer: (a, b) => a.concat(b), default: () => [] }) }))
      .addNode('work', async ({ n }) => {
        if (ran.push(n) === 40) await new Promise((_, reject) => setTimeout(reject, 50, new Error('once')))
        return { done: [n] }
      })
      .addConditionalEdges('__start__', () => Array.from({ length: 40 }, (_, n) => new Send('work', { n })))
      .compile({ checkpointer: new JournalSaver(journal) })

  await expect(graph().invoke({ done: [] }, on('t'))).rejects.toThrow('once')
  const { done } = await graph().invoke(null, on('t'))

  expect(done).toEqual(Array.from({ length: 40 }, (_, n) => n))
  expect(ran).toHaveLength(41)
})

it('resumes a functional workflow through two interrupts', async () => {
  const journal = new Journal(memoryStore())
  let drafts = 0
  const draft = task('draft', async () => `draft ${++drafts}`)
  const flow = () =>
    entrypoint({ name: 'flow', checkpointer: new JournalSaver(journal) }, async () => [
      await draft(),
      interrupt('first'),
      interrupt('second'),
    ])

  await flow().invoke({}, on('t'))
  await flow().invoke(new Command({ resume: 'a' }), on('t'))

  expect(await flow().invoke(new Command({ resume: 'b' }), on('t'))).toEqual(['draft 1', 'a', 'b'])
})

it.each(KINDS)('runs, resumes, prunes and deletes on %s', async (kind) => {
  const { location, dispose } = await createStorage(kind)
  const journal = await openJournal(location)
  try {
    const saver = new JournalSaver(journal)
    const text = `\0 \ud800 ${long('😀')}`
    await say(approval(saver), text, on('t'))
    await threadOf(journal, 't').append([{ type: 'THREAD_UPDATED', metadata: { title: 'Trip' } }])
    await approval(new JournalSaver(journal)).invoke(new Command({ resume: 'yes' }), on('t'))
    await threadOf(journal, 't').pack()
    await new JournalSaver(journal).prune(['t'])

    expect(await textsAt(approval(saver), on('t'))).toEqual([text, 'approved: yes', 're: approved: yes'])
    expect(await all(saver.list({}))).toHaveLength(1)
    expect((await threadOf(journal, 't').describe()).metadata).toEqual({ title: 'Trip' })
    await saver.deleteThread('t')
    expect(await all(saver.list({}))).toEqual([])
  } finally {
    await journal.close()
    await dispose()
  }
})

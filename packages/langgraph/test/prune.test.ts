import { JournalSaver } from '@journal/langgraph'
import { latestMessages } from '@journal/langgraph/stored'
import { Journal, memoryStore } from '@journal/memory'
import { AIMessage } from '@langchain/core/messages'
import { Annotation, Command } from '@langchain/langgraph'
import { emptyCheckpoint, TASKS } from '@langchain/langgraph-checkpoint'
import { beforeEach, describe, expect, it } from 'vitest'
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

let journal
let saver
beforeEach(() => {
  journal = new Journal(memoryStore())
  saver = new JournalSaver(journal)
})
const prune = (options) => new JournalSaver(journal).prune(['t'], options)
const turns = (names) => [...names].flatMap((name) => [name, `re: ${name}`])

describe.each(Object.entries(STATES))('with %s state', (_, state) => {
  it.each([1, 2, 5, 9])('leaves the newest %i checkpoints as they were, across forks', async (keep) => {
    const graph = chat(saver, state)
    const history = async () => (await all(graph.getStateHistory(on('t')))).map(({ parentConfig, ...rest }) => rest)
    for (const name of 'abcd') await say(graph, noise(name, 300), on('t'))
    await say(graph, 'fork', (await history())[6].config)
    await graph.updateState(on('t'), { messages: ['edit'] })
    const before = await history()

    await prune({ keep: keep + 2 })
    await prune({ keep })

    expect(await history()).toEqual(before.slice(0, keep))
    expect(textsOf({ messages: await latestMessages(await eventsOf(journal, 't')) })).toEqual(textsOf(before[0].values))
  })

  it.each(['async', 'exit'])('loses nothing when it comes in the middle of each %s run', async (durability) => {
    const graph = chat(saver, state, async (values) => {
      await prune()
      return echo(values)
    })
    for (const name of 'abcde') await say(graph, name, { ...on('t'), durability })
    expect(await textsAt(chat(new JournalSaver(journal), state), on('t'))).toEqual(turns('abcde'))
  })

  it('leaves a checkpoint that can be copied', async () => {
    const graph = chat(saver, state)
    for (const name of 'ab') await say(graph, name, on('t'))
    await prune()
    expect(await textsAt(graph, await graph.updateState(on('t'), undefined, '__copy__'))).toEqual(turns('ab'))
  })

  it("keeps a subgraph's open interrupt, and drops its finished calls", async () => {
    const graph = approval(saver, state)
    await say(graph, 'a', on('t'))
    await graph.invoke(new Command({ resume: 'one' }), on('t'))
    await say(graph, 'b', on('t'))

    await prune()

    expect(await all(saver.list(on('t')))).toHaveLength(2)
    const texts = textsOf(await graph.invoke(new Command({ resume: 'two' }), on('t')))
    expect(texts).toEqual(['a', 'approved: one', 're: approved: one', 'b', 'approved: two', 're: approved: two'])
  })

  it("keeps a subgraph's own memory", async () => {
    const inner = oneNode(state, echo).compile({ checkpointer: true })
    const graph = chat(saver, state, async () => ({
      messages: [new AIMessage(`${(await say(inner, 'x')).messages.length}`)],
    }))
    for (const name of 'ab') await say(graph, name, on('t'))
    await prune()
    expect(textsOf(await say(graph, 'c', on('t'))).at(-1)).toBe('6')
  })

  it('refuses a run from a checkpoint that is gone, which would start from nothing', async () => {
    const graph = chat(saver, state)
    await say(graph, 'a', on('t'))
    const { config } = await graph.getState(on('t'))
    await say(graph, 'b', on('t'))
    await prune()

    await expect(say(graph, 'c', config)).rejects.toMatchObject({ code: 'THREAD_MOVED_ON' })
    expect(await textsAt(graph, on('t'))).toEqual(turns('ab'))
  })
})

it('erases the text that only dropped checkpoints had', async () => {
  const state = Annotation.Root({ said: Annotation({ reducer: (a, b) => [...a, b].slice(-3), default: () => [] }) })
  const graph = chat(saver, state, () => ({}))
  for (let n = 0; n < 5; n++) await graph.invoke({ said: `${noise(n, 200)} secret${n} ${noise(-n, 200)}` }, on('t'))

  await prune()

  expect(JSON.stringify(await eventsOf(journal, 't')).match(/secret\d/g)).toEqual(['secret2', 'secret3', 'secret4'])
})

it("drops a delta channel's writes from before its last snapshot", async () => {
  for (let n = 0; n < 20; n++) await say(chat(saver, STATES['delta with snapshots']), `${n}`, on('t'))
  await prune()
  expect((await eventsOf(journal, 't')).length).toBeLessThan(12)
})

it('keeps writes whose checkpoint is still on its way, and the sends of an old format', async () => {
  const old = () => ({ ...emptyCheckpoint(), v: 1 })
  const first = await saver.put(on('t'), old(), {}, {})
  await saver.putWrites(first, [[TASKS, 'send']], 'task')
  const second = await saver.put(first, old(), {}, {})
  const third = emptyCheckpoint()
  await saver.putWrites(on('t', { checkpoint_id: third.id }), [['value', 1]], 'task')

  await prune()

  expect((await saver.get(second)).channel_values).toEqual({ [TASKS]: ['send'] })
  expect((await saver.getTuple(await saver.put(second, third, {}, {}))).pendingWrites).toEqual([['task', 'value', 1]])
})

it('writes nothing when there is nothing to drop', async () => {
  await say(chat(saver, STATES.delta), 'a', on('t'))
  await prune()
  const head = await threadOf(journal, 't').head()
  await saver.prune(['t', 'unused'])
  expect(await threadOf(journal, 't').head()).toEqual(head)
  expect(await journal.threads().toArray()).toHaveLength(1)
})

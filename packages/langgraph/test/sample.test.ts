import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { JournalSaver } from '@journal/langgraph'
import { latestMessages } from '@journal/langgraph/stored'
import { Journal, memoryStore } from '@journal/memory'
import { AIMessage } from '@langchain/core/messages'
import { Annotation, Command, DeltaChannel, interrupt, MessagesAnnotation, StateGraph } from '@langchain/langgraph'
import { expect, it } from 'vitest'
import { chat, on, textsOf, threadOf } from './graphs.js'

// Never edit the sample. It is a thread that was pruned once, and that waits at an interrupt in a subgraph.
const events = readFileSync(new URL('samples/format-1.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
const TEXTS = ['How is the weather in Oslo?', '', 'Snow', 'It snows in Oslo.', 'Find me a train.']

it('resumes a thread that was stored in format 1', async () => {
  const journal = new Journal(memoryStore())
  await threadOf(journal, 'trip').append(events)
  const state = Annotation.Root({
    ...MessagesAnnotation.spec,
    photo: Annotation(),
    cities: () => new DeltaChannel((cities, writes) => [...cities, ...writes.flat()]),
  })
  const inner = new StateGraph(MessagesAnnotation)
    .addNode('ask', () => ({ messages: [new AIMessage(`Booked: ${interrupt('Book it?')}`)] }))
    .addEdge('__start__', 'ask')
    .compile()
  const graph = chat(new JournalSaver(journal), state, () => inner.invoke({}))

  const values = await graph.invoke(new Command({ resume: 'yes' }), on('trip'))

  expect(textsOf(values)).toEqual([...TEXTS, 'Booked: yes'])
  expect(values).toMatchObject({ cities: ['Oslo'], photo: Uint8Array.of(255, 216) })
})

it("reads the sample's messages, but not from a part of it", async () => {
  expect(textsOf({ messages: await latestMessages(events) })).toEqual(TEXTS)
  await expect(latestMessages(events.slice(1))).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' })
})

it('loads the reader of stored threads without LangChain', () => {
  const hook =
    'export const resolve = (name, _, next) => name.includes("@langchain") ? Promise.reject(name) : next(name)'
  const script = `
    import { register } from 'node:module'
    register('data:text/javascript,' + encodeURIComponent(${JSON.stringify(hook)}))
    console.log(typeof (await import('@journal/langgraph/stored')).latestMessages)`
  const cwd = new URL('..', import.meta.url)
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd }).toString()).toBe('function\n')
})

import { Journal, memoryStore } from '@journal/memory'
import { expect, onTestFinished, test, vi } from 'vitest'
import { clientOf } from './client.js'
import { JournalAgentRunner, startRuntime } from './setup.mjs'

/** Two runtimes that share nothing but a store. */
async function twoRuntimes(options?) {
  const store = memoryStore()
  const start = async () => {
    const journal = new Journal(store)
    const { url, close } = await startRuntime(new JournalAgentRunner(journal), options)
    onTestFinished(() => (close(), journal.close()))
    return url
  }
  return [await start(), await start()]
}

test('a client of another runtime gets the conversation and carries it on', async () => {
  const [one, two] = await twoRuntimes()
  const first = clientOf(one, 't')
  await first.send('Hi')
  await first.send('Again')
  const second = clientOf(two, 't')
  await second.connect()
  expect(second.agent.messages).toEqual(first.agent.messages)
  await second.send('Bye')
  const third = clientOf(one, 't')
  await third.connect()
  expect(third.texts()).toEqual(['Hi', 'You said: Hi', 'Again', 'You said: Again', 'Bye', 'You said: Bye'])
})

test("a client that joins in mid-answer stops the run, and ends with the asker's messages", async () => {
  const [one, two] = await twoRuntimes()
  const [asker, watcher] = [clientOf(one, 't'), clientOf(two, 't')]
  const asking = asker.send('count')
  await vi.waitFor(() => expect(asker.texts()[1]).toContain('3 '), 30_000)
  const watching = watcher.connect()
  await vi.waitFor(() => expect(watcher.texts()[1]).toContain('9 '), 30_000)
  const stopped = await fetch(`${two}/agent/default/stop/t`, { method: 'POST' })
  expect(await stopped.json()).toMatchObject({ stopped: true })
  await Promise.all([asking, watching])
  expect(watcher.agent.messages).toEqual(asker.agent.messages)
  expect([asker.events.at(-1).type, watcher.events.at(-1).type]).toEqual(['RUN_FINISHED', 'RUN_FINISHED'])
})

test("with identifyUser, one user cannot read or continue another's thread", async () => {
  const identifyUser = (request) => ({ id: request.headers.get('x-user'), name: 'A user' })
  const [one, two] = await twoRuntimes({ identifyUser })
  await clientOf(one, 't', { 'x-user': 'ann' }).send('Secret')
  const [ann, bob] = [clientOf(two, 't', { 'x-user': 'ann' }), clientOf(two, 't', { 'x-user': 'bob' })]
  await Promise.all([ann.connect(), bob.connect()])
  expect([ann.texts(), bob.texts()]).toEqual([['Secret', 'You said: Secret'], []])
  await expect(bob.send('Mine')).rejects.toThrow(/40[34]/)
})

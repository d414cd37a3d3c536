import { fork } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { setTimeout } from 'node:timers/promises'
import { JournalSaver } from '@journal/langgraph'
import { Journal, memoryStore } from '@journal/memory'
import { createStorage, openJournal } from '@journal/stores'
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest'
import { chat, echo, on, STATES, say, textsAt, textsOf } from './graphs.js'

describe.each(['sqlite', 'postgres'])('on %s', (kind) => {
  let storage
  let journal
  beforeAll(async () => {
    storage = await createStorage(kind)
    journal = await openJournal(storage.location)
  })
  beforeEach(() => new JournalSaver(journal).deleteThread('t'))
  afterAll(async () => {
    await journal.close()
    await storage.dispose()
  })
  const graph = () => chat(new JournalSaver(journal))

  async function start(options) {
    const child = fork(new URL('worker.mjs', import.meta.url), [
      JSON.stringify({ location: storage.location, ...options }),
    ])
    onTestFinished(() => void child.kill('SIGKILL'))
    const closed = once(child, 'close')
    await once(child, 'message')
    const said = []
    child.on('message', (message) => said.push(message))
    return { child, closed, said }
  }

  it('takes a new run straight after a stream was left or a run was aborted', async () => {
    const saver = new JournalSaver(journal)
    for await (const update of await chat(saver).stream({ messages: ['left'] }, on('t'))) if (update.node) break
    await say(chat(saver), 'next', on('t'))
    const controller = new AbortController()
    const stuck = chat(saver, STATES.plain, () => new Promise(() => controller.abort()))
    await expect(say(stuck, 'aborted', { ...on('t'), signal: controller.signal })).rejects.toThrow(/abort/i)

    const texts = textsOf(await say(chat(saver), 'last', on('t')))
    expect(texts.filter((text) => text !== 're: left')).toEqual([
      'left',
      'next',
      're: next',
      'aborted',
      'last',
      're: last',
    ])
  })

  it('finishes the step that a killed process was in', async () => {
    const { child, closed } = await start({ name: 'a', turns: 1, hangs: true })
    child.send('go')
    await once(child, 'message')
    child.kill('SIGKILL')
    await closed

    expect((await graph().getState(on('t'))).next).toEqual(['node'])
    expect(textsOf(await graph().invoke(null, on('t')))).toEqual(['a0 '.repeat(60), `re: ${'a0 '.repeat(60)}`])
  })

  it('keeps every acknowledged turn when processes are killed while they write and prune', async () => {
    const acknowledged = []
    for (const delayMs of [0, 7, 19]) {
      const { child, closed, said } = await start({ name: `after${delayMs}-`, turns: 1000, prunes: true })
      child.send('go')
      while (said.length < 3) await once(child, 'message')
      await setTimeout(delayMs)
      child.kill('SIGKILL')
      await closed
      acknowledged.push(...said)

      const texts = textsOf(await graph().invoke(null, on('t')))
      expect(texts.filter((text) => acknowledged.includes(text))).toEqual(acknowledged)
      expect(texts).toEqual(texts.filter((_, n) => n % 2 === 0).flatMap((text) => [text, `re: ${text}`]))
    }
  })

  it('keeps every acknowledged turn of two processes that race, while one prunes', async () => {
    const workers = await Promise.all([start({ name: 'a', turns: 10 }), start({ name: 'b', turns: 10, prunes: true })])
    for (const { child } of workers) child.send('go')
    for (const { closed } of workers) expect(await closed).toEqual([0, null])

    const texts = await textsAt(graph(), on('t'))
    for (const { said } of workers) {
      expect(said).toHaveLength(10)
      for (const text of said) expect(texts[texts.indexOf(text) + 1]).toBe(`re: ${text}`)
    }
  })
})

describe('a run that is overtaken', () => {
  /** `meanwhile` runs inside the second turn. */
  async function overtake(meanwhile, configOf) {
    const journal = new Journal(memoryStore())
    const other = chat(new JournalSaver(journal))
    await say(other, 'a', on('t'))
    const { config } = await other.getState(on('t'))
    const steps = new EventEmitter()
    const slow = chat(new JournalSaver(journal), STATES.plain, async (values) => {
      steps.emit('entered')
      await once(steps, 'done')
      return echo(values)
    })
    const run = say(slow, 'slow', { ...(configOf?.(config) ?? on('t')), durability: 'sync' })
    await once(steps, 'entered')
    await meanwhile(other, config)
    steps.emit('done')
    const outcome = await run.then(textsOf, ({ code }) => code)
    return [outcome, await textsAt(other, on('t'))]
  }

  it('fails instead of hiding the other turn', async () => {
    expect(await overtake((other) => say(other, 'b', on('t')))).toEqual([
      'THREAD_MOVED_ON',
      ['a', 're: a', 'slow', 'b', 're: b'],
    ])
  })

  it('does not bring a deleted thread back', async () => {
    expect(await overtake((other) => other.checkpointer.deleteThread('t'))).toEqual(['THREAD_MOVED_ON', []])
  })

  it('goes on as a fork if it named its checkpoint', async () => {
    const texts = ['a', 're: a', 'slow', 're: slow']
    expect(
      await overtake(
        (other, config) => say(other, 'b', config),
        (config) => config,
      ),
    ).toEqual([texts, texts])
  })
})

import { waitFor } from '@journal/testkit'
import { consume } from '@journal/workflow'
import { expect, test } from 'vitest'

export function outbox(world) {
  async function chat() {
    const thread = (await world()).journal.thread({ sessionId: 's', threadId: 'chat' })
    const seen = []
    const options = {
      name: 'mail',
      handle: (events) => seen.push(...events.map(({ type }) => type)),
      onReset: (reason) => seen.push(reason),
    }
    return {
      thread,
      seen,
      write: (...types) => thread.append(types.map((type) => ({ type }))),
      drain: (more = {}) => consume(thread, { ...options, until: 'caught-up', ...more }),
      follow: (more) => consume(thread, { ...options, ...more }),
    }
  }

  test('each name goes on from its own cursor', async () => {
    const { seen, write, drain } = await chat()
    await drain()
    await write('1', '2')
    await drain()
    await write('3')
    await drain()
    await drain({ name: 'audit' })
    expect(seen).toEqual(['1', '2', '3', '1', '2', '3'])
  })

  test("a namespace's consumer gives every thread once, and reports a delete", async () => {
    const journal = (await world()).journal.namespace('feed')
    const threadOf = (name) => journal.namespace(name).thread({ sessionId: 's', threadId: 't' })
    const seen = []
    const drain = () =>
      consume(journal, {
        name: 'index',
        until: 'caught-up',
        handle: (events, { namespaces }) => seen.push(...events.map(({ type }) => `${namespaces} ${type}`)),
        onReset: (reason, { namespaces }) => seen.push(`${namespaces} ${reason}`),
      })
    const steps = [
      () => threadOf('ann').append([{ type: '1' }]),
      () => threadOf('bob').append([{ type: '2' }]),
      () => threadOf('ann').append([{ type: '3' }]),
      () => journal.namespace('bob').erase(),
      () => threadOf('ann').pack(),
    ]
    for (const step of steps) await step().then(drain)
    expect(seen).toEqual(['ann 1', 'bob 2', 'ann 3', 'bob deleted'])
  })

  test('catching up ends when the holder of the lease has caught up', async () => {
    const { seen, write, drain, follow } = await chat()
    const stop = new AbortController()
    await write('1')
    const holder = follow({ signal: stop.signal })
    await waitFor(() => seen.length === 1)
    await write('2')
    await drain()
    expect(seen).toEqual(['1', '2'])
    stop.abort()
    await holder
  })

  test('a batch whose handler fails comes again', async () => {
    const { seen, write, drain } = await chat()
    await write('1', '2')
    const handle = ([{ type }]) => (type === '2' ? Promise.reject(new Error('down')) : undefined)
    await expect(drain({ batchSize: 1, handle })).rejects.toThrow('down')
    await drain()
    expect(seen).toEqual(['2'])
  })

  test('a live lease keeps a rival out, and a lapsed one cannot move the cursor back', async () => {
    const { seen, write, drain } = await chat()
    await write('1')
    let resume
    const stalled = drain({ clock: () => 0, handle: () => new Promise((resolve) => (resume = resolve)) })
    await waitFor(() => resume)
    await drain({ clock: () => 1, signal: AbortSignal.timeout(200) })
    expect(seen).toEqual([])
    await write('2')
    await drain({ clock: () => 30_000 })
    resume()
    await stalled
    await drain()
    expect(seen).toEqual(['1', '2'])
  })

  test('a consumer waits for its thread, and starts again after a replace and after a delete', async () => {
    const { thread, seen, write, follow } = await chat()
    const stop = new AbortController()
    const running = follow({ signal: stop.signal })
    const { cursor } = await write('1')
    await waitFor(() => seen.includes('1'))
    await thread.replace([{ type: '2' }], { expected: cursor })
    await waitFor(() => seen.includes('2'))
    await thread.delete()
    await write('3')
    await waitFor(() => seen.includes('3'))
    stop.abort()
    await running
    expect(seen).toEqual(['1', 'replaced', '2', 'deleted', '3'])
  })
}

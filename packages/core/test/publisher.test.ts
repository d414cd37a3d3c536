import { lengthenLast } from '@journal/core/layer'
import { localPublisher, StoreUnavailableError } from '@journal/memory'
import { expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { at, failureOf, note, setup, textsOf } from './setup.js'

function listened(publisher) {
  const heard = []
  publisher.subscribe((event) => heard.push(event))
  return { publisher, heard }
}

test('listeners get the committed values in order, and commits scale with batches', async () => {
  const { thread, hooks, count } = setup()
  hooks.append = async (proceed) => (await new Promise(setImmediate), proceed())
  const { publisher, heard } = listened(thread.publisher())
  for (let index = 0; index < 10_000; index++) await publisher.publish(note(index))
  expect(await publisher.flush()).toEqual(at(1, 10_000))
  expect(heard).toEqual((await thread.read().toArray()).events)
  expect(count('append')).toBeLessThan(10)
})

test('publish waits while the buffer is full', async () => {
  const { thread, once } = setup()
  let release
  once('append', async (proceed) => (await new Promise((resolve) => (release = resolve)), proceed()))
  const publisher = thread.publisher()
  let published = 0
  const streaming = (async () => {
    for (; published < 10_000; published++) await publisher.publish(note(published))
  })()
  await vi.waitFor(() => expect(published).toBe(4095))
  release()
  await streaming
})

test('published events keep their place among appends', async () => {
  const { thread } = setup()
  const publisher = thread.publisher()
  await Promise.all([
    publisher.publish(note(1)),
    thread.append([note(2)]),
    publisher.publish(note(3)),
    publisher.flush(),
  ])
  expect(await textsOf(thread)).toEqual([1, 2, 3])
})

const slowlyRefused = { NOTE: z.object({ text: z.any() }).refine(async ({ text }) => text !== 'bad') }

test.each([
  ['is not JSON', note(Number.NaN), undefined, 'INVALID_EVENT'],
  ['fails an asynchronous schema', note('bad'), slowlyRefused, 'INVALID_EVENT'],
  ['reuses an id', note('other', { eventId: 'a' }), undefined, 'EVENT_ID_CONFLICT'],
])('nothing follows an event that %s', async (_, bad, events, code) => {
  const { thread } = setup({ events })
  const { publisher, heard } = listened(thread.publisher())
  for (const event of [note('a', { eventId: 'a' }), bad, note('c')]) void publisher.publish(event)
  expect((await failureOf(publisher.flush())).code).toBe(code)
  expect((await failureOf(publisher.publish(note('d')))).code).toBe(code)
  expect([await textsOf(thread), heard.length]).toEqual([['a'], 1])
})

test('nothing follows a failed append', async () => {
  const { thread, once } = setup()
  const { publisher, heard } = listened(thread.publisher())
  once('append', async () => {
    void publisher.publish(note('b'))
    throw new StoreUnavailableError('disk full')
  })
  await publisher.publish(note('a'))
  expect((await failureOf(publisher.flush())).message).toBe('disk full')
  await thread.append([note('later')])
  expect([await textsOf(thread), heard]).toEqual([['later'], []])
})

test('an unknown commit carries all of the events in doubt', async () => {
  const { thread, hooks } = setup({ timeoutMs: 50 })
  hooks.append = () => Promise.reject(new Error('connection reset'))
  const publisher = thread.publisher()
  for (const text of ['a', 'b']) void publisher.publish(note(text))
  expect(await failureOf(publisher.flush())).toMatchObject({ code: 'COMMIT_UNKNOWN', events: [note('a'), note('b')] })
})

test('a publisher outlives a replace but not a delete, even if the thread has started again', async () => {
  const { thread, rival } = setup()
  const publisher = thread.publisher()
  const send = (text) => (void publisher.publish(note(text)), publisher.flush())
  await rival.replace([], { expected: await send('a') })
  expect(await send('b')).toEqual(at(2, 1))
  await rival.delete()
  await rival.append([note('new')])
  expect((await failureOf(send('c'))).code).toBe('THREAD_DELETED')
  expect(await textsOf(thread)).toEqual(['new'])
})

test('a delete stops the events that were published after it, also within one turn', async () => {
  const { thread } = setup()
  const publisher = thread.publisher()
  await Promise.all([publisher.publish(note('a')), thread.delete(), publisher.publish(note('b'))])
  expect((await failureOf(publisher.flush())).code).toBe('THREAD_DELETED')
  expect(await thread.describe()).toBeUndefined()
})

test('a mark fences a publisher in the commit', async () => {
  const { thread, rival } = setup()
  await thread.append([], { setMarks: { run: 'A' } })
  const publisher = thread.publisher({ requireMarks: { run: 'A' } })
  await publisher.publish(note('a'), { setMarks: { seen: 1 } })
  await publisher.flush()
  await rival.append([], { requireMarks: { seen: 1 }, setMarks: { run: 'B' } })
  await publisher.publish(note('b'))
  expect((await failureOf(publisher.flush())).code).toBe('MARK_CONFLICT')
  expect(await textsOf(thread)).toEqual(['a'])
})

test('a listener that throws or changes its event affects no one, and a duplicate is not published', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => logged.mockRestore())
  const source = setup().thread.publisher()
  source.subscribe(async (event) => {
    event.text = 'changed'
    throw new Error('listener')
  })
  const { publisher, heard } = listened(source)
  for (const id of ['a', 'b', 'a']) await publisher.publish(note(id, { eventId: id }))
  expect(await publisher.flush()).toEqual(at(1, 2))
  expect(heard.map(({ text }) => text)).toEqual(['a', 'b'])
  expect(logged).toHaveBeenCalledTimes(2)
})

test('without a journal, events are checked and stand at sequence 0', async () => {
  const { publisher, heard } = listened(localPublisher({ events: slowlyRefused }))
  for (const text of ['a', 'bad', 'c']) void publisher.publish(note(text))
  expect((await failureOf(publisher.flush())).code).toBe('INVALID_EVENT')
  expect(heard).toMatchObject([{ text: 'a', threadSequenceNumber: 0, version: '1.0' }])
})

test('overlapping flushes all resolve', async () => {
  const publisher = setup().thread.publisher()
  const flushes = ['a', 'b'].flatMap(
    (text) => (void publisher.publish(note(text)), [publisher.flush(), publisher.flush()]),
  )
  expect((await Promise.all(flushes)).at(-1)).toEqual(at(1, 2))
})

test.each([
  ['a bad event', (publisher) => void publisher.publish(note(new Date()))],
  ['a failed commit', (publisher) => void publisher.publish(note('a'), { setMarks: { big: 'x'.repeat(9000) } })],
])('%s that nobody waits for is reported at close', async (_, fail) => {
  const warnings = []
  const { journal, thread } = setup({ onWarning: (warning) => warnings.push(warning) })
  const publisher = thread.publisher()
  fail(publisher)
  void publisher.publish(note('later'))
  await journal.close()
  expect(warnings).toMatchObject([{ code: 'JOURNAL_EVENTS_NOT_PUBLISHED', cause: expect.any(Error) }])
})

test.each(['publish', 'flush'])('a failure that was heard from %s is not reported again', async (call) => {
  const warnings = []
  const { journal, thread } = setup({ onWarning: (warning) => warnings.push(warning) })
  const publisher = thread.publisher()
  void publisher.publish(note(new Date()))
  await failureOf(call === 'flush' ? publisher.flush() : publisher.publish(note('a')))
  await journal.close()
  expect(warnings).toEqual([])
})

test('a crowd of publishers shares commits, but one that is awaited does not wait for the others', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const { journal, count } = setup()
  const threads = Array.from({ length: 100 }, (_, index) => journal.thread({ sessionId: 's', threadId: `t${index}` }))
  const publishers = threads.map((thread) => thread.publisher())
  async function stream(tokens) {
    for (let token = 0; token < tokens; token++) {
      for (const publisher of publishers) await publisher.publish(note(token))
      await vi.advanceTimersByTimeAsync(10)
    }
  }
  await stream(40)
  const before = count('append')
  await stream(20)
  expect(count('append') - before).toBeLessThan(1000)

  // The clock stands still from here on.
  for (const publisher of publishers) await publisher.publish(note('last'))
  expect(await publishers[0].flush()).toEqual(at(1, 61))
  expect((await threads[1].append([note('after')])).cursor).toEqual(at(1, 62))
  await journal.close()
  expect(await publishers[2].flush()).toEqual(at(1, 61))
})

test('a crowd of publishers goes on sharing commits while one of them has a slow commit', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const { journal, count, hooks } = setup()
  hooks.append = async (proceed, { key }) => {
    if (key.threadId === 't0') await new Promise((resolve) => setTimeout(resolve, 150))
    return proceed()
  }
  const publishers = Array.from({ length: 100 }, (_, index) =>
    journal.thread({ sessionId: 's', threadId: `t${index}` }).publisher(),
  )
  for (let token = 0; token < 120; token++) {
    for (const publisher of publishers) await publisher.publish(note(token))
    await vi.advanceTimersByTimeAsync(10)
  }
  await vi.advanceTimersByTimeAsync(500)
  expect(count('append')).toBeLessThan(6000)
})

test("a layer lengthens an event only while it waits for a crowd, and never past another writer's", async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const { journal, thread } = setup()
  const publisher = thread.publisher()
  void publisher.publish(note('alone'))
  expect(lengthenLast(publisher, '?')).toBe(false)
  const crowd = Array.from({ length: 20 }, (_, n) => journal.thread({ sessionId: 's', threadId: `t${n}` }).publisher())
  for (let token = 0; token < 40; token++) {
    for (const each of crowd) await each.publish(note(token))
    await vi.advanceTimersByTimeAsync(10)
  }
  expect(lengthenLast(publisher, '?')).toBe(false)
  void publisher.publish(note('wait'))
  expect(lengthenLast(publisher, 'ing')).toBe(true)
  const appended = thread.append([note('other')])
  expect(lengthenLast(publisher, '?')).toBe(false)
  void publisher.publish(note('measured', { scores: Array(130).fill(0.5) }))
  expect(lengthenLast(publisher, '?')).toBe(false)
  await Promise.all([appended, publisher.flush()])
  expect(await textsOf(thread)).toEqual(['alone', 'waiting', 'other', 'measured'])
  await journal.close()
})

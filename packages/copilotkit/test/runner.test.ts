import { readFileSync } from 'node:fs'
import { Journal, memoryStore } from '@journal/memory'
import { createStorage, KINDS, openJournal } from '@journal/stores'
import { EMPTY, filter, firstValueFrom, of, throwError } from 'rxjs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { JournalAgentRunner, request, say, textOf, user, verified } from './setup.mjs'

function setup(options?) {
  const store = memoryStore()
  const journal = new Journal(store, options)
  onTestFinished(() => journal.close())
  const runner = new JournalAgentRunner(journal)
  const thread = journal.thread({ sessionId: 't', threadId: 'copilotkit' })
  const replay = (ownerId?) => verified(runner.connect({ threadId: 't', ownerId }))
  return { store, journal, runner, thread, replay }
}

const firstToken = (events) => firstValueFrom(events.pipe(filter(({ type }) => type === 'TEXT_MESSAGE_CONTENT')))
const typesOf = (events) => events.map(({ type }) => type)
const inputsOf = (events) => events.flatMap(({ input }) => (input ? [input.messages.map(({ id }) => id)] : []))

test.for(KINDS)('a run is stopped, followed by another and replayed on %s', async (kind) => {
  const { location, dispose } = await createStorage(kind)
  const journal = await openJournal(location)
  onTestFinished(() => journal.close().then(dispose))
  const [runner, other] = [new JournalAgentRunner(journal), new JournalAgentRunner(journal)]
  const first = request('t', 'r1', [user('count')])
  const running = runner.run(first)
  await firstToken(running)
  expect([await other.isRunning({ threadId: 't' }), await other.stop({ threadId: 't' })]).toEqual([true, true])
  const counted = textOf(await verified(running))
  expect(first.agent.aborted.signal.aborted).toBe(true)
  await verified(other.run(request('t', 'r2', [user('Hi')])))
  expect(textOf(await verified(runner.connect({ threadId: 't' })))).toBe(`${counted}You said: Hi`)
  expect([await runner.isRunning({ threadId: 't' }), await runner.stop({ threadId: 't' })]).toEqual([false, false])
})

test('a thread that nobody has used replays nothing, and stays unused', async () => {
  const { replay, thread } = setup()
  expect([await replay(), await thread.describe()]).toEqual([[], undefined])
})

test('calls that directly follow run find the run, though nobody listens to it', async () => {
  const { runner, replay } = setup()
  runner.run(request('t', 'r1', [user('Hi')]))
  expect(textOf(await replay())).toBe('You said: Hi')
  runner.run(request('t', 'r2', [user('count')]))
  expect(await runner.stop({ threadId: 't', runId: 'r1' })).toBe(false)
  expect(await runner.stop({ threadId: 't', runId: 'r2' })).toBe(true)
  expect(inputsOf(await replay())).toEqual([['user-Hi'], ['user-count']])
})

test('a second run is refused while one is active, and stores nothing', async () => {
  const { runner, replay } = setup()
  await firstToken(runner.run(request('t', 'r1', [user('count')])))
  const refused = verified(runner.run(request('t', 'r2', [user('Hi')])))
  await expect(refused).rejects.toMatchObject({ code: 'THREAD_ALREADY_RUNNING' })
  await runner.stop({ threadId: 't' })
  expect(inputsOf(await replay())).toEqual([['user-count']])
})

test("a message is stored once, also if the agent echoes its input, and the client's credentials never", async () => {
  const { runner, replay, thread } = setup()
  const first = request('t', 'r1', [user('Hi')])
  await verified(runner.run(first))
  const second = request('t', 'r2', [...first.agent.messages, user('Bye')], { forwardedProps: { token: 'hunter2' } })
  const ids = { threadId: 't', runId: 'r2' }
  second.agent.run = (input) => of({ type: 'RUN_STARTED', ...ids, input }, { type: 'RUN_FINISHED', ...ids })
  await verified(runner.run(second))
  expect(inputsOf(await replay())).toEqual([['user-Hi'], ['user-Bye']])
  expect(JSON.stringify(await thread.read().toArray())).not.toContain('hunter2')
})

test('an agent that fails, at any point and however often, leaves a valid thread with the questions', async () => {
  const { runner, replay } = setup()
  vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => void vi.restoreAllMocks())
  const started = { type: 'RUN_STARTED', threadId: 't', runId: 'r' }
  const failures = [
    throwError(() => new Error('No model')),
    of({ type: 'RUN_ERROR', message: 'No key' }),
    of({ type: 'RUN_ERROR', message: 'No key' }),
    EMPTY,
    of(started, ...[...say('m', 'Half')].slice(0, 2)),
  ]
  for (const [index, events] of failures.entries()) {
    const failing = request('t', `r${index}`, [user(`${index}`)])
    failing.agent.run = () => events
    expect((await verified(runner.run(failing))).at(-1).type).toBe('RUN_ERROR')
  }
  const events = await replay()
  expect([events[1].message, inputsOf(events).length, textOf(events)]).toEqual(['No model', 5, 'Half'])
})

test('output that cannot be stored fails the run with the reason, and frees the thread', async () => {
  const { runner, replay } = setup({ limits: { maxEventBytes: 1000 } })
  const running = runner.run(request('t', 'r', [], { script: () => say('m', 'Fits', 'x'.repeat(1000), 'Late') }))
  await expect(verified(running)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' })
  const events = await replay()
  expect([textOf(events), events.at(-1).type]).toEqual(['Fits', 'RUN_ERROR'])
  expect(await runner.isRunning({ threadId: 't' })).toBe(false)
})

test('a value that is not plain JSON is stored as a client would get it', async () => {
  const { runner, replay } = setup()
  const script = () => [{ type: 'CUSTOM', name: 'at', value: { at: new Date(0) } }]
  await verified(runner.run(request('t', 'r', [], { script })))
  expect((await replay())[1].value).toEqual({ at: '1970-01-01T00:00:00.000Z' })
})

test("a replay joins each message's tokens, and is the same from the snapshot", async () => {
  const { runner, replay, journal } = setup()
  const tokens = Array.from({ length: 300 }, (_, index) => `${index} `)
  const script = ({ runId }) => [...say(runId, ...tokens)].flatMap((event) => [event, { type: 'RAW', event: {} }])
  for (const runId of ['r1', 'r2']) await verified(runner.run(request('t', runId, [], { script })))
  const events = await replay()
  expect([events.length, textOf(events)]).toEqual([10, tokens.join('').repeat(2)])
  await vi.waitFor(async () => expect(await journal.maintenance().list().toArray()).toHaveLength(2), 30_000)
  expect(await replay()).toEqual(events)
})

test("only a thread's first owner reaches it, be that the server, the anonymous user or a named one", async () => {
  const owners = [undefined, '', 'ann']
  for (const ownerId of owners) {
    const { runner, replay } = setup()
    await firstToken(runner.run(request('t', 'r', [user('count')], { ownerId })))
    for (const stranger of owners.filter((other) => other !== ownerId)) {
      const call = { threadId: 't', ownerId: stranger }
      const answers = [
        replay(stranger),
        runner.isRunning(call),
        runner.stop(call),
        runner.isThreadAccessible('t', call),
      ]
      expect(await Promise.all(answers)).toEqual([[], false, false, false])
      const refused = verified(runner.run(request('t', 'x', [user('Hi')], { ownerId: stranger })))
      await expect(refused).rejects.toMatchObject({ code: 'THREAD_ACCESS_DENIED' })
    }
    expect(await runner.stop({ threadId: 't', ownerId })).toBe(true)
  }
})

test('deleting the session ends its run, aborts the agent and frees the id', async () => {
  const { runner, replay, journal } = setup()
  const first = request('t', 'r1', [user('count')], { ownerId: 'ann' })
  const running = runner.run(first)
  await firstToken(running)
  await journal.session('t').delete()
  expect([(await verified(running)).at(-1).type, first.agent.aborted.signal.aborted]).toEqual(['RUN_ERROR', true])
  await verified(runner.run(request('t', 'r2', [user('Hi')], { ownerId: 'bob' })))
  expect([textOf(await replay('bob')), await replay('ann')]).toEqual(['You said: Hi', []])
})

test('a new run closes one whose lease has run out, and gets none of its events', async () => {
  const { store, journal, runner, replay } = setup()
  const closing = new Journal(store)
  const dead = request('t', 'r1', [user('count')])
  await firstToken(new JournalAgentRunner(closing, { leaseMs: 1000 }).run(dead))
  await closing.close()
  const thread = journal.thread({ sessionId: 't', threadId: 'copilotkit' })
  await vi.waitFor(async () => expect((await thread.leases()).leases[0].lapsed).toBe(true), 30_000)
  expect(dead.agent.aborted.signal.aborted).toBe(true)
  expect(textOf(await verified(runner.run(request('t', 'r2', [user('Hi')]))))).toBe('You said: Hi')
  expect(typesOf(await replay()).filter((type) => type.startsWith('RUN_'))).toEqual([
    'RUN_STARTED',
    'RUN_ERROR',
    'RUN_STARTED',
    'RUN_FINISHED',
  ])
})

test("the application's own metadata, before or during a run, disturbs nothing", async () => {
  const { runner, replay, thread } = setup()
  await thread.append([{ type: 'THREAD_CREATED', metadata: { title: 'New' } }])
  async function* script() {
    await thread.append([{ type: 'THREAD_UPDATED', metadata: { title: 'Greeting' } }])
    yield* say('m', 'Hello')
  }
  expect(await verified(runner.run(request('t', 'r', [], { script })))).toEqual(await replay())
  expect(textOf(await replay())).toBe('Hello')
})

test('bad arguments are refused', () => {
  const { journal, runner } = setup()
  expect(() => new JournalAgentRunner(memoryStore())).toThrow('takes a Journal')
  expect(() => new JournalAgentRunner(journal, { lease: 1 })).toThrow('lease')
  expect(() => new JournalAgentRunner(journal, { leaseMs: 0 })).toThrow('leaseMs')
  expect(() => runner.run(request('', 'r', []))).toThrow('1 to 256')
})

// The replay, then a thread with a finished, a stopped and a dead run. Add samples; never change one.
test('a stored thread replays as it did, and takes a new run', async () => {
  const text = readFileSync(new URL('samples/thread-1.jsonl', import.meta.url), 'utf8')
  const [expected, ...threads] = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const { journal, runner, replay } = setup()
  for (const { record, events } of threads) await journal.maintenance().restore(record, events)
  expect([await replay('ann'), await replay('bob')]).toEqual([expected, []])
  const running = runner.run(request('t', 'new', [user('Hi'), user('More')], { ownerId: 'ann' }))
  expect(inputsOf(await verified(running))).toEqual([['user-More']])
})

import { compact, exportThread, fork } from '@journal/agent'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { API, calls, outline, says, setup } from './setup.js'
import { VERSIONS } from './versions.js'

const summarize = () => 'Summary'

function chatOf(app, id) {
  const get = async (route) => (await app.server(new Request(`${API}/${id}/${route}`))).json()
  async function switchTo(place, index) {
    const messages = await get('messages')
    const request = { messageId: messages[place].id, index, lastMessageId: messages.at(-1).id }
    expect((await app.post({ id, trigger: 'switch-version', ...request })).status).toBe(204)
  }
  /** Every version of the message at a place, each with all that follows it. It ends on the version that it found. */
  async function treeFrom(place, end = Infinity) {
    const first = (await get('messages'))[place]
    if (!first || place >= end) return []
    const { index, count } = (await get('versions'))[first.id] ?? { index: 0, count: 1 }
    const tree = []
    for (let version = 0; version < count; version++) {
      await switchTo(place, version)
      const isCurrent = version === index
      const { parts, metadata } = (await get('messages'))[place]
      tree.push({ isCurrent, parts, metadata, next: await treeFrom(place + 1, isCurrent ? end : Infinity) })
    }
    await switchTo(place, index)
    return tree
  }
  return { get, switchTo, treeFrom }
}

/** Plays what a user and the application can do to a chat. Each `at` picks a message. */
async function played(actions) {
  const app = setup(VERSIONS[0])
  const chat = chatOf(app, 'c')
  for (const [number, { kind, at, isStopped }] of actions.entries()) {
    const page = await app.reload()
    const questions = page.messages.filter(({ role }) => role === 'user')
    const question = questions[at % questions.length]
    const text = `question ${number}`
    if (kind === 'switch') {
      const versions = Object.entries(await chat.get('versions'))
      const [id, { index, count }] = versions[at % versions.length] ?? [undefined, {}]
      const switched = page.messages.findIndex((message) => message.id === id)
      if (id) await chat.switchTo(switched, (index + 1) % count)
      continue
    }
    if (kind === 'retract' || kind === 'withdraw') {
      const { retracted } = await exportThread(app.thread)
      const among = kind === 'retract' ? page.messages : retracted
      const messageIds = among
        .slice(at % among.length)
        .slice(0, 1)
        .map(({ id }) => id)
      await app.thread.append([{ type: 'MESSAGES_RETRACTED', messageIds }])
      continue
    }
    app.steps.length = 0
    if (kind === 'refuse') app.preludes.push(() => Promise.reject(new Response(null, { status: 403 })))
    app.steps.push([...says(`answer ${number}`), ...(isStopped ? calls('slow', `call-${number}`) : [])])
    const before = app.executed.length
    const isNew = kind === 'send' || !question
    const body = { lastMessageId: page.messages.at(-1)?.id }
    const sent = isNew
      ? page.sendMessage({ text })
      : kind !== 'regenerate'
        ? page.sendMessage({ text, messageId: question.id }, { body })
        : page.regenerate({ messageId: question.id, body })
    if (kind === 'refuse') {
      await sent
      continue
    }
    if (isStopped) await expect.poll(() => app.executed.length, { interval: 1 }).toBeGreaterThan(before)
    if (isStopped) await app.stop()
    await sent
    expect(page.error).toBeUndefined()
  }
  return { app, chat }
}

const action = fc.record({
  kind: fc.constantFrom('send', 'send', 'edit', 'regenerate', 'switch', 'refuse', 'retract', 'withdraw'),
  at: fc.nat(5),
  isStopped: fc.nat(5).map((number) => number === 0),
})
const histories = fc.array(action, { minLength: 8, maxLength: 12 }).map((rest) => [{ kind: 'send', at: 0 }, ...rest])
const RUNS = { seed: 7, numRuns: 12 }

test('a fork has every version of the messages that it takes', async () => {
  const property = fc.asyncProperty(histories, fc.nat(9), async (actions, at) => {
    const { app, chat } = await played(actions)
    const messages = await chat.get('messages')
    fc.pre(messages.length > 0)
    const place = at % messages.length
    await fork(app.thread, app.journal.thread({ sessionId: 'fork', threadId: 'main' }), {
      messageId: messages[place].id,
    })
    expect(await chatOf(app, 'fork').treeFrom(0)).toEqual(await chat.treeFrom(0, place + 1))
  })
  await fc.assert(property, RUNS)
})

test('a hard compaction keeps every version of the messages that stay', async () => {
  const property = fc.asyncProperty(histories, fc.integer({ min: 1, max: 2 }), async (actions, keepTurns) => {
    const [compacted, whole] = [await played(actions), await played(actions)]
    const { compactedCount } = await compact(compacted.app.thread, { mode: 'hard', keepTurns, summarize })
    expect(await compacted.chat.treeFrom(0)).toEqual(await whole.chat.treeFrom(compactedCount))
  })
  const stoppedThenEdited = [{ kind: 'send' }, { kind: 'send', isStopped: true }, { kind: 'edit', at: 1 }]
  await fc.assert(property, { ...RUNS, examples: [[stoppedThenEdited, 1]] })
})

async function retractLast(app, chat, count) {
  const messageIds = (await chat.get('messages')).slice(-count).map(({ id }) => id)
  await app.thread.append([{ type: 'MESSAGES_RETRACTED', messageIds }])
}

async function storedAfterCompaction(app) {
  await compact(app.thread, { mode: 'hard', keepTurns: 1, summarize })
  return JSON.stringify((await app.thread.read().toArray()).events).match(/(question|answer) \d/g)
}

test('a hard compaction erases the versions of what it summarises, and what the application retracted', async () => {
  const kinds = ['send', 'edit', 'send', 'regenerate', 'regenerate']
  const { app, chat } = await played(kinds.map((kind, number) => ({ kind, at: number < 2 ? 0 : 1 })))
  await chat.switchTo(3, 0)
  await retractLast(app, chat, 1)
  await (await app.reload()).regenerate()
  expect(await storedAfterCompaction(app)).toEqual(['question 2', 'answer 3', 'answer 4'])
  expect(outline(await chat.get('messages'))).toEqual(['user: question 2', 'assistant: OK'])
})

test('a hard compaction erases an edit that was refused or retracted, though a version has its id', async () => {
  const { app, chat } = await played(['send', 'send', 'refuse', 'edit'].map((kind) => ({ kind, at: 1 })))
  await retractLast(app, chat, 2)
  await (await app.reload()).sendMessage({ text: 'question 9' })
  expect([...new Set(await storedAfterCompaction(app))]).toEqual(['question 1', 'answer 1', 'question 9'])
})

test('a version that the application retracts is not offered, and a hard compaction erases it', async () => {
  const kinds = ['send', 'send', 'regenerate', 'withdraw']
  const { app, chat } = await played(kinds.map((kind) => ({ kind, at: 1 })))
  expect(await chat.get('versions')).toEqual({})
  expect(await storedAfterCompaction(app)).toEqual(['question 1', 'answer 2'])
})

test('a message keeps its versions when the turn before it is retracted', async () => {
  const { app, chat } = await played(['send', 'send', 'edit'].map((kind) => ({ kind, at: 1 })))
  const [question, answer, edited] = await chat.get('messages')
  await app.thread.append([{ type: 'MESSAGES_RETRACTED', messageIds: [question.id, answer.id] }])
  expect(await chat.get('versions')).toEqual({ [edited.id]: { index: 1, count: 2 } })
})

test('a copy withdraws no version by naming a message that it left out', async () => {
  const script = [['send'], ['send'], ['edit', 1], ['regenerate', 0], ['switch', 0]]
  const { app, chat } = await played(script.map(([kind, at]) => ({ kind, at })))
  await retractLast(app, chat, 2)
  await (await app.reload()).sendMessage({ text: 'Again' })
  await fork(app.thread, app.journal.thread({ sessionId: 'fork', threadId: 'main' }))
  expect(await chatOf(app, 'fork').treeFrom(0)).toEqual(await chat.treeFrom(0))
})

test('a question that followed a question is a version of the answer that took its place', async () => {
  const { app, chat } = await played([{ kind: 'send', at: 0 }])
  await retractLast(app, chat, 1)
  await (await app.reload()).sendMessage({ text: 'Next' })
  const before = await chat.get('messages')
  const body = { lastMessageId: before.at(-1).id }
  await (await app.reload()).regenerate({ messageId: before[0].id, body })
  await chat.switchTo(1, 0)
  expect(outline(await chat.get('messages'))).toEqual(outline(before))
})

test.each([1, 2])('a stale page cannot bring back a retracted question after %i hard compactions', async (count) => {
  const { app, chat } = await played(['send', 'send', 'send'].map((kind) => ({ kind, at: 0 })))
  const page = await app.reload()
  await retractLast(app, chat, 2)
  for (let keepTurns = 1; keepTurns > 1 - count; keepTurns--)
    await compact(app.thread, { mode: 'hard', keepTurns, summarize })
  await page.regenerate()
  expect(page.error.message).toMatch(/changed/i)
  expect(JSON.stringify((await app.thread.read().toArray()).events)).not.toContain('question 2')
})

test.each(['regenerates', 'edits'])(
  'a stale page that %s a summarised question does not add it again',
  async (action) => {
    const { app } = await played([{ kind: 'send', at: 0 }])
    const page = await app.reload()
    await (await app.reload()).sendMessage({ text: 'Next' })
    await compact(app.thread, { mode: 'hard', keepTurns: 1, summarize })
    const before = await app.stored()
    await (action === 'edits' ? page.sendMessage({ text: 'Again', messageId: page.messages[0].id }) : page.regenerate())
    expect(page.error.message).toMatch(/changed/i)
    expect(await app.stored()).toEqual(before)
  },
)

import {
  compact,
  exportProjection,
  exportThread,
  fork,
  modelContext,
  transcript,
  transcriptPage,
  transcriptProjection,
} from '@journal/agent'
import { load, saveSnapshot, stepsIn } from '@journal/agent/layer'
import { withoutServerOnly } from '@journal/core/layer'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { eventsOf, expectAcceptable, setup } from './setup.js'

// Few ids, so that events collide: out of order, repeated, unfinished and orphaned.
const messageId = fc.constantFrom('a', 'b', 'c', 'd', 'e')
const callId = fc.constantFrom('x', 'y')
const text = fc.constantFrom('', ' ', 'hi', '\ud83d', '\ude00', '{}')
const maybe = (value) => fc.option(value, { nil: undefined, freq: 2 })
const partId = maybe(fc.constant('p'))
const chunk = maybe(fc.constantFrom({ type: 'a' }, { type: 'b', delta: 'hi' }))
const metadata = maybe(fc.constant({ shown: 1, serverOnly: 'SECRET' }))
const secret = fc.constant({ key: 'SECRET' })
const of = (type, fields) => fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true })
const content = fc.oneof(of('text', { text }), of('file', { text }))
const event = fc.oneof(
  { weight: 6, arbitrary: of('TEXT_DELTA', { messageId, text, partId, uiChunk: chunk }) },
  { weight: 2, arbitrary: of('REASONING_DELTA', { messageId, text, serverOnly: maybe(secret) }) },
  {
    weight: 3,
    arbitrary: of('CONTENT_ADDED', { messageId, role: fc.constant('user'), content, metadata, uiChunk: chunk }),
  },
  of('CONTENT_ADDED', {
    messageId,
    role: fc.constant('system'),
    serverOnly: fc.constant({ content: { type: 'text', text: 'SECRET' } }),
  }),
  of('TEXT_MESSAGE_START', { messageId, metadata, uiChunk: chunk }),
  { weight: 3, arbitrary: of('TEXT_MESSAGE_END', { messageId, partId }) },
  of('REASONING_MESSAGE_END', { messageId, serverOnly: maybe(secret) }),
  of('TOOL_CALL_START', { messageId, callId, name: callId }),
  { weight: 2, arbitrary: of('TOOL_CALL_ARGS_DELTA', { callId, text }) },
  of('TOOL_CALL_END', {
    messageId: maybe(messageId),
    callId,
    name: maybe(callId),
    argsJson: maybe(text),
    uiChunk: chunk,
  }),
  { weight: 2, arbitrary: of('TOOL_CALL_RESULT', { callId, result: text, serverOnly: maybe(secret), metadata }) },
  of('THREAD_UPDATED', { metadata }),
  of('CLARIFICATION_REQUEST', { requestId: callId, question: text, metadata }),
  of('CLARIFICATION_RESPONSE', { requestId: callId, answer: text, serverOnly: maybe(secret) }),
  of('THREAD_MIDDLEWARE_STATE_COMMITTED', { serverOnly: fc.constant({ state: { key: 'SECRET' } }) }),
  of('MESSAGES_RETRACTED', { messageIds: fc.array(messageId, { maxLength: 1 }) }),
)
const histories = fc
  .array(fc.tuple(fc.array(event, { maxLength: 12 }), maybe(fc.constantFrom('succeeded', 'cancelled'))), {
    minLength: 1,
    maxLength: 4,
  })
  .map((runs) =>
    runs.flatMap(([events, outcome], index) =>
      outcome
        ? [
            { type: 'THREAD_RUN_STARTED', runId: `r${index}`, startedAt: 0, metadata: { uiMessageId: 'a' } },
            ...events,
            { type: 'THREAD_RUN_COMPLETED', runId: `r${index}`, outcome, completedAt: 0 },
          ]
        : events,
    ),
  )
  .filter((events) => events.length > 0)

function forAllThreads(check) {
  const { threadNamed } = setup()
  let count = 0
  const property = fc.asyncProperty(histories, fc.nat(), async (events, choice) => {
    const thread = threadNamed(`t${count++}`)
    await thread.append(events)
    await check(thread, choice, threadNamed(`fork${count}`))
  })
  return fc.assert(property, { seed: 1, numRuns: Number(process.env.JOURNAL_RUNS ?? 400) })
}

const withoutCursor = ({ cursor, ...view }) => view

test('the pure reducer agrees with replay however it is viewed on the way, and a browser with the server', () =>
  forAllThreads(async (thread, choice) => {
    const events = await eventsOf(thread)
    const step = (state, next, index) => (
      index === choice % events.length && exportProjection.view(state), exportProjection.reduce(state, next)
    )
    expect(exportProjection.view(events.reduce(step, exportProjection.initial()))).toEqual(
      withoutCursor(await exportThread(thread)),
    )
    const inBrowser = events.map(withoutServerOnly).reduce(transcriptProjection.reduce, transcriptProjection.initial())
    const shown = withoutCursor(await transcript(thread))
    expect(transcriptProjection.view(inBrowser)).toEqual(shown)
    expect(JSON.stringify(shown)).not.toContain('SECRET')
    expectAcceptable(await modelContext(thread))
  }))

const foldOf = (projection, events, state = projection.initial()) => events.reduce(projection.reduce, state)
const tracesOf = ({ messages }) => Array.from(messages.values(), ({ trace }) => trace && stepsIn(trace))

async function pagesOf(thread, last) {
  const messages = []
  for (let more = true; more; ) {
    const page = await transcriptPage(thread, { last, before: messages[0]?.id })
    expect(page.messages.length === last || !page.more).toBe(true)
    messages.unshift(...page.messages)
    more = page.more
  }
  return messages
}

test('a snapshot and its tail, on the server and in a browser, and every page, equal the plain fold', async () => {
  const { threadNamed } = setup()
  let count = 0
  // Most turns use new ids, so that a part of the snapshot is enough for them; the others reach back to old rows.
  const turn = fc.tuple(histories, fc.nat(4), fc.nat(3))
  const property = fc.asyncProperty(fc.array(turn, { minLength: 4, maxLength: 8 }), async (turns) => {
    const thread = threadNamed(`t${count++}`)
    for (const [index, [history, reach, choice]] of turns.entries()) {
      const suffix = reach === 0 ? 0 : index
      const events = JSON.parse(JSON.stringify(history).replace(/"([a-exy]|r\d)"/g, `"$1${suffix}"`))
      const cut = Math.floor((events.length * choice) / 3)
      await thread.append(events.slice(0, cut))
      await saveSnapshot(thread)
      const taken = await transcriptProjection.reduce.snapshot.take(thread, {})
      const { events: tail } = await thread.append(events.slice(cut))

      const all = await eventsOf(thread)
      const plain = foldOf(exportProjection, all)
      expect(withoutCursor(await exportThread(thread))).toEqual(exportProjection.view(plain))
      const settled = exportProjection.reduce(plain, { type: 'OTHER' }).conversation
      expect(tracesOf((await load(thread)).conversation)).toEqual(tracesOf(settled))
      const shown = transcriptProjection.view(plain)
      expect(await pagesOf(thread, 1 + choice)).toEqual(shown.messages)
      const wire = JSON.stringify(taken.data)
      expect(wire).not.toContain('SECRET')
      const restored = transcriptProjection.reduce.snapshot.restore(JSON.parse(wire))
      expect(transcriptProjection.view(foldOf(transcriptProjection, tail.map(withoutServerOnly), restored))).toEqual(
        shown,
      )
    }
  })
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.JOURNAL_RUNS ?? 400) / 10 })
})

test('lossless compaction changes no projection', () =>
  forAllThreads(async (thread) => {
    await compact(thread, { summarize: () => 'summary' })
    const views = async () => [withoutCursor(await exportThread(thread)), withoutCursor(await modelContext(thread))]
    const before = await views()
    await compact(thread, { mode: 'lossless' })
    expect(await views()).toEqual(before)
  }))

test('a fork of everything, and a hard compaction, give the model what the source and a soft compaction do', () =>
  forAllThreads(async (thread, choice, copy) => {
    const contextOf = async (of) => (await modelContext(of)).messages.map(({ role, parts }) => ({ role, parts }))
    await fork(thread, copy)
    expect(await contextOf(copy)).toEqual(await contextOf(thread))
    const options = { summarize: () => 'summary', keepTurns: choice % 2 }
    await compact(thread, options)
    await compact(copy, { ...options, mode: 'hard' })
    expect(await contextOf(copy)).toEqual(await contextOf(thread))
    expectAcceptable(await modelContext(copy))
  }))

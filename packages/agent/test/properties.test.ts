import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  compact,
  exportProjection,
  exportThread,
  fork,
  modelContext,
  transcript,
  transcriptProjection,
} from '../dist/index.js'
import { eventsOf, expectAcceptable, setup } from './setup.js'

// Few ids, so that events collide: out of order, repeated, unfinished and orphaned.
const messageId = fc.constantFrom('a', 'b', 'c', 'd', 'e')
const callId = fc.constantFrom('x', 'y')
const text = fc.constantFrom('', ' ', 'hi', '\ud83d', '\ude00', '{}')
const maybe = (value) => fc.option(value, { nil: undefined, freq: 2 })
const partId = maybe(fc.constant('p'))
const secret = fc.constant({ key: 'SECRET' })
const of = (type, fields) => fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true })
const content = of('text', { text })
const event = fc.oneof(
  { weight: 6, arbitrary: of('TEXT_DELTA', { messageId, text, partId }) },
  { weight: 2, arbitrary: of('REASONING_DELTA', { messageId, text, serverOnly: maybe(secret) }) },
  { weight: 3, arbitrary: of('CONTENT_ADDED', { messageId, role: fc.constant('user'), content }) },
  of('CONTENT_ADDED', {
    messageId,
    role: fc.constant('system'),
    serverOnly: fc.constant({ content: { type: 'text', text: 'SECRET' } }),
  }),
  of('TEXT_MESSAGE_START', { messageId }),
  { weight: 3, arbitrary: of('TEXT_MESSAGE_END', { messageId, partId }) },
  of('REASONING_MESSAGE_END', { messageId, serverOnly: maybe(secret) }),
  of('TOOL_CALL_START', { messageId, callId, name: callId }),
  { weight: 2, arbitrary: of('TOOL_CALL_ARGS_DELTA', { callId, text }) },
  of('TOOL_CALL_END', { messageId: maybe(messageId), callId, name: maybe(callId) }),
  { weight: 2, arbitrary: of('TOOL_CALL_RESULT', { callId, result: text, serverOnly: maybe(secret) }) },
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
            { type: 'THREAD_RUN_STARTED', runId: `r${index}`, startedAt: 0 },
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
    const inBrowser = events
      .map(({ serverOnly, ...sent }) => sent)
      .reduce(transcriptProjection.reduce, transcriptProjection.initial())
    const shown = withoutCursor(await transcript(thread))
    expect(transcriptProjection.view(inBrowser)).toEqual(shown)
    expect(JSON.stringify(shown)).not.toContain('SECRET')
    expectAcceptable(await modelContext(thread))
  }))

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

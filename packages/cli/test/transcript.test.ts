import { textMessage, transcriptProjection } from '@journal/agent'
import { expect, test } from 'vitest'
import { searchTextOf, textOf } from '../dist/transcript/text.js'
import { Transcript } from '../dist/transcript/transcript.js'
import { CONVERSATION } from './conversation.mjs'
import { asClaudeEntries, asRecords, CLAUDE_CODE, CODEX, COPILOTKIT, OPENAI, PI, sampleOf } from './logs.js'

const committed = (events) =>
  events.map((event, index) => ({ ...event, eventId: `e${index}`, threadSequenceNumber: index + 1, committedAt: 1 }))

function read(events, options = {}) {
  const transcript = new Transcript({ serverOnly: true, keepsPast: true, ...options })
  for (const event of events) transcript.add(event)
  return transcript
}

const said = (events, options?) => read(committed(events), options).rows().map(searchTextOf)

const EDITED = [
  { ...textMessage('user', 'first'), messageId: 'm' },
  { type: 'MESSAGES_RETRACTED', messageIds: ['m'] },
  { ...textMessage('user', 'second'), messageId: 'm' },
  { type: 'TOOL_CALL_RESULT', callId: 'lost', result: 'orphan' },
]
const THREADS = Object.entries({
  agent: [...CONVERSATION, ...EDITED],
  claude: asClaudeEntries([...CLAUDE_CODE, CLAUDE_CODE[3]]),
  codex: asRecords(CODEX),
  pi: asRecords(PI),
  openai: OPENAI,
  copilotkit: COPILOTKIT,
  langgraph: sampleOf('langgraph', 'format-1.jsonl'),
})

test.each(THREADS)('the rows of a %s thread at each past cursor are those that it had then', (_, thread) => {
  const events = committed(thread)
  for (const serverOnly of [false, true]) {
    const [whole, growing] = [read(events, { serverOnly }), read([], { serverOnly })]
    for (const event of events) {
      growing.add(event)
      expect(whole.rows(event.threadSequenceNumber)).toEqual(growing.rows())
    }
  }
})

test.each(THREADS)('a %s thread can be read from any position, and its last row keeps its key', (_, thread) => {
  const events = committed([...thread, { type: 'OWN' }])
  const { key } = read(events).rows().at(-1)
  for (const from of events.keys()) {
    const keys = read(events.slice(from))
      .rows()
      .map((row) => row.key)
    expect([new Set(keys).size, keys.at(-1)]).toEqual([keys.length, key])
  }
})

test.each(THREADS)('a %s thread with any one field gone wrong is still read', (_, thread) => {
  function* spoilt(value) {
    yield* [null, 7, 'constructor', [null], {}]
    if (typeof value !== 'object' || value === null) return
    for (const key of Object.keys(value)) {
      for (const odd of spoilt(value[key])) yield Object.assign(structuredClone(value), { [key]: odd })
    }
  }
  const kinds = [
    ...new Map(thread.map((event) => [event.type.endsWith('_DELTA') || JSON.stringify(event), event])).values(),
  ]
  for (const [index, event] of kinds.entries()) {
    for (const odd of spoilt(event)) {
      if (typeof odd?.type !== 'string') continue
      const events = [...kinds.slice(Math.max(0, index - 2), index), odd, ...kinds.slice(index + 1, index + 3)]
      expect(said(events).join()).not.toMatch(/undefined|\[object/)
    }
  }
})

test("an agent's messages are those of its transcript", () => {
  const events = committed([...CONVERSATION, ...EDITED])
  const { initial, reduce, view } = transcriptProjection
  const { messages, metadata } = view(events.reduce(reduce, initial()))
  const transcript = read(events, { serverOnly: false })
  expect(transcript.rows().flatMap((row) => row.message ?? [])).toEqual(messages)
  expect(transcript.metadata()).toEqual(metadata)
})

test('a row that has not changed is the same object', () => {
  const events = committed(CONVERSATION)
  const transcript = read(events.slice(0, -3))
  const before = [...transcript.rows()]
  transcript.add(events.at(-3))
  expect(transcript.rows().filter((row) => !before.includes(row))).toMatchObject([{ key: before.at(-1).key }])
})

test('a CopilotKit thread has each message once, and one note for a run that failed', () => {
  expect(said(COPILOTKIT)).toEqual([
    'user\nIs the disk full?',
    'assistant\nsh\n{}\n9%',
    'assistant\nNo, it',
    'Run failed\nOverloaded',
  ])
  const transcript = read(committed(COPILOTKIT))
  expect(transcript.rows()[2].message.status).toBe('incomplete')
  expect(transcript.runs.map(({ outcome }) => outcome)).toEqual(['succeeded', 'failed'])
})

test('items that an OpenAI session has popped are gone, results too', () => {
  expect(said(OPENAI.slice(0, -1))).toEqual(['user\nIs the disk full?', 'assistant\nsh\n{}\n9%', 'assistant\nNo.'])
  expect(said(OPENAI)).toEqual(['user\nIs the disk full?', 'assistant\nsh\n{}', expect.stringContaining('Removed')])
})

test('a Claude entry that is written again keeps its place and its result', () => {
  const again = structuredClone(CLAUDE_CODE[3])
  again.message.content[0].name = 'bash'
  expect(said(asClaudeEntries([...CLAUDE_CODE, again]))).toEqual(
    said(asClaudeEntries(CLAUDE_CODE)).with(2, 'assistant\nbash\n{"run":"df"}\ndf: not found'),
  )
})

test.each([
  'Exit code: 2\nWall time: 0 seconds\nOutput:\n',
  'Chunk ID: a\nWall time: 1 seconds\nProcess exited with code 2\n',
])('a Codex command that gave %j has failed, unless that is only what it printed', (output) => {
  const hasFailed = (output) => {
    const record = { ...CODEX[4], payload: { ...CODEX[4].payload, output } }
    return read(committed(asRecords([record]))).rows()[0].message.parts[0].result.isError
  }
  expect([output, output.replace('2', '0'), `Output:\n${output}`].map(hasFailed)).toEqual([true, false, false])
})

test('a failed compaction and the private message of a failed run have rows', () => {
  const events = [
    { type: 'COMPACTION', compactionId: 'c', status: 'failed', reason: 'too long' },
    {
      type: 'THREAD_RUN_COMPLETED',
      runId: 'r',
      outcome: 'failed',
      completedAt: 0,
      serverOnly: { errorMessage: 'secret' },
    },
  ]
  expect(said(events)).toEqual(['Compaction failed\ntoo long', 'Run failed\nsecret'])
  expect(said(events, { serverOnly: false })[1]).toBe('Run failed\nThe message of a thrown error is serverOnly.')
})

test.each(['2026-05-06 07:08:01Z', '2026-05-06T09:08:01+0200'])('a record may spell its time as %s', (timestamp) => {
  const [{ message }] = read(committed(asRecords([{ ...CLAUDE_CODE[1], timestamp }]))).rows()
  expect(message.createdAt).toBe(Date.UTC(2026, 4, 6, 7, 8, 1))
})

test('neighbouring damage is one row', () => {
  const transcript = read([])
  for (const at of [1, 2]) transcript.addDamage({ generation: 1, first: at, last: at })
  expect(transcript.rows()).toMatchObject([{ damage: { first: 1, last: 2 } }])
})

test('the bytes of an image become a label, and a result that only looks like a file stays JSON', () => {
  const image = { type: 'image', source: { media_type: 'image/png', data: 'A'.repeat(99) } }
  expect(textOf([{ type: 'text', text: 'See' }, image])).toBe('See\n[image image/png]')
  expect(textOf({ type: 'file', size: 3 })).toBe('{"type":"file","size":3}')
})

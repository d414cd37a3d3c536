import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { RecordsProvider } from '../dist/index.js'
import { childOf, encode, exportOf, forkMarker, say, textOf } from './exports.ts'

const parent = textOf([say('one'), say('two')])
const child = textOf([say('one'), forkMarker(1)], childOf('parent', 1))

test('payloads go by the body of each event', () => {
  const events = [
    say('hi'),
    { tool: { id: 'c', tool: 'read' } },
    { result: { id: 'c', is_error: true } },
    { result: { id: 'd' } },
    { usage: {} },
  ]
  expect(new RecordsProvider([textOf(events)]).replay().events.map(({ payload }) => payload)).toEqual([
    { kind: 'turn', role: 'user' },
    { kind: 'tool-call', callId: 'c', toolName: 'read', state: 'requested' },
    { kind: 'tool-call', callId: 'c', toolName: 'read', state: 'failed' },
    { kind: 'tool-call', callId: 'd', toolName: 'unknown', state: 'completed' },
    { kind: 'artifact' },
  ])
})

test('an event has a derived id, an escaped key, a time and its bytes', () => {
  const document = exportOf([say('hi')], { uid: 'a/b (c)' })
  const provider = new RecordsProvider([JSON.stringify(document)])
  const [event] = provider.replay().events
  const digest = createHash('sha256').update(`a/b (c)\n${document.source_head.hash}`).digest()
  const inGuidOrder = [3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15].map((index) => digest[index])
  expect(event.eventId.replaceAll('-', '')).toBe(Buffer.from(inGuidOrder).toString('hex'))
  expect(event).toMatchObject({
    occurredAt: '1970-01-01T00:00:00Z',
    reference: { key: 'agentsessions/a%2Fb%20%28c%29/1' },
  })
  expect(Buffer.from(provider.readRecord(event)).toString('base64')).toBe(encode(say('hi')))
})

test('positions run through the sessions, page by page', () => {
  const provider = new RecordsProvider([parent, child])
  const first = provider.replay({ limit: 3 })
  expect(first).toMatchObject({ cursor: 'agentsessions:3', hasMore: true })
  expect(provider.replay({ after: first.cursor })).toMatchObject({
    events: [{ sessionId: 'child', seq: 2, position: 4 }],
    hasMore: false,
  })
})

test('a subscription to one session ends at its last record', async () => {
  const positions = []
  for await (const { position } of new RecordsProvider([parent, child]).subscribe({ sessionId: 'child' }))
    positions.push(position)
  expect(positions).toEqual([3, 4])
})

test('a cursor from elsewhere or the future, and a page over 1,000, are refused', () => {
  const provider = new RecordsProvider([parent, child])
  const refused = [
    { after: 'agentsessions:5' },
    { after: 'agentsessions:1.5' },
    { after: '2' },
    { after: 'agentsessions:3', sessionId: 'parent' },
    { limit: 1001 },
  ]
  for (const options of refused)
    expect(() => provider.replay(options)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }))
})

test('an export, fork or head that does not verify is not replayed', () => {
  const refusal = (reason) => expect.objectContaining({ code: 'UNVERIFIED_EXPORT', reason })
  expect(() => new RecordsProvider(['{}'])).toThrow(refusal('invalid_document'))
  expect(() => new RecordsProvider([child, textOf([say('other')])])).toThrow(refusal('fork_prefix'))
  expect(() => new RecordsProvider([{ text: parent, head: { seq: 3, hash: '' } }])).toThrow(refusal('head_mismatch'))
})

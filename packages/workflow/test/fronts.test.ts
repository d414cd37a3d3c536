import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PendingMessages } from '../dist/messages/pending-messages.js'

const idsOf = (messages) => Array.from(messages, ({ messageId }) => messageId)

function sent(threadSequenceNumber, { to = 'b', mode = 'queued', conversationId = 'c' } = {}) {
  return { type: 'MESSAGE_SENT', threadSequenceNumber, participantId: to === 'a' ? 'b' : 'a', to, mode, conversationId }
}

test('a claim looks at one message of a long conversation', () => {
  let pending = PendingMessages.of([])
  for (let id = 1; id <= 1000; id++) pending = pending.after(sent(id, { conversationId: `${id % 2}` }))
  expect(idsOf(pending.fronts('b'))).toEqual([1, 2])
  expect(idsOf(pending.after({ type: 'MESSAGE_ACKNOWLEDGED', messageId: 1 }).fronts('b'))).toEqual([2, 3])
})

test("a claim looks at every message that leads its conversation, in the inbox's order", () => {
  const send = fc.record({
    to: fc.constantFrom('a', 'b', 'b'),
    mode: fc.constantFrom('queued', 'queued', 'immediate'),
    conversationId: fc.constantFrom('x', 'y', 'z'),
  })
  function holds(steps) {
    let pending = PendingMessages.of([])
    for (const [index, step] of steps.entries()) {
      const all = idsOf(pending.all())
      if (typeof step === 'object') pending = pending.after(sent(index + 1, step))
      else if (all.length > 0) pending = pending.after({ type: 'MESSAGE_CLOSED', messageId: all[step % all.length] })
      for (const state of [pending, PendingMessages.of([...pending.all()])]) {
        const fronts = idsOf(state.fronts('b'))
        const leads = (message) => idsOf(state.conversationOf(message))[0] === message.messageId
        const wanted = [...state.inbox('b')].filter((message) => leads(message) || fronts.includes(message.messageId))
        expect(fronts).toEqual(idsOf(wanted))
      }
    }
  }
  fc.assert(fc.property(fc.array(fc.oneof(send, send, fc.nat(20)), { size: 'medium' }), holds), {
    seed: 1,
    numRuns: 60,
  })
})

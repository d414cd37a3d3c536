import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PendingMessages } from '../dist/messages/pending-messages.js'

const NOW = 10
const idsOf = (messages) => Array.from(messages, ({ messageId }) => messageId)

function sent(threadSequenceNumber, { to = 'b', mode = 'queued', conversationId = 'c' } = {}) {
  const participantId = to === 'a' ? 'b' : 'a'
  return { type: 'MESSAGE_SENT', threadSequenceNumber, participantId, to, mode, conversationId, maxAttempts: 3 }
}

test('a claim looks at one message of a long conversation', () => {
  let pending = PendingMessages.of([])
  for (let id = 1; id <= 1000; id++) pending = pending.after(sent(id, { conversationId: `${id % 2}` }))
  expect(idsOf(pending.fronts('b', NOW))).toEqual([1, 2])
  expect(idsOf(pending.after({ type: 'MESSAGE_ACKNOWLEDGED', messageId: 1 }).fronts('b', NOW))).toEqual([2, 3])
})

test('a claim passes over a leased message until its lease ends', () => {
  const pending = PendingMessages.of([])
    .after(sent(1))
    .after({ type: 'MESSAGE_ADMITTED', messageId: 1, expiresAt: 99 })
    .after({ type: 'MESSAGE_CLAIMED', messageId: 1, serverOnly: { owner: 'one' }, leaseExpiresAt: NOW + 1 })
  expect([NOW, NOW + 1].map((now) => idsOf(pending.fronts('b', now)))).toEqual([[], [1]])
  expect(idsOf(pending.after({ type: 'MESSAGE_RELEASED', messageId: 1 }).fronts('b', NOW))).toEqual([1])
})

test("a claim looks at every message that leads its conversation and is not delayed, in the inbox's order", () => {
  const send = fc.record({
    to: fc.constantFrom('a', 'b', 'b'),
    mode: fc.constantFrom('queued', 'queued', 'immediate'),
    conversationId: fc.constantFrom('x', 'y', 'z'),
  })
  const delay = fc.record({ which: fc.nat(20), notBefore: fc.nat(20), expiresAt: fc.nat(40) })
  function holds(steps) {
    let pending = PendingMessages.of([])
    for (const [index, step] of steps.entries()) {
      const all = idsOf(pending.all())
      if (step.to) pending = pending.after(sent(index + 1, step))
      else if (all.length > 0 && typeof step === 'object') {
        const change = { ...step, messageId: all[step.which % all.length] }
        pending = pending.after({ type: 'MESSAGE_DELAYED', ...change }).after({ type: 'MESSAGE_ADMITTED', ...change })
      } else if (all.length > 0) pending = pending.after({ type: 'MESSAGE_CLOSED', messageId: all[step % all.length] })
      for (const state of [pending, PendingMessages.of([...pending.all()])]) {
        const fronts = idsOf(state.fronts('b', NOW))
        const leads = (message) => idsOf(state.conversationOf(message))[0] === message.messageId
        const awake = [...state.inbox('b')].filter(({ notBefore, expiresAt }) => !(notBefore > NOW && expiresAt > NOW))
        const wanted = awake.filter((message) => leads(message) || fronts.includes(message.messageId))
        expect(fronts).toEqual(idsOf(wanted))
      }
    }
  }
  fc.assert(fc.property(fc.array(fc.oneof(send, send, delay, fc.nat(20)), { size: 'medium' }), holds), {
    seed: 1,
    numRuns: 60,
  })
})

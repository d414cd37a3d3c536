import { expect, test } from 'vitest'
import { finish, refusal } from '../world.ts'

export function messages(world) {
  test('a message is admitted, claimed, presented and acknowledged, and each step can be repeated', async () => {
    const { workflow, send, claim, statusOf } = await world()
    const sent = await send('m')
    expect(await statusOf(sent)).toBe('admitted')
    const held = await claim()
    expect(held).toMatchObject({ attempt: 1, message: { from: 'a', payload: { key: 'm' } } })
    expect([await claim(), await claim('two'), await statusOf(sent)]).toEqual([held, undefined, 'claimed'])
    await refusal(workflow.acknowledge(held), 'MESSAGE_NOT_PRESENTED')
    await workflow.present(held)
    expect([await finish(workflow, held), await workflow.acknowledge(held)]).toEqual([
      { isDuplicate: false },
      { isDuplicate: true },
    ])
    expect(await statusOf(sent)).toBe('acknowledged')
  })

  test('a key is remembered after its message has ended, and not for other content', async () => {
    const { workflow, send, claim, open, clock } = await world()
    const sent = await send('m')
    await finish(workflow, await claim())
    clock.now += 5
    const cold = open()
    const [again, claimed] = await Promise.all([send('m', {}, cold), claim('one', {}, cold)])
    expect([again, claimed]).toEqual([{ ...sent, isDuplicate: true }, undefined])
    await refusal(send('m', { payload: {} }), 'IDEMPOTENCY_CONFLICT')
  })

  test('a stale claimant can do nothing, even if its clock says that its lease lives', async () => {
    const { send, claim, open, clock, workflow } = await world()
    const start = clock.now
    const behind = open({ clock: () => start })
    await send('m')
    const stale = await claim('one', { leaseMs: 1000 }, behind)
    await behind.present(stale)
    clock.now += 1000
    await refusal(workflow.acknowledge(stale), 'CLAIM_LOST')
    const fresh = await claim('one')
    expect([fresh.fence > stale.fence, fresh.attempt]).toEqual([true, 2])
    await refusal(behind.acknowledge(stale), 'CLAIM_LOST')
    await refusal(behind.present(stale), 'CLAIM_LOST')
    await finish(workflow, fresh)
    await refusal(behind.acknowledge(stale), 'CLAIM_LOST')
  })

  test('immediate goes before queued, but never overtakes within a conversation', async () => {
    const { workflow, send, claim } = await world()
    await Promise.all([
      send('queued', { conversationId: 'c' }),
      send('behind it', { conversationId: 'c', mode: 'immediate' }),
      send('last'),
      send('progress', { purpose: 'progress', mode: 'immediate' }),
      send('first', { mode: 'immediate' }),
    ])
    const order = []
    for (let held; (held = await claim()); await finish(workflow, held)) order.push(held.message.payload.key)
    expect(order).toEqual(['first', 'queued', 'behind it', 'last'])
  })

  test('a conversation waits for its earlier message in either direction, until that expires', async () => {
    const { send, claim, clock } = await world()
    await Promise.all([
      send('back', { from: 'b', to: 'a', conversationId: 'c', ttlMs: 10 }),
      send('m', { conversationId: 'c' }),
    ])
    expect(await claim()).toBeUndefined()
    clock.now += 10
    expect((await claim()).message.payload.key).toBe('m')
  })

  test('an expired message, or one past its attempts, is closed and not delivered', async () => {
    const { send, claim, clock, statusOf, stored, workflow } = await world()
    const sent = await Promise.all([send('poison', { maxAttempts: 1 }), send('brief', { ttlMs: 50 })])
    await claim('one', { leaseMs: 100 })
    const brief = await claim('two')
    clock.now += 100
    await refusal(workflow.present(brief), 'CLAIM_LOST')
    expect(await claim()).toBeUndefined()
    expect(await Promise.all(sent.map(statusOf))).toEqual(['attempts-exhausted', 'expired'])
    expect(await stored('MESSAGE_CLOSED')).toHaveLength(2)
  })

  test('a reply needs an acknowledged original, reversed parties and its request id', async () => {
    const { workflow, send, claim, open } = await world()
    const { messageId, conversationId } = await send('q', { purpose: 'question', requestId: 'r' })
    const reply = { from: 'b', to: 'a', replyTo: { messageId, requestId: 'r' } }
    await refusal(send('early', reply), 'REPLY_UNAVAILABLE')
    await finish(workflow, await claim())
    await refusal(send('same way', { replyTo: reply.replyTo }), 'REPLY_UNAVAILABLE')
    await refusal(send('other', { ...reply, replyTo: { messageId, requestId: 'x' } }), 'REPLY_UNAVAILABLE')
    expect(await send('answer', reply, open())).toMatchObject({ conversationId, replyTo: messageId })
  })

  test('a restart voids claims, and closes the messages that were bound to the old execution', async () => {
    const { workflow, send, claim, statusOf } = await world()
    const [free, bound] = await Promise.all([send('free'), send('bound', { recipientFence: 1 })])
    const held = await claim()
    await workflow.restart('b', 2)
    await refusal(workflow.present(held), 'CLAIM_LOST')
    await refusal(claim('one', { executionFence: 1 }), 'STALE_FENCE')
    await refusal(workflow.restart('b', 1), 'STALE_FENCE')
    expect([(await claim()).messageId, await statusOf(bound)]).toEqual([free.messageId, 'stale-fence'])
  })

  test('a participant that has ended gets no more messages', async () => {
    const { workflow, send, statusOf } = await world()
    const sent = await send('m')
    await workflow.end('b', 'cancelled')
    expect(await statusOf(sent)).toBe('cancelled')
    await refusal(send('late'), 'PARTICIPANT_ENDED')
  })

  test('processes that race for messages get each one once', async () => {
    const { send, claim, open } = await world()
    const sent = await Promise.all(['1', '2', '3', '4', '5', '6'].map((key) => send(key)))
    const claimed = []
    async function work(owner) {
      const process = open()
      for (let held; (held = await claim(owner, {}, process)); await finish(process, held)) claimed.push(held.messageId)
    }
    await Promise.all(['x', 'y', 'z'].map(work))
    expect(claimed.sort((a, b) => a - b)).toEqual(sent.map(({ messageId }) => messageId))
  })
}

import { expect, test } from 'vitest'
import { onQuestion, refusal } from '../world.ts'

const activity = ({ events }) => events.filter(({ type }) => type === 'ACTIVITY').map(({ eventId }) => eventId)

export function history(world) {
  test('participants that race to join do so once, under one pin and one gapless position', async () => {
    const { open } = await world()
    const [one, two] = [open({}, 'new'), open({}, 'new')]
    await Promise.all([one.join('x'), two.join('x'), two.join('y'), one.join('y')])
    expect((await one.replay()).events.map(({ position, type }) => [position, type])).toEqual([
      [1, 'WORKFLOW_STARTED'],
      [2, 'PARTICIPANT_JOINED'],
      [3, 'PARTICIPANT_JOINED'],
    ])
  })

  test('workflows stay out of the listings of chats', async () => {
    const { journal, put } = await world()
    await put('m')
    expect([await journal.threads().toArray(), await journal.sessions().toArray()]).toEqual([[], []])
  })

  test('an event id is idempotent across the workflow, within a commit and from another process', async () => {
    const { note, open } = await world()
    const [first, twin] = await Promise.all([note('a', 'e'), note('a', 'e')])
    expect([first.duplicates, twin]).toEqual([0, { events: first.events, duplicates: 1 }])
    expect(await note('a', 'e', {}, open())).toEqual(twin)
    await refusal(note('b', 'e'), 'EVENT_ID_CONFLICT')
    await refusal(note('a', 'e', { data: { changed: true } }), 'EVENT_ID_CONFLICT')
  })

  test('a replay pages through the workflow or one participant', async () => {
    const { workflow, note } = await world()
    await Promise.all([note('a', 'a1'), note('b', 'b1'), note('a', 'a2'), note('b', 'b2')])
    expect(activity(await workflow.replay())).toEqual(['a1', 'b1', 'a2', 'b2'])
    const first = await workflow.replay({ participantId: 'a', limit: 2 })
    const rest = await workflow.replay({ participantId: 'a', after: first.cursor })
    expect([activity(first), first.hasMore, activity(rest), rest.hasMore]).toEqual([['a1'], true, ['a2'], false])
    expect(await workflow.replay({ participantId: 'a', after: rest.cursor })).toEqual({ ...rest, events: [] })
  })

  test('a cursor of another participant or workflow, or from the future, is refused', async () => {
    const { workflow, open } = await world()
    const other = open({}, 'other')
    await other.join('a')
    const { cursor } = await workflow.replay({ participantId: 'a' })
    const future = Buffer.from(`${Buffer.from(cursor, 'base64url').toString()}0`).toString('base64url')
    await refusal(workflow.replay({ participantId: 'b', after: cursor }), 'INVALID_CURSOR')
    await refusal(workflow.replay({ after: cursor }), 'INVALID_CURSOR')
    await refusal(other.replay({ participantId: 'a', after: cursor }), 'INVALID_CURSOR')
    await refusal(workflow.replay({ participantId: 'a', after: future }), 'INVALID_CURSOR')
    await refusal(workflow.replay({ after: 'nonsense' }), 'INVALID_CURSOR')
  })

  test('a subscription gets what another process sends, stops at its limit and gives a cursor', async () => {
    const { workflow, open, send, note } = await world()
    const subscription = open().subscribe({ participantId: 'b', maxEvents: 2 })
    const types = []
    for await (const { type } of subscription) if (types.push(type) === 1) await send('m')
    await note('b', 'later')
    expect(types).toEqual(['PARTICIPANT_JOINED', 'MESSAGE_SENT'])
    expect((await workflow.replay({ participantId: 'b', after: subscription.cursor })).events).toMatchObject([
      { eventId: 'later' },
    ])
  })

  test('a missing or changed provider blocks access, and a new default moves nothing', async () => {
    const old = { providerId: 'old', optionsRevision: 3 }
    const { open, note } = await world({ providers: [old] })
    await refusal(open({ providers: [{ providerId: 'new' }] }).replay(), 'PROVIDER_MISSING')
    await refusal(note('a', 'e', {}, open({ providers: [{ ...old, resourceGeneration: 2 }] })), 'PROVIDER_CHANGED')
    const moved = open({ providers: [{ providerId: 'new' }, old] })
    await moved.join('c')
    expect(await moved.provider()).toMatchObject(old)
  })

  test('authority that is withdrawn just before the commit stops that call alone', async () => {
    const { open, note, workflow } = await world()
    const withdrawn = onQuestion(2, () => false)
    const guarded = open({ authority: ({ participantId }) => participantId === 'b' || withdrawn() })
    await Promise.all([refusal(note('a', 'no', {}, guarded), 'FORBIDDEN'), note('b', 'yes', {}, guarded)])
    expect(activity(await workflow.replay())).toEqual(['yes'])
  })

  test('a fork inherits its ancestors up to each cursor, by reference', async () => {
    const { workflow, note, stored } = await world()
    const [{ events }] = await Promise.all([note('a', 'a1'), note('a', 'a2')])
    const request = { participantId: 'child', from: 'a', cursor: events[0].cursor }
    const child = await workflow.fork(request)
    expect(child.forkedFrom).toEqual({ participantId: 'a', position: events[0].position })
    expect(await workflow.fork(request)).toEqual(child)
    await workflow.fork({
      participantId: 'grandchild',
      from: 'child',
      cursor: (await note('child', 'c1')).events[0].cursor,
    })
    await Promise.all([note('child', 'c2'), note('grandchild', 'g1')])
    expect(activity(await workflow.replay({ participantId: 'grandchild' }))).toEqual(['a1', 'c1', 'g1'])
    expect(await stored('ACTIVITY')).toHaveLength(5)
    await refusal(workflow.fork({ ...request, participantId: 'b' }), 'PARTICIPANT_EXISTS')
    await refusal(workflow.fork({ ...request, participantId: 'x', from: 'b' }), 'INVALID_CURSOR')
  })

  test('a deleted workflow is gone for a process that knew it, and starts afresh', async () => {
    const { workflow, open, note } = await world()
    const { cursor } = await workflow.replay()
    await open().delete()
    await refusal(note('a', 'e'), 'WORKFLOW_NOT_FOUND')
    await workflow.join('c')
    expect(await workflow.participants()).toMatchObject([{ participantId: 'c' }])
    await refusal(workflow.replay({ after: cursor }), 'INVALID_CURSOR')
  })
}

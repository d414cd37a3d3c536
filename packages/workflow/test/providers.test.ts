import { RecordsProvider } from '@journal/agentsessions'
import { Journal, memoryStore } from '@journal/memory'
import { memoryObjects, Workflows, workflowJournal } from '@journal/workflow'
import { expect, test } from 'vitest'
import { say, textOf } from '../../agentsessions/test/exports.ts'
import { bytesOf, refusal } from './world.ts'

const journal = () => new Journal(memoryStore())
const provider = (providerId) => ({ providerId, journal: journal() })
const names = async (workflow) => (await workflow.participants()).map(({ participantId }) => participantId)
const lengthIn = async (one) =>
  (await workflowJournal(one).thread({ sessionId: 'p', threadId: 'w' }).head()).sequenceNumber

function open(home, providers, options = {}) {
  const workflows = new Workflows(home, { authority: () => true, providers, ...options })
  return Object.assign(workflows.workflow({ projectId: 'p', workflowId: 'w', actor: 'x' }), { workflows })
}

test("a workflow stays in its provider's journal when the default changes", async () => {
  const [home, first, second] = [journal(), provider('first'), provider('second')]
  const workflow = open(home, [first])
  await Promise.all([
    workflow.join('a'),
    workflow.append({ participantId: 'a', events: [{ eventId: 'e', kind: 'k' }] }),
  ])
  const moved = open(home, [second, first])
  await moved.join('b')
  expect([await names(moved), await lengthIn(first.journal), await lengthIn(second.journal)]).toEqual([
    ['a', 'b'],
    4,
    0,
  ])
})

test('a provider that is missing, or has lost the history, blocks access and starts nothing', async () => {
  const [home, first, second] = [journal(), provider('first'), provider('second')]
  await open(home, [first]).join('a')
  await refusal(open(home, [second]).join('a'), 'PROVIDER_MISSING')
  await refusal(open(home, [provider('first')]).join('a'), 'PROVIDER_CHANGED')
  await refusal(open(home, [{ providerId: 'first' }]).join('a'), 'PROVIDER_CHANGED')
  await refusal(open(home, [provider('first')]).delete(), 'PROVIDER_CHANGED')
  expect(await lengthIn(second.journal)).toBe(0)
})

test('two processes with different defaults start one workflow', async () => {
  const [home, first, second] = [journal(), provider('first'), provider('second')]
  await Promise.all([open(home, [first, second]).join('a'), open(home, [second, first]).join('b')])
  expect((await names(open(home, [first, second]))).sort()).toEqual(['a', 'b'])
})

test('a workflow is found in the journal that used to be the home one', async () => {
  const [home, old] = [journal(), provider('journal')]
  await open(old.journal).join('a')
  const moved = open(home, [{ providerId: 'new' }, old])
  expect(await names(moved)).toEqual(['a'])
  await moved.join('b')
  await refusal(open(home, [{ providerId: 'new' }]).replay(), 'PROVIDER_MISSING')
})

test("a delete frees the id, and a sweep reaches the provider's material", async () => {
  const [home, first, second] = [journal(), provider('first'), provider('second')]
  const workflow = open(home, [second, first], { objects: memoryObjects() })
  await workflow.join('a', { providerId: 'first' })
  await workflow.putMaterial({ participantId: 'a', eventId: 'm', kind: 'artifact', bytes: bytesOf('m') })
  await workflow.delete()
  expect((await workflow.workflows.sweep()).removed).toBe(1)
  await workflow.join('b')
  expect((await workflow.provider()).providerId).toBe('second')
})

test('a join that the authority refuses pins nothing', async () => {
  const home = journal()
  await refusal(open(home, [provider('first')], { authority: () => false }).join('a'), 'FORBIDDEN')
  expect(await lengthIn(home)).toBe(0)
})

test('AgentSessions records are a read-only workflow, with cursors that hold in any process', async () => {
  const home = journal()
  const serving = (...texts) => [{ providerId: 'records', records: new RecordsProvider([textOf(texts.map(say))]) }]
  const workflow = open(home, [{ providerId: 'journal' }, ...serving('one', 'two')])
  await workflow.join('parent', { providerId: 'records' })
  const { events, cursor } = await workflow.replay({ participantId: 'parent', limit: 2 })
  expect(events[1]).toMatchObject({ type: 'ACTIVITY', kind: 'turn', data: { role: 'user' } })
  const other = open(home, serving('one', 'two'))
  const rest = await other.replay({ participantId: 'parent', after: cursor, includePrivate: true })
  expect(JSON.stringify(rest.events)).toMatch(/^(?!.*"one").*"two"/)
  const append = () => other.append({ participantId: 'parent', events: [{ eventId: 'e', kind: 'k' }] })
  for (const write of [append, () => other.join('new'), () => other.end('parent', 'completed')])
    await refusal(write(), 'CAPABILITY_MISSING')
  await refusal(open(home, serving('one')).replay(), 'PROVIDER_CHANGED')
  await refusal(open(home).replay(), 'PROVIDER_MISSING')
})

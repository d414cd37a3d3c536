import { randomUUID } from 'node:crypto'
import { Journal, memoryStore } from '@journal/memory'
import { memoryObjects, Workflows, workflowJournal } from '@journal/workflow'
import { expect } from 'vitest'

export const DAY = 86_400_000

export const bytesOf = (text) => new TextEncoder().encode(text)

export const refusal = (promise, code) => expect(promise).rejects.toMatchObject({ code })

/** A workflow that `a` and `b` have joined, in a namespace of its own. Each `open` stands for another process. */
export async function createWorld(journals = [new Journal(memoryStore())], shared = {}) {
  const name = randomUUID()
  const views = journals.map((journal) => journal.namespace(name))
  const clock = { now: 1_800_000_000_000 }
  const objects = memoryObjects()
  let opened = 0

  function open(options = {}, workflowId = 'w') {
    const settings = { authority: () => true, clock: () => clock.now, objects, ...shared, ...options }
    const workflows = new Workflows(views[opened++ % views.length], settings)
    return Object.assign(workflows.workflow({ projectId: 'p', workflowId, actor: 'tester' }), { workflows })
  }

  const workflow = open()
  await Promise.all([workflow.join('a'), workflow.join('b')])
  const thread = workflowJournal(views[0]).thread({ sessionId: 'p', threadId: 'w' })
  return {
    journal: views[0],
    thread,
    clock,
    objects,
    open,
    workflow,
    stored: async (type) => (await thread.read().toArray()).events.filter((event) => event.type === type),
    note: (participantId, eventId, more = {}, on = workflow) =>
      on.append({ participantId, events: [{ eventId, kind: 'turn', ...more }] }),
    send: (key, more = {}, on = workflow) =>
      on.send({ from: 'a', to: 'b', idempotencyKey: key, payload: { key }, ...more }),
    claim: (owner = 'one', more = {}, on = workflow) => on.claim({ participantId: 'b', owner, ...more }),
    put: (eventId, more = {}, on = workflow) =>
      on.putMaterial({ participantId: 'a', eventId, kind: 'artifact', bytes: bytesOf(eventId), ...more }),
    read: ({ materialId }, more = {}, on = workflow) => on.readMaterial({ participantId: 'b', materialId, ...more }),
    statusOf: async ({ messageId }) => (await workflow.message({ participantId: 'a', messageId })).status,
  }
}

export async function finish(workflow, claim) {
  const [, acknowledged] = await Promise.all([workflow.present(claim), workflow.acknowledge(claim)])
  return acknowledged
}

/** An authority that runs `action` when it is asked for the nth time, and gives what that gives. */
export function onQuestion(nth, action) {
  let asked = 0
  return () => (++asked === nth ? action() : true)
}

// One process of the team in team.ci.test.ts. It has no code for failure.
import { setTimeout as sleep } from 'node:timers/promises'
import { openJournal } from '@journal/stores'
import { Workflows } from '@journal/workflow'

const { location, participantId } = JSON.parse(process.argv[2])
const where = { projectId: 'p', workflowId: 'w' }
const used = { ...where, participantId, meter: 'llm', modelId: 'm', measurements: { requests: 1 } }
const workflow = new Workflows(await openJournal(location), {
  authority: (request) => request.actor === request.participantId,
  usageReceipts: (receiptId) => ({ receiptId, ...used }),
  rateCards: [{ id: 'list', version: '1', meter: 'llm', unit: 'USD', models: { m: { requests: '0.01' } } }],
}).workflow({ ...where, actor: participantId })

process.on('disconnect', () => process.exit())
await workflow.work({
  participantId,
  leaseMs: 2000,
  async handle({ messageId, payload, conversationId }) {
    process.send('working')
    await sleep(5)
    await workflow.recordUsage({ participantId, receiptId: String(messageId) })
    if (participantId === 'reviewer') return { send: [{ to: 'planner', payload, conversationId }] }
    return {
      send: [{ to: 'reviewer', payload, conversationId, maxAttempts: 20 }],
      reply: { payload, purpose: 'progress' },
    }
  },
})

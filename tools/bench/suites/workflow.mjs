// Messages a second, and whether a cold claim slows as a workflow grows.
import assert from 'node:assert/strict'
import { figure } from '../harness/format.mjs'
import { median } from '../harness/ratios.mjs'
import { durationOf, rateOf } from '../harness/timing.mjs'
import { withBackend } from '../stores/backends.mjs'
import { open } from '../stores/journal.mjs'

export const title = 'Workflows'
export const filters = { store: ['sqlite', 'postgres'], workload: ['messages', 'cold-claim'] }

/** Processes, and workers in each, all on one workflow. */
const CROWDS = [
  [1, 1],
  [1, 64],
  [3, 1],
  [3, 64],
]
const EVENTS_A_MESSAGE = 5
const COLD_CLAIMS = 41
const TOLERANCE = 2

export async function run(bench) {
  for (const store of filters.store.filter((name) => bench.wants('store', name))) {
    await withBackend(store, async ({ createPlace, server }) => {
      const place = await createPlace()
      const configs = ['journal', 'second', 'third'].map((name) => ({ name, place }))
      const record = (workload, text, met) => bench.record({ store, server, workload, text, met })
      await bench.withContenders(import.meta.url, configs, async (processes) => {
        if (bench.wants('workload', 'messages')) await messages(bench, processes, record)
        if (bench.wants('workload', 'cold-claim')) await coldClaim(bench, processes[0], record)
      })
    })
  }
}

async function messages(bench, processes, record) {
  for (const [count, workers] of CROWDS) {
    const crowd = processes.slice(0, count)
    const sample = (ms) =>
      Promise.all(crowd.map((one) => one.call('run', 'exchange', `${count}x${workers}`, workers, ms)))
    await sample(bench.size(1000))
    const rates = (await sample(bench.size(5000))).map(({ value }) => value)
    const total = rates.reduce((sum, rate) => sum + rate)
    const shares = count > 1 ? `, the slowest process ${figure(Math.min(...rates))}` : ''
    record(`messages, ${count} × ${workers} workers`, `${figure(total)} sent and acknowledged a second${shares}`)
  }
}

async function coldClaim(bench, process, record) {
  const sizes = [1000, Math.max(2000, bench.size(100_000))]
  const [small, large] = await process.call('run', 'coldClaims', sizes)
  const text = `${figure(small)} ms at ${figure(sizes[0])} events, ${figure(large)} ms at ${figure(sizes[1])}`
  record('cold claim', text, large <= small * TOLERANCE)
}

export async function contender({ name, place }) {
  const { Workflows } = await import('@journal/workflow')
  const { journal, close } = await open(place, {})
  const workflowOn = (on, workflowId) =>
    new Workflows(on, { authority: () => true }).workflow({ projectId: 'bench', workflowId, actor: name })
  const payload = { text: 'Please review the attached draft. '.repeat(6) }
  const send = (workflow, to) => workflow.send({ from: 'sender', to, idempotencyKey: crypto.randomUUID(), payload })
  const finish = (workflow, claim) => Promise.all([workflow.present(claim), workflow.acknowledge(claim)])

  async function joined(workflowId) {
    const workflow = workflowOn(journal, workflowId)
    await Promise.all([workflow.join('sender'), workflow.join(name)])
    return workflow
  }

  /** Each worker takes whole messages through, one after another, while `goesOn` allows. */
  async function work(workflow, workers, goesOn) {
    let count = 0
    async function worker(_, index) {
      while (goesOn(count)) {
        count++
        await send(workflow, name)
        await finish(workflow, await workflow.claim({ participantId: name, owner: String(index) }))
      }
    }
    await Promise.all(Array.from({ length: workers }, worker))
    return count
  }

  /** The journal is new and connected, and knows nothing of the workflow. */
  async function timeColdClaim(workflowId, warm) {
    // Moves the head on, so that the samples meet every distance from the last snapshot.
    const { messageId } = await send(warm, name)
    const cold = await open(place, {})
    let claim
    const ms = await durationOf(async () => {
      claim = await workflowOn(cold.journal, workflowId).claim({ participantId: name, owner: 'cold' })
    })
    assert.equal(claim.messageId, messageId)
    await cold.close()
    await finish(warm, claim)
    return ms
  }

  return {
    close,
    async exchange(workflowId, workers, ms) {
      const workflow = await joined(workflowId)
      return rateOf(ms, (deadline) => work(workflow, workers, (count) => count === 0 || performance.now() < deadline))
    },
    async coldClaims(sizes) {
      const histories = []
      for (const size of sizes) {
        const warm = await joined(String(size))
        await work(warm, 20, (count) => count * EVENTS_A_MESSAGE < size)
        histories.push({ workflowId: String(size), warm, durations: [] })
      }
      for (let round = 0; round < COLD_CLAIMS; round++) {
        for (const { workflowId, warm, durations } of histories) durations.push(await timeColdClaim(workflowId, warm))
      }
      return histories.map(({ durations }) => median(durations))
    },
  }
}

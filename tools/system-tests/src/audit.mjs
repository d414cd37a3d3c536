import assert from 'node:assert/strict'
import { batchOf, contentOf, essenceOf } from './workload.mjs'

/**
 * Checks one thread's events against what its writers were told. A batch with no outcome, because its writer was
 * killed, or with an unknown one, may be there or not, but only whole.
 */
export function auditAppends(events, outcomes) {
  const gap = events.findIndex((event, index) => event.threadSequenceNumber !== index + 1)
  assert.equal(gap, -1, `Event ${gap + 1} is missing or out of place`)
  const ends = endsOfBatches(events)
  const latest = new Map()
  for (const { writer, batch, cursor, code } of outcomes) {
    const name = `${writer}/${batch}`
    const end = ends.get(name)
    if (code === 'STORE_UNAVAILABLE') assert.equal(end, undefined, `Batch ${name} was refused, yet ends at ${end}`)
    if (!cursor) continue
    assert.equal(end, cursor.sequenceNumber, `Batch ${name} was acknowledged at ${cursor.sequenceNumber}, not ${end}`)
    assert.ok(end > (latest.get(writer) ?? 0), `Batch ${name} overtook an earlier one of its writer`)
    latest.set(writer, end)
  }
}

function endsOfBatches(events) {
  const ends = new Map()
  for (let end = 0; end < events.length; ) {
    const { writer, batch } = events[end]
    const name = `${writer}/${batch}`
    const sent = batchOf(writer, batch).map(essenceOf)
    const stored = events.slice(end, end + sent.length).map(essenceOf)
    assert.deepEqual(stored, sent, `Batch ${name} at ${end + 1} is split or changed`)
    assert.ok(!ends.has(name), `Batch ${name} was committed twice`)
    end += sent.length
    ends.set(name, end)
  }
  return ends
}

/** Checks that the rewritten thread holds one whole generation, and returns its head. */
export async function auditRewritten(thread) {
  const { events, cursor } = await thread.read().toArray()
  const content = contentOf(cursor.generation).map(essenceOf)
  assert.deepEqual(events.map(essenceOf), content, `Generation ${cursor.generation} is not whole`)
  return cursor
}

export function auditReplaces(head, acknowledged) {
  assert.equal(new Set(acknowledged).size, acknowledged.length, 'Two replaces won the same generation')
  const lost = acknowledged.find((generation) => generation > head.generation)
  assert.equal(lost, undefined, `The acknowledged generation ${lost} was lost`)
}

import { createHash } from 'node:crypto'

export const CHAT = { sessionId: 'support', threadId: 'main' }
export const KEYED_EVENT = { type: 'USER_MESSAGE', eventId: 'question-1', text: 'Where is my order?' }

/** Uses everything that a store keeps: ids, metadata, marks, generations, tombstones, namespaces, sealed data. */
export async function writeSampleContent(journal) {
  const chat = journal.thread(CHAT)
  await chat.append([{ type: 'THREAD_CREATED', metadata: { title: 'A late order' } }, KEYED_EVENT])
  await chat.append([{ type: 'TOOL_RESULT', text: 'in transit, '.repeat(6000) }])
  await chat.append([{ type: 'TEXT_DELTA', version: '2.0', text: 'é😀\0\u2028\ud800', zebra: 1, alpha: [null, {}] }])
  await chat.append([{ type: 'TEXT_DELTA', text: 'Tomorrow.' }], { setMarks: { run: 'run-1' } })
  await (await chat.derived('snapshots')).append([{ type: 'SNAPSHOT', through: 5 }])
  await journal.session(CHAT.sessionId).update({ owner: 'customer-7' })

  const compacted = journal.thread({ ...CHAT, threadId: 'compacted' })
  const { cursor } = await compacted.append([{ type: 'TEXT_DELTA', text: 'replaced' }])
  await compacted.replace([{ type: 'SUMMARY', eventId: 'summary-1', text: 'In short.' }], { expected: cursor })
  await compacted.append([{ type: 'TEXT_DELTA', text: 'And then.' }])

  const deleted = journal.thread({ ...CHAT, threadId: 'deleted' })
  await deleted.append([{ type: 'TEXT_DELTA', text: 'deleted' }])
  await deleted.delete()

  const awkward = journal.namespace('tenant').thread({ sessionId: '../{A}', threadId: 'CON é' })
  await awkward.append([{ type: 'TEXT_DELTA', text: 'Elsewhere.' }])
}

const digestLongText = (_, value) =>
  typeof value === 'string' && value.length > 1000 ? createHash('sha256').update(value).digest('hex') : value

/** Everything in a journal, as JSON, with long texts as their digests. */
export async function describeContent(journal) {
  const maintenance = journal.maintenance()
  const threads = {}
  for await (const record of maintenance.list()) {
    const events = []
    for await (const item of maintenance.scan(record)) events.push(...(item.events ?? [item]))
    threads[JSON.stringify([record.namespace, record.sessionId, record.threadId])] = { ...record, events }
  }
  return JSON.parse(JSON.stringify(threads, digestLongText))
}

import {
  cancelRun,
  compact,
  exportThread,
  modelContext,
  recover,
  respond,
  startRun,
  transcript,
  transcriptPage,
  transcriptProjection,
  waitForResponse,
} from '@journal/agent'
import { saveSnapshot } from '@journal/agent/layer'
import { expect, test, vi } from 'vitest'
import { assistant, delta, failureOf, outline, setup, user } from './setup.js'

async function converse(thread, turns, from = 0) {
  for (let turn = from; turn < from + turns; turn++) {
    const run = await startRun(thread, { input: [user(`u${turn}`)] })
    for (let token = 0; token < 40; token++) await run.publish(delta(`a${turn}`, `${token} `))
    await run.finish()
  }
}

/** Counts the events that are read from here on, of the thread itself and of its snapshot. */
function countReads(store) {
  const counts = { thread: 0, snapshot: 0 }
  const read = store.read.bind(store)
  store.read = async (request, ...rest) => {
    const page = await read(request, ...rest)
    const count = Math.max(0, Math.min(request.through, page.state.sequence) - request.after)
    counts[request.key.namespace === '' ? 'thread' : 'snapshot'] += count
    return page
  }
  return counts
}

test('after its runs have ended, no call reads the deltas of a thread again', async () => {
  const { store, journal, thread, rival } = setup()
  await converse(thread, 5)
  await journal.close()
  await rival.append([{ type: 'CLARIFICATION_REQUEST', requestId: 'q', question: '?' }])
  const counts = countReads(store)
  expect((await transcript(rival)).messages).toHaveLength(10)
  await modelContext(rival)
  await recover(rival)
  await respond(rival, { type: 'CLARIFICATION_RESPONSE', requestId: 'q', answer: '!' })
  await waitForResponse(rival, 'q')
  await compact(rival, { summarize: () => 'Summary' })
  expect(counts.thread).toBeLessThan(40)
})

test('a run that is cancelled with output still buffered leaves a snapshot', async () => {
  const { store, journal, thread, rival } = setup()
  const run = await startRun(thread)
  for (let token = 0; token < 40; token++) await run.publish(delta('a', 'word '))
  await run.flush()
  await cancelRun(rival, run.id)
  await run.publish(delta('a', 'late'))
  expect(await run.finish()).toBe(false)
  await journal.close()
  const counts = countReads(store)
  await transcript(rival)
  expect(counts.thread).toBe(0)
})

test('a page costs the same in a long thread as in a shorter one, also in the middle of an answer', async () => {
  const costOf = async (turns) => {
    const { store, thread } = setup()
    await thread.append(Array.from({ length: turns }, (_, turn) => [user(`u${turn}`), assistant(`a${turn}`)]).flat())
    await saveSnapshot(thread)
    const run = await startRun(thread, { input: [user('new'), delta('answer', 'So far')] })
    const counts = countReads(store)
    expect(outline(await transcriptPage(thread, { last: 2 }))).toEqual(['user: new says', 'assistant: So far'])
    expect(outline(await transcriptPage(thread, { last: 1, before: 'u50' }))).toEqual(['assistant: a49 says'])
    const cost = { ...counts }
    await run.finish()
    return cost
  }
  expect(await costOf(1000)).toEqual(await costOf(100))
})

const asked = (requestId) => ({ type: 'CLARIFICATION_REQUEST', requestId, question: '?' })
const answer = (requestId, text = '!') => ({ type: 'CLARIFICATION_RESPONSE', requestId, answer: text })
const said = (count, prefix = 'u') => Array.from({ length: count }, (_, index) => user(`${prefix}${index}`))

test('a recent request costs the same in a long thread as in a shorter one', async () => {
  const costOf = async (length) => {
    const { store, thread } = setup()
    await thread.append(said(length))
    await saveSnapshot(thread)
    await thread.append([asked('q')])
    const counts = countReads(store)
    expect((await respond(thread, answer('q'))).accepted).toBe(true)
    expect(await waitForResponse(thread, 'q')).toEqual(answer('q'))
    return counts
  }
  expect(await costOf(1000)).toEqual(await costOf(100))
})

test('a request far back is found, and of two with one id the later counts', async () => {
  const { thread } = setup()
  await thread.append([asked('old'), asked('again'), answer('again', 'first'), ...said(100)])
  await saveSnapshot(thread)
  await thread.append([asked('again')])
  await saveSnapshot(thread)
  for (const id of ['again', 'old']) {
    const waiting = waitForResponse(thread, id)
    expect((await respond(thread, answer(id))).accepted).toBe(true)
    expect(await waiting).toEqual(answer(id))
    expect((await respond(thread, answer(id, 'late'))).reason).toBe('already-resolved')
  }
  expect((await respond(thread, answer('none'))).reason).toBe('not-found')
})

test('a cancellation ends a recent request of a run that began far back', async () => {
  const { thread } = setup()
  const run = await startRun(thread)
  for (const event of [delta('a', 'So far'), ...said(100), asked('q')]) await run.publish(event)
  await run.flush()
  await saveSnapshot(thread)
  const waiting = waitForResponse(thread, 'q')
  await new Promise((resolve) => setTimeout(resolve, 20))
  await cancelRun(thread, run.id)
  expect(await waiting).toEqual({ type: 'REQUEST_TERMINATED', reason: 'cancelled' })
  expect((await respond(thread, answer('q'))).reason).toBe('already-resolved')
  await run.finish()
})

test('a hard compaction leaves none of the removed text in a snapshot', async () => {
  const { journal, thread } = setup()
  await converse(thread, 3)
  await saveSnapshot(thread)
  await compact(thread, { mode: 'hard', summarize: () => 'Summary' })
  const maintenance = journal.maintenance()
  for (const record of await maintenance.list().toArray()) {
    expect(JSON.stringify(await maintenance.thread(record).read().toArray())).not.toContain('u0 says')
  }
})

const attached = (messageId, content) => ({ type: 'CONTENT_ADDED', messageId, role: 'user', content })
const PHOTO = { type: 'file', url: `data:image/png;base64,${'A'.repeat(600_000)}` }
const contentsOf = (messages) => messages.map(({ parts }) => parts[0].content)

test('a snapshot has no copy of a large attachment, and every projection has it whole', async () => {
  const { store, thread, rival } = setup()
  const lookalike = { type: 'file', storedIn: 'nowhere' }
  await thread.append([attached('old', PHOTO), attached('photo', PHOTO), attached('other', lookalike)])
  await thread.append([{ type: 'MESSAGES_RETRACTED', messageIds: ['old'] }])
  await saveSnapshot(thread)
  const read = vi.spyOn(store, 'read')
  for (const project of [transcript, transcriptPage, modelContext])
    expect(contentsOf((await project(rival)).messages)).toEqual([PHOTO, lookalike])
  expect(contentsOf((await exportThread(rival)).retracted)).toEqual([PHOTO])
  const pages = await Promise.all(
    read.mock.results.filter((_, at) => read.mock.calls[at][0].key.namespace !== '').map(({ value }) => value),
  )
  expect(new Set(pages.flatMap(({ frames }) => frames.map(({ text }) => text.length < 2000)))).toEqual(new Set([true]))
})

test.for([transcript, transcriptPage])(
  'a projection starts again if an attachment goes while it reads',
  async (project) => {
    const { store, thread, rival } = setup()
    await thread.append([{ ...attached('photo', PHOTO), eventId: 'photo' }])
    const head = store.head.bind(store)
    store.head = async (...request) => {
      if (JSON.stringify(request).includes('photo')) {
        store.head = head
        await thread.replace([user('Later')], { expected: await thread.head() })
      }
      return head(...request)
    }
    expect((await project(rival)).messages).toMatchObject([{ id: 'Later' }])
  },
)

test('a projection starts again if the thread is replaced while it reads', async () => {
  const { store, thread, rival } = setup()
  for (let part = 0; part < 3; part++) await thread.append(Array.from({ length: 1000 }, () => delta('a', 'x')))
  const read = store.read.bind(store)
  store.read = async (request, ...rest) => {
    if (request.after > 0) {
      store.read = read
      await rival.replace([user('only')], { expected: await rival.head() })
    }
    return read(request, ...rest)
  }
  expect(outline(await modelContext(thread))).toEqual(['user: only says'])
})

test('an export has the messages that were edited away, and on request every event', async () => {
  const { thread } = setup()
  const { events } = await thread.append([user('u1'), { type: 'MESSAGES_RETRACTED', messageIds: ['u1'] }, user('u2')])
  const exported = await exportThread(thread, { events: true })
  expect([outline({ messages: exported.retracted }), exported.events]).toEqual([['user: u1 says'], events])
})

test.each([
  ['UNKNOWN_EVENT', delta('a', 'New', { version: '2.0' })],
  ['CORRUPT_EVENT', { type: 'TEXT_DELTA', text: 'No message' }],
])('a reducer stops with %s where the server does', async (code, event) => {
  const { thread } = setup()
  await thread.append([user('u'), event])
  const live = thread.projectLive(transcriptProjection.reduce, transcriptProjection.initial)
  const errors = [await failureOf(live.done), await failureOf(transcript(thread))]
  expect(errors.map((error) => [error.code, error.cursor.sequenceNumber])).toEqual([
    [code, 2],
    [code, 2],
  ])
})

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { compact, exportThread, fork, modelContext, recover, startRun, transcript } from '@journal/agent'
import { expect, test } from 'vitest'
import { eventsOfSession, eventsOfStream } from './recordings.mjs'
import { expectAcceptable, setup } from './setup.js'

const data = process.env.JOURNAL_DATA_DIR
const recordsOf = (...path) =>
  readFileSync(join(data, ...path), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
const SESSION = ['sessions', 'pi-large-session.jsonl']
const partsOf = ({ messages }, type) => messages.flatMap(({ parts }) => parts.filter((part) => part.type === type))

async function withSession(entries, deltaLength) {
  const context = setup()
  await context.thread.append(eventsOfSession(entries, deltaLength))
  return context
}

test('the transcript of a real session says what its source does', async () => {
  const entries = recordsOf(...SESSION)
  const { thread } = await withSession(entries, 7)
  const said = entries.flatMap(({ message }) => (message && message.role !== 'toolResult' ? [message] : []))
  const results = new Map(entries.map(({ message }) => [message?.toolCallId, message?.content]))
  const shown = await transcript(thread)
  expect(
    shown.messages.map(({ role, parts }) => [
      role,
      parts.map((part) => part.text ?? [JSON.parse(part.argsJson), part.result?.output]),
    ]),
  ).toEqual(
    said.map(({ role, content }) => [
      role,
      content.map((part) => part.text ?? part.thinking ?? [part.arguments, results.get(part.id)]),
    ]),
  )
  expect([partsOf(shown, 'tool-call').length, (await recover(thread)).openToolCalls.length]).toEqual([391, 18])
  const context = await modelContext(thread)
  expectAcceptable(context)
  expect(partsOf(context, 'tool-result')).toHaveLength(391)

  const before = await exportThread(thread)
  const { cursor } = await compact(thread, { mode: 'lossless' })
  expect(await exportThread(thread)).toEqual({ ...before, cursor })
  expect(cursor.sequenceNumber).toBe(before.cursor.sequenceNumber)
})

test('compaction and fork at every message boundary keep the context valid', { timeout: 900_000 }, async () => {
  const { thread, threadNamed } = await withSession(recordsOf(...SESSION), 1e6)
  const whole = (await modelContext(thread)).messages
  const ids = (await transcript(thread)).messages.map(({ id }) => id)
  const prompt = whole.findLast(({ role }) => role === 'user')
  const shapeOf = (messages) => messages.map(({ messageId, parts }) => `${messageId} ${parts.length}`)
  for (const [index, messageId] of ids.entries()) {
    const upToHere = new Set(ids.slice(0, index + 1))
    const [prefix, copy] = [threadNamed(`prefix-${index}`), threadNamed(`copy-${index}`)]
    await fork(thread, prefix, { messageId })
    const forked = await modelContext(prefix)
    expectAcceptable(forked)
    expect(shapeOf(forked.messages)).toEqual(shapeOf(whole.filter((message) => upToHere.has(message.messageId))))

    await fork(thread, copy)
    const summarize = (messages) => (expectAcceptable({ messages }), 'summary')
    // The hard compaction takes in the soft one, which ends a message earlier.
    for (const [mode, throughMessageId] of [
      ['soft', ids[index - 1] ?? messageId],
      ['hard', messageId],
    ]) {
      await compact(copy, { mode, summarize, throughMessageId })
      expectAcceptable(await modelContext(copy))
    }
    // The last prompt stays while its turn goes on, unless a compaction ended right at it.
    const keepsPrompt = index > ids.indexOf(prompt.messageId) + 1 && index < ids.length - 1
    const rest = [...(keepsPrompt ? [prompt] : []), ...whole.slice(forked.messages.length)]
    expect(shapeOf((await modelContext(copy)).messages.slice(1))).toEqual(shapeOf(rest))
    await Promise.all([prefix.delete(), copy.delete()])
  }
})

test.each(readdirSync(join(data, 'provider-streams')))('%s projects to what the provider said', async (file) => {
  const { thread } = setup()
  const chunks = recordsOf('provider-streams', file)
  const events = eventsOfStream(chunks)
  const run = await startRun(thread)
  for (const event of events) await run.publish(event)
  await run.finish()

  const shown = await transcript(thread)
  const textOf = (type) =>
    partsOf(shown, type)
      .map((part) => part.text)
      .join('')
  const spoken = chunks.map(
    (chunk) =>
      chunk.choices?.[0]?.delta.content ??
      chunk.delta?.text ??
      (chunk.type === 'response.output_text.done' ? chunk.text : ''),
  )
  const thought = chunks.map(({ choices }) => choices?.[0]?.delta.reasoning ?? choices?.[0]?.delta.reasoning_content)
  expect([textOf('text'), textOf('reasoning')]).toEqual([spoken.join(''), thought.join('')])
  expect(shown.messages).toMatchObject([{ role: 'assistant', status: 'complete' }])
  const context = await modelContext(thread)
  expectAcceptable(context)
  const calls = partsOf(context, 'tool-call')
  expect(calls.map(({ callId }) => callId)).toEqual([...new Set(events.flatMap(({ callId }) => callId ?? []))])
  for (const { input } of calls) expect(input).not.toEqual({})
})

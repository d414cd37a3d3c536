import { createChatHandler } from '@journal/ai-sdk'
import { Journal, memoryStore } from '@journal/memory'
import { expect, onTestFinished, test } from 'vitest'
import { API, says } from './setup.js'

test("once waitUntil's promise resolves, the chat and its snapshot are saved and packed", async () => {
  const store = memoryStore()
  const journal = new Journal(store)
  onTestFinished(() => journal.close())
  const runs = []
  const handler = createChatHandler(journal, {
    authorize: () => true,
    answer: () => ReadableStream.from(says(...Array(100).fill('word '))),
    waitUntil: (run) => runs.push(run),
  })
  for (const id of ['u1', 'u2']) {
    const body = JSON.stringify({ id: 'c', messages: [{ id, role: 'user', parts: [{ type: 'text', text: 'Go' }] }] })
    await handler(new Request(API, { method: 'POST', headers: { 'content-type': 'application/json' }, body }))
    await runs.at(-1)
    const { entries } = await store.list({ liveOnly: true, limit: 10 })
    const unpacked = entries.map(({ state }) => state.sequence - state.packed)
    expect(unpacked).toEqual([0, 0])
  }
})

import { Journal, memoryStore } from '@journal/memory'
import * as v from 'valibot'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { at, failureOf, KEY, note, setup, textsOf } from './setup.js'

const NOTE = z.strictObject({ type: z.literal('NOTE'), text: z.string().trim() })

test.each([NOTE, v.object({ text: v.string() })])(
  'a schema validates, and the input is stored (%#)',
  async (schema) => {
    const { thread } = setup({ events: { NOTE: schema } })
    await thread.append([note(' a ', { eventId: 'a' }), { type: 'THREAD_UPDATED' }])
    expect(await failureOf(thread.append([note('b'), note(1)]))).toMatchObject({
      code: 'INVALID_EVENT',
      path: 'events[1].text',
    })
    expect((await failureOf(thread.append([{ type: 'constructor' }]))).code).toBe('INVALID_EVENT')
    expect(await textsOf(thread)).toEqual([' a ', undefined])
  },
)

test('call order holds when an earlier schema is slower', async () => {
  const slow = z.object({ text: z.number() }).refine(async ({ text }) => {
    await new Promise((resolve) => setTimeout(resolve, text))
    return text !== 10
  })
  const { thread } = setup({ events: { NOTE: slow } })
  const results = await Promise.allSettled([30, 10, 0].map((delay) => thread.append([note(delay)])))
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled'])
  expect(await textsOf(thread)).toEqual([30, 0])
})

test('an older version is upcast on read, and stays as it was in the store', async () => {
  const upcast = ({ body }, version) => ({ text: `${body} from ${version}` })
  const { thread, rival } = setup({ events: { NOTE: { schema: NOTE, version: '1.10', upcast } } })
  await rival.append([{ type: 'NOTE', body: 'a', version: '1.9' }])
  await thread.append([note('b')])
  expect((await thread.read().toArray()).events).toMatchObject([
    { text: 'a from 1.9', version: '1.10' },
    { text: 'b', version: '1.10' },
  ])
  expect((await rival.read().toArray()).events[0]).toMatchObject({ body: 'a', version: '1.9' })
})

test.each([
  [{ type: 'OTHER' }, 'UNKNOWN_EVENT'],
  [note('x', { version: '2.0' }), 'UNKNOWN_EVENT'],
  [note('x', { version: '0.9' }), 'UNKNOWN_EVENT'],
  [note(7), 'CORRUPT_EVENT'],
])('%j fails at its position, after the events before it', async (bad, code) => {
  const { thread, rival } = setup({ events: { NOTE } })
  const write = () => void rival.append([note('a'), bad, note('c')])
  for (const batches of [thread.observe({ onCaughtUp: write }), thread.read()]) {
    const seen = []
    const consume = async () => {
      for await (const { events } of batches) seen.push(...events.map(({ text }) => text))
    }
    expect(await failureOf(consume())).toMatchObject({ code, cursor: at(1, 2) })
    expect(seen).toEqual(['a'])
  }
  expect(await textsOf(thread, { after: at(1, 2) })).toEqual(['c'])
  expect(await textsOf(thread, { through: 1 })).toEqual(['a'])
})

test('a view knows more types and shares the queue', async () => {
  const { journal, thread, count } = setup({ events: { NOTE } })
  const more = { PING: z.object({}) }
  const views = [journal.withEvents(more).thread(KEY), thread.withEvents(more)]
  await Promise.all([thread.append([note('a')]), ...views.map((view) => view.append([{ type: 'PING' }]))])
  expect(count('append')).toBe(1)
  expect((await failureOf(thread.append([{ type: 'PING' }]))).code).toBe('INVALID_EVENT')
})

test('a registry entry that is no schema is refused at once', () => {
  expect(() => new Journal(memoryStore(), { events: { NOTE: {} } })).toThrow(/events\.NOTE must be a Standard Schema/)
})

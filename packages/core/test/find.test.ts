import { expect, test } from 'vitest'
import { z } from 'zod'
import { at, failureOf, never, note, setup } from './setup.js'

test('find gives the events of supplied and generated ids in the order asked, in one lookup and with no write', async () => {
  const { thread, rival, calls } = setup()
  const { events } = await rival.append([note('one', { eventId: 'own' }), note('two')])
  const generated = events[1].eventId
  const found = await thread.find([generated, 'free', 'own', generated.replace(/\d+$/, '7'), 'own'])
  expect(JSON.stringify(found)).toBe(JSON.stringify([events[1], undefined, events[0], undefined, events[0]]))
  expect(found[2]).not.toBe(found[4])
  expect(calls).toEqual(['open', 'head', 'read'])
})

test('find sees only the current generation', async () => {
  const { thread } = setup()
  expect(await thread.find(['old'])).toEqual([undefined])
  const { cursor } = await thread.append([note('one', { eventId: 'old' })])
  await thread.replace([note('two', { eventId: 'new' })], { expected: cursor })
  expect(await thread.find(['old', 'new'])).toMatchObject([undefined, { text: 'two', threadGeneration: 2 }])
})

test('find upcasts and validates as a read does', async () => {
  const { thread, rival } = setup({
    events: {
      NOTE: { schema: z.object({ size: z.int() }), version: '2', upcast: ({ text }) => ({ size: text }) },
    },
  })
  await rival.append([note(1, { eventId: 'old' }), note('x', { eventId: 'bad' }), { type: 'NEW', eventId: 'new' }])
  expect(await thread.find(['old'])).toEqual((await thread.read({ through: 1 }).toArray()).events)
  expect(await failureOf(thread.find(['bad']))).toMatchObject({ code: 'CORRUPT_EVENT', cursor: at(1, 2) })
  expect(await failureOf(thread.find(['new']))).toMatchObject({ code: 'UNKNOWN_EVENT', cursor: at(1, 3) })
})

test('find does not call the id of a lost event free', async () => {
  const { thread, hooks } = setup()
  const { events } = await thread.append([note('one', { eventId: 'own' }), note('two')])
  hooks.read = (proceed) => ({ ...proceed(), frames: [] })
  for (const { eventId } of events) expect((await failureOf(thread.find([eventId]))).code).toBe('CORRUPT_EVENT')
})

test('find refuses bad and too many ids, and can be aborted', async () => {
  const { thread, hooks } = setup({ limits: { maxAppendEvents: 2 } })
  for (const ids of ['id', [''], [1], Array(1)])
    expect((await failureOf(thread.find(ids))).code).toBe('INVALID_ARGUMENT')
  expect((await failureOf(thread.find(['1', '2', '3']))).code).toBe('LIMIT_EXCEEDED')
  hooks.head = never
  expect((await failureOf(thread.find(['1'], { signal: AbortSignal.timeout(5) }))).name).toBe('TimeoutError')
})

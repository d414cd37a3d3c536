import { createWorkflowHandler } from '@journal/workflow/http'
import { expect, onTestFinished, test } from 'vitest'
import { createWorld } from './world.ts'

const B = '/participants/b'

async function servedWorld() {
  const world = await createWorld()
  const allowed = new Set(['b'])
  const authority = ({ actor, participantId }) => actor === 'admin' || (actor === participantId && allowed.has(actor))
  function get(path, headers = {}, options = {}) {
    const actor = (request) => request.headers.get('user') ?? undefined
    const handler = createWorkflowHandler(world.open({ authority, ...options }).workflows, {
      actor,
      basePath: '/api',
      onError() {},
    })
    return handler(new Request(`http://localhost/api/projects/p/workflows/w${path}/events`, { headers }))
  }
  /** Gives a function that reads on until the stream has said the text, and gives all so far. */
  async function stream(...args) {
    const reader = (await get(...args)).body.pipeThrough(new TextDecoderStream()).getReader()
    onTestFinished(() => reader.cancel())
    let text = ''
    return async (wanted) => {
      while (!text.includes(wanted)) text += (await reader.read()).value ?? expect.fail(`It ended after ${text}`)
      return text
    }
  }
  return { ...world, get, stream, allowed }
}

test("a participant's stream has its own history, live, and nothing private or another's", async () => {
  const { workflow, stream, send, note } = await servedWorld()
  await workflow.join('c')
  await send('secret', { to: 'c' })
  const until = await stream(B, { user: 'b' })
  await until('PARTICIPANT_JOINED')
  await note('b', 'mine', { privateData: { key: 'secret' } })
  await send('m', { payload: { text: 'hello\n\nevent: forged' } })
  expect(await until('hello')).not.toMatch(/secret|^event: forged/m)
  expect(await (await stream('', { user: 'admin' }))('hello')).toContain('"to":"c"')
})

test('a stream goes on from the last event id', async () => {
  const { stream, note } = await servedWorld()
  const { events } = await note('b', 'first')
  await note('b', 'second')
  const until = await stream(B, { user: 'b', 'last-event-id': events[0].cursor })
  expect(await until('second')).not.toContain('first')
})

test('the authority, the pin and the cursor decide the status', async () => {
  const { get, note } = await servedWorld()
  const { events } = await note('a', 'e')
  const responses = await Promise.all([
    get(B),
    get('', { user: 'b' }),
    get('/participants/a', { user: 'b' }),
    get(B, { user: 'b', 'last-event-id': events[0].cursor }),
    get('/participants/nobody', { user: 'admin' }),
    get('/participants/%E0', { user: 'admin' }),
    get(B, { user: 'b' }, { providers: [{ providerId: 'other' }] }),
  ])
  expect(responses.map(({ status }) => status)).toEqual([403, 403, 403, 400, 404, 400, 503])
})

test('a stream ends when its authority is withdrawn, and resets when the workflow is deleted', async () => {
  const { workflow, stream, note, allowed } = await servedWorld()
  const [own, whole] = [await stream(B, { user: 'b' }), await stream('', { user: 'admin' })]
  await own('PARTICIPANT_JOINED')
  allowed.clear()
  await note('b', 'late')
  expect(await own('FORBIDDEN')).not.toContain('late')
  await whole('late')
  await workflow.delete()
  expect(await whole('THREAD_DELETED')).toContain('id:\nevent: reset')
})

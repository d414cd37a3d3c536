import { expect, test } from 'vitest'
import { dropOldParts } from '../dist/turn/submission.js'

test('of the attachments in a request, only those after the last answer are held', () => {
  const photo = (id) => ({ id, role: 'user', parts: [{ type: 'file', mediaType: 'image/png', url: `data:,${id}` }] })
  const answer = { id: 'answer', role: 'assistant', parts: [] }
  const body = { messages: [photo('old'), answer, photo('unsent'), photo('new')] }
  dropOldParts(body)
  expect(
    JSON.stringify(body)
      .match(/data:,\w+/g)
      .sort(),
  ).toEqual(['data:,new', 'data:,unsent'])
})

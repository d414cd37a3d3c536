import { readJson } from '@journal/http'
import { expect, test } from 'vitest'

function readInPieces(text, size) {
  const bytes = Buffer.from(text)
  const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  )
  const headers = { 'content-type': 'application/json' }
  const request = new Request('http://localhost', {
    method: 'POST',
    headers,
    body: ReadableStream.from(pieces),
    duplex: 'half',
  })
  return readJson(request, bytes.length)
}

const AWKWARD = '\\"{[é😀\\\\\n\ud800"'
const LONG = AWKWARD.repeat(30_000)

test.for([1, 2, 3, 7, 1000])('a body is the same in pieces of %i bytes', async (size) => {
  const value = { [AWKWARD]: ['', AWKWARD, 1.5, null, { '': '\\' }] }
  expect(await readInPieces(JSON.stringify(value), size)).toEqual(value)
})

test.for([4099, 65_536, 1e7])('long strings are whole and in their places, in pieces of %i bytes', async (size) => {
  const text = `{"a":[${JSON.stringify(LONG)},"short"],"__proto__":${JSON.stringify(`${LONG}2`)}}`
  expect(JSON.stringify(await readInPieces(text, size)) === text).toBe(true)
})

test.for([0, 20_000])('a long string is found at a depth of %i', async (depth) => {
  let value = await readInPieces('['.repeat(depth) + JSON.stringify(LONG) + ']'.repeat(depth), 65_536)
  while (Array.isArray(value)) value = value[0]
  expect(value === LONG).toBe(true)
})

test('a body that is not JSON is refused, however long its strings', async () => {
  const long = 'a'.repeat(300_000)
  for (const text of [`["${long}`, `["${long}\n"]`, `["${long}\\x"]`, `["${long}""b"]`, '1"'])
    await expect(readInPieces(text, 4099)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' })
})

test('a key as long as an attachment is refused, and never renamed', async () => {
  await expect(readInPieces(JSON.stringify({ [LONG]: 1 }), 4099)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' })
})

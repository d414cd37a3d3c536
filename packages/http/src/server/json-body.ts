import { InvalidArgumentError, LimitExceededError } from '@journal/core'
import { JsonPieces, joined, MAX_CONTAINERS, utf8 } from './json-pieces.js'

/**
 * Reads a JSON body of at most `maxBytes`. It insists on `application/json`, which another site can send only with the
 * server's consent, by CORS. The body may have a million objects and arrays, and keys of 256 KiB.
 * @throws `INVALID_ARGUMENT` if the body has another type, or is not JSON in UTF-8.
 * @throws `LIMIT_EXCEEDED` if it is too large.
 * @example
 * const headers = { 'content-type': 'application/json' }
 * console.log(await readJson(new Request(request, { method: 'POST', headers, body: '{"stars":5}' })))
 */
export async function readJson(request: Request, maxBytes = 1024 * 1024): Promise<unknown> {
  return readPrunedJson(request, maxBytes)
}

/** `prune` changes the unchecked value in place. The long strings that it takes out are neither made nor checked. */
export async function readPrunedJson(request: Request, maxBytes: number, prune?: (value: unknown) => void) {
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get('content-type') ?? '')) {
    throw new InvalidArgumentError('Send the body with Content-Type: application/json.')
  }
  const json = new JsonPieces()
  await readChunks(request, maxBytes, (chunk) => json.add(chunk))
  return asJson(() => json.parse(prune))
}

/** Stops reading as soon as the body is known to be over `maxBytes`. */
export async function readBody(request: Request, maxBytes: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = []
  await readChunks(request, maxBytes, (chunk) => chunks.push(chunk))
  return joined(chunks)
}

export function parseJson(bytes: Uint8Array): { text: string; value: unknown } {
  return asJson(() => {
    const text = utf8.decode(bytes)
    // Only to count its objects and arrays.
    if (text.length > 2 * MAX_CONTAINERS) new JsonPieces().add(bytes)
    return { text, value: JSON.parse(text) }
  })
}

async function readChunks(request: Request, maxBytes: number, take: (chunk: Uint8Array) => unknown): Promise<void> {
  const checkSize = (size: number) => {
    if (size > maxBytes) throw new LimitExceededError(`The body is over ${maxBytes} bytes. Send less at a time.`)
  }
  checkSize(Number(request.headers.get('content-length')))
  let size = 0
  try {
    const reader = request.body?.getReader()
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader!.read()) {
      checkSize((size += chunk.value.length))
      take(chunk.value)
    }
  } catch (error) {
    if (error instanceof LimitExceededError) throw error
    throw new InvalidArgumentError('The body must arrive whole, and no body parser may read it before the handler.')
  }
}

function asJson<Value>(parse: () => Value): Value {
  try {
    return parse()
  } catch (error) {
    if (error instanceof LimitExceededError) throw error
    throw new InvalidArgumentError('The body must be JSON in UTF-8, and no body parser may read it before the handler.')
  }
}

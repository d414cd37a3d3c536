import { InvalidArgumentError, LimitExceededError } from '@journal/core'

/**
 * Reads a JSON body of at most `maxBytes`. It insists on `application/json`, which another site can send only with the
 * server's consent, by CORS.
 */
export async function readJson(request: Request, maxBytes = 1024 * 1024): Promise<unknown> {
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get('content-type') ?? '')) {
    throw new InvalidArgumentError('Send the body with Content-Type: application/json.')
  }
  return parseJson(await readBody(request, maxBytes)).value
}

/** Stops reading as soon as the body is known to be over `maxBytes`. */
export async function readBody(request: Request, maxBytes: number): Promise<Uint8Array> {
  const checkSize = (size: number) => {
    if (size > maxBytes) throw new LimitExceededError(`The body is over ${maxBytes} bytes. Send less at a time.`)
  }
  checkSize(Number(request.headers.get('content-length')))
  const chunks: Uint8Array[] = []
  let size = 0
  try {
    const reader = request.body?.getReader()
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader!.read()) {
      checkSize((size += chunk.value.length))
      chunks.push(chunk.value)
    }
  } catch (error) {
    if (error instanceof LimitExceededError) throw error
    throw new InvalidArgumentError('The body must arrive whole, and no body parser may read it before the handler.')
  }
  if (chunks.length === 1) return chunks[0]!
  const bytes = new Uint8Array(size)
  for (const chunk of chunks.reverse()) bytes.set(chunk, (size -= chunk.length))
  return bytes
}

const decoder = new TextDecoder('utf-8', { fatal: true })

export function parseJson(bytes: Uint8Array): { text: string; value: unknown } {
  try {
    const text = checkDensity(decoder.decode(bytes))
    return { text, value: JSON.parse(text) }
  } catch (error) {
    if (error instanceof LimitExceededError) throw error
    throw new InvalidArgumentError('The body must be JSON in UTF-8, and no body parser may read it before the handler.')
  }
}

// Each takes two characters of text, and thirty times that in memory.
const MAX_CONTAINERS = 1_000_000

function checkDensity(json: string): string {
  if (json.length <= 2 * MAX_CONTAINERS) return json
  let containers = 0
  for (let index = 0, isInString = false; index < json.length && containers <= MAX_CONTAINERS; index++) {
    const character = json[index]
    if (character === '"') isInString = !isInString
    else if (character === '\\') index++
    else if (!isInString && (character === '{' || character === '[')) containers++
  }
  if (containers <= MAX_CONTAINERS) return json
  throw new LimitExceededError(`The body has over ${MAX_CONTAINERS} objects and arrays. Send less at a time.`)
}

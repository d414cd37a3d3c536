import { InvalidArgumentError, type JsonObject, LimitExceededError } from '@journal/core'
import { z } from 'zod'

const MAX_JSON_CHARACTERS = 64_000

export const id = z
  .string()
  .refine(
    (text) => /^[^\p{Cc}\p{Cs}]+$/u.test(text) && Buffer.byteLength(text) <= 256,
    'Use 1 to 256 UTF-8 bytes of well-formed text with no control character',
  )

export const positive = z.int().min(1)

export const callback = <Type>() => z.custom<Type>((value) => typeof value === 'function', 'Pass a function')

/** Only the outside is checked here. The journal refuses what JSON cannot carry, with the path to it. */
export const jsonObject = z.custom<JsonObject>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'Pass a JSON object',
)

export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, name: string): z.output<Schema> {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  throw new InvalidArgumentError(`Correct ${name}:\n${z.prettifyError(result.error)}`)
}

/** Copies an event when the call is made, since it is committed later. */
export function boundedCopy<Event>(event: Event): Event {
  try {
    if (JSON.stringify(event).length <= MAX_JSON_CHARACTERS) return structuredClone(event)
  } catch (cause) {
    throw new InvalidArgumentError('An event or message must be plain JSON: no function, bigint or cycle.', { cause })
  }
  throw new LimitExceededError(
    `An event or message takes at most ${MAX_JSON_CHARACTERS} characters of JSON. Store more as material.`,
  )
}

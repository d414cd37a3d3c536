import { InvalidArgumentError, type JsonObject, LimitExceededError } from '@journal/core'
import { isId, JsonCopier } from '@journal/core/layer'
import { z } from 'zod'

const MAX_JSON_CHARACTERS = 64_000
const BOUNDS = { maxBytes: MAX_JSON_CHARACTERS, maxDepth: 256 }

export const id = z
  .string()
  .refine((text): boolean => isId(text), 'Use 1 to 256 UTF-8 bytes of well-formed text with no control character')

export const positive = z.int().min(1)

export const callback = <Type>() => z.custom<Type>((value) => typeof value === 'function', 'Pass a function')

/** Only the outside is checked here. `boundedCopy` refuses what JSON cannot carry, with the path to it. */
export const jsonObject = z.custom<JsonObject>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'Pass a JSON object',
)

export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, name: string): z.output<Schema> {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  throw new InvalidArgumentError(`Correct ${name}:\n${z.prettifyError(result.error)}`)
}

/** Checks and copies content when the call is made, since it is committed later and together with that of others. */
export function boundedCopy<Content>(content: Content, name: string): Content {
  const copy = new JsonCopier(BOUNDS).copy(content, () => name)
  if (JSON.stringify(copy).length <= MAX_JSON_CHARACTERS) return copy as Content
  throw new LimitExceededError(
    `An event or message takes at most ${MAX_JSON_CHARACTERS} characters of JSON. Store more as material.`,
  )
}

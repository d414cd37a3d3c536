import { InvalidArgumentError } from '@journal/core'
import * as z from 'zod'

const id = z.string().min(1).max(256)

const body = z.looseObject({
  id: z.string(),
  trigger: z.enum(['submit-message', 'regenerate-message']).default('submit-message'),
  messageId: id.nullish(),
  messages: z.array(z.unknown()).min(1),
})

// Any other field is dropped. `providerMetadata` would reach the provider's request, where it can even set the role.
const userPart = z.union([
  z.object({ type: z.literal('text'), text: z.string(), state: z.enum(['streaming', 'done']).optional() }),
  z.object({ type: z.literal('file'), mediaType: z.string(), filename: z.string().optional(), url: z.url() }),
  z.object({ type: z.string().startsWith('data-'), id: z.string().optional(), data: z.unknown() }),
])

const claimedPart = z.object({
  type: z.string().optional(),
  toolCallId: z.string().optional(),
  state: z.string().optional(),
  output: z.unknown().optional(),
  errorText: z.string().optional(),
  approval: z.object({ id: z.string(), approved: z.boolean().optional(), reason: z.string().optional() }).optional(),
})

const claim = z.object({ id, role: z.literal('assistant'), parts: z.array(claimedPart) })

const message = z.discriminatedUnion('role', [
  z.object({
    id,
    role: z.literal('user'),
    metadata: z.unknown().optional(),
    parts: z.array(userPart).min(1).max(1000),
  }),
  claim,
])

export type ClaimedPart = z.infer<typeof claimedPart>

/** All that is taken from a request of `useChat`. The history that it carries is not. */
export interface Submission {
  readonly chatId: string
  readonly regenerates: boolean
  readonly messageId: string | undefined
  readonly message: z.infer<typeof message>
  /** The assistant's message before it, which may hold replies that were not sent by themselves. */
  readonly previous: z.infer<typeof claim> | undefined
  /** The application's own fields. */
  readonly body: Record<string, unknown>
}

export function submissionOf(json: unknown): Submission {
  const { id: chatId, trigger, messageId, messages, ...rest } = parse(body, json, 'body')
  const regenerates = trigger === 'regenerate-message'
  const named = messageId && !regenerates && messages.findLast((each: any) => each?.id === messageId)
  const last = parse(message, named || messages.at(-1), 'message')
  const previous = claim.safeParse(messages.at(-2)).data
  return { chatId, regenerates, messageId: messageId ?? undefined, message: last, previous, body: rest }
}

function parse<Value>(schema: z.ZodType<Value>, value: unknown, name: string): Value {
  const { data, error } = schema.safeParse(value)
  if (!error) return data
  const { path, message: problem } = error.issues[0]!
  throw new InvalidArgumentError(`${[name, ...path].join('.')}: ${problem}. Send what useChat sends for a user.`)
}

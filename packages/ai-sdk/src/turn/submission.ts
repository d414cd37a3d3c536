import { InvalidArgumentError } from '@journal/core'
import * as z from 'zod'
import { textIn } from '../codec/chunk.js'
import { shownMetadata } from '../codec/private-metadata.js'

const id = z.string().min(1).max(256)

const MAX_USER_PARTS = 1000
const MAX_UNSENT = 100
const MAX_ANSWER_PARTS = 10_000

/** Zod looks at every item before it counts them. */
function atMost<Item extends z.ZodType>(count: number, item: Item) {
  const fits = (items: unknown) => !Array.isArray(items) || items.length <= count
  return z.custom<unknown>(fits, `it has over ${count} items`).pipe(z.array(item) as z.ZodType<z.output<Item>[]>)
}

const body = z.object({
  trigger: z.enum(['submit-message', 'regenerate-message']).default('submit-message'),
  messageId: id.nullish(),
  lastMessageId: id.nullish(),
  linksFiles: z.boolean().default(false),
  messages: z.custom<any[]>((items) => Array.isArray(items) && items.length > 0, 'it must be a list of messages'),
})

// A page that shows the attachment as a link would run it. To parse a data URL would copy all of it.
const fileUrl = z.union([z.string().startsWith('data:'), z.url({ protocol: /^(?!javascript$)/ })])

// Any other field is dropped. `providerMetadata` would reach the provider's request, where it can even set the role.
const userPart = z.union([
  z.object({ type: z.literal('text'), text: z.string(), state: z.enum(['streaming', 'done']).optional() }),
  z.object({ type: z.literal('file'), mediaType: z.string(), filename: z.string().optional(), url: fileUrl }),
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

export const claim = z.object({ id, role: z.literal('assistant'), parts: atMost(MAX_ANSWER_PARTS, claimedPart) })

const userMessage = z.object({
  id,
  role: z.literal('user'),
  // Under `serverOnly` it would pass for the server's own.
  metadata: z.unknown().transform(shownMetadata).optional(),
  parts: atMost(MAX_USER_PARTS, userPart),
})

const message = z.discriminatedUnion('role', [userMessage, claim])

export type Claim = z.infer<typeof claim>
export type ClaimedPart = z.infer<typeof claimedPart>

/** A message of the page's history. Its parts are unchecked, and left out before the last answer. */
export interface PageMessage {
  readonly id: string
  readonly role: string
  readonly parts: readonly any[]
}

/** A request of `useChat`. */
export interface Submission {
  readonly regenerates: boolean
  readonly messageId: string | undefined
  /** The page's last message before it cut its history for an edit or a regeneration; `null` if it had none. */
  readonly lastMessageId: string | null | undefined
  /** Whether the page can show an attachment that is stored apart from its message. */
  readonly linksFiles: boolean
  readonly message: z.infer<typeof message>
  /** What the page has before that message, less system messages. */
  readonly earlier: readonly PageMessage[]
  /** The application's own fields. */
  readonly body: Record<string, unknown>
}

const addressed = z.object({ id: z.string() })

/** All that is looked at before `authorize`. */
export function chatIdOf(json: unknown): string {
  return parse(addressed, json, 'body').id
}

export function submissionOf(json: unknown): Submission {
  const given = json as Record<string, unknown>
  // The SDK's guide to persistence sends the last message alone.
  const { message: only, ...others } = given
  const fields = given.messages === undefined && only !== undefined ? { ...others, messages: [only] } : given
  const { trigger, messageId, lastMessageId, linksFiles, messages } = parse(body, fields, 'body')
  const rest = Object.entries(fields).filter(([name]) => name !== 'id' && !Object.hasOwn(body.shape, name))
  const named = indexOfSubject(fields)
  const last = parse(message, messages.at(named), 'message')
  if (last.role === 'user' && isBlank(last)) throw new InvalidArgumentError('The message is empty. Write something.')
  const earlier = messages.slice(0, named).filter((each) => each?.role !== 'system')
  if (!earlier.every((each) => typeof each?.id === 'string' && Array.isArray(each.parts))) {
    throw new InvalidArgumentError('The request is not one of useChat: each message needs an id and parts.')
  }
  return {
    regenerates: trigger === 'regenerate-message',
    messageId: messageId ?? undefined,
    lastMessageId,
    linksFiles,
    message: last,
    earlier,
    body: Object.fromEntries(rest),
  }
}

/** The message that a request is about: the one that it names, or else the last, which is -1. */
function indexOfSubject({ trigger, messageId, messages }: any): number {
  return messageId && trigger !== 'regenerate-message'
    ? messages.findLastIndex((each: any) => each?.id === messageId)
    : -1
}

/** Before the last answer only ids are compared, so the page's copies of old attachments need not be parsed. */
export function dropOldParts(json: any): void {
  if (!Array.isArray(json?.messages)) return
  const earlier: any[] = json.messages.slice(0, indexOfSubject(json))
  const lastAnswer = earlier.findLastIndex((each) => each?.role !== 'user' && each?.role !== 'system')
  for (const each of earlier.slice(0, Math.max(lastAnswer, 0))) if (Array.isArray(each?.parts)) each.parts = []
}

/** Checks messages whose own requests failed. One that was refused for being blank must not block the page. */
export function unsentOf(messages: readonly PageMessage[]): z.infer<typeof userMessage>[] {
  return parse(atMost(MAX_UNSENT, userMessage), messages, 'unsent').filter((each) => !isBlank(each))
}

export function claimOf(given: PageMessage): Claim | undefined {
  return claim.safeParse(given).data
}

function isBlank({ parts }: PageMessage): boolean {
  return parts.every(({ type }) => type === 'text') && !/\S/.test(textIn(parts))
}

export function parse<Value>(schema: z.ZodType<Value>, value: unknown, name: string): Value {
  const { data, error } = schema.safeParse(value)
  if (!error) return data
  const { path, message: problem } = error.issues[0]!
  throw new InvalidArgumentError(`The request is not one of useChat. At ${[name, ...path].join('.')}: ${problem}.`)
}

// What `useJournalChat` and the handler say to each other, beyond the protocol of `useChat`.
import type { UIMessage } from 'ai'
import type { Chunk } from './codec/chunk.js'

/** In a stored message, an attachment's URL is this and its id. */
export const FILE_SCHEME = 'journal-file:'

export const SWITCH_VERSION = 'switch-version'
export const STORE_REPLIES = 'store-replies'

/** How long the handler holds a request without a word. It is below the idle limit of common proxies. */
export const WAIT_MS = 20_000

export interface ChatState<Message extends UIMessage = UIMessage> {
  messages: Message[]
  answering: boolean
  /** Whether there are earlier messages. */
  more: boolean
  /** Whether a message of this stretch may have other versions. */
  hasVersions: boolean
  cursor: string
  generation: number
  /** It differs once an earlier message has changed or gone. */
  revisedAt: number | undefined
}

/** The place of a message among its versions, oldest first. */
export interface Versions {
  index: number
  count: number
}

/** For a page that has no connection to spare for a stream. */
export interface AnswerSoFar {
  runId: string
  /** What a stream would have sent since the last poll, less the chunks that later ones supersede. */
  chunks: Chunk[]
  /** How much of the answer the page then has. It sends this back. */
  seen: string
  isOver?: boolean | undefined
  cursor?: string | undefined
}

export function framesOf(chunks: Chunk[]): string {
  let frames = ''
  for (const chunk of chunks) frames += `data: ${JSON.stringify(chunk)}\n\n`
  return frames
}

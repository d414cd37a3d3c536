import { type EventOf, type EventRegistry, InvalidArgumentError, type Thread } from '@journal/core'
import { catchErrors, checkFunction, checkInteger, checkOptions } from '@journal/core/layer'
import type { Access, Authorize } from '@journal/http'
import type { UIMessage, UIMessageChunk } from 'ai'
import type { RecordUsage, StreamResult } from './usage.js'

export interface TurnRequest<Message extends UIMessage = UIMessage, Events extends EventRegistry = any> {
  /** The user messages that the turn adds. A regeneration, a decision and a tool's result have none. */
  messages: Message[]
  /** Its `sessionId` is the chat's id. */
  thread: Thread<0 extends 1 & Events ? any : EventOf<Events>>
  request: Request
  /** The fields that the client added to the request's body, unchecked. */
  body: Record<string, unknown>
}

export interface AnswerRequest<Message extends UIMessage = UIMessage, Events extends EventRegistry = any>
  extends TurnRequest<Message, Events> {
  /** For `convertToModelMessages`: the stored history, with summaries applied and no tool call left open. */
  messages: Message[]
  /** Aborts when the answer is stopped, and not when a browser leaves. */
  signal: AbortSignal
  /** The id that the answer has, whatever its stream says. */
  messageId: string
  /**
   * Stores what one call of the model has used, also after a stop, and never twice. It fits `onStepFinish` and
   * `onLanguageModelCallEnd` of `streamText`.
   */
  recordUsage: RecordUsage
}

/** Its `sessionId` is the chat's id. Sending and stopping are the action `'append'`. */
export interface ChatAccess extends Access {
  readonly sessionId: string
  readonly threadId: string
}

type Answered = StreamResult | ReadableStream<UIMessageChunk>

export interface ChatHandlerOptions<Message extends UIMessage = UIMessage, Events extends EventRegistry = any> {
  /** As in `@journal/http`: only `true` allows. `GET` is the action `'read'`, and the others are `'append'`. */
  authorize: (access: ChatAccess) => boolean | Promise<boolean>
  /** While an answer streams, `authorize` is asked again before a batch, at most this often. Default 1,000; 0 is always. */
  reauthorizeMs?: number | undefined
  /** Asked once a turn, before anything is stored. To refuse the turn, return or throw a `Response`. */
  admit?: ((request: TurnRequest<Message, Events>) => Response | void | Promise<Response | void>) | undefined
  /**
   * Gives the result of `streamText`, whose usage is then kept, or any UI message stream. The turn is stored before
   * it is called. A `Response` that it throws within 20 seconds goes to the client, and the turn is taken back,
   * unless it runs an approved tool. Anything else that it throws is a failed answer. The text of the stream's own error
   * chunks is sent as it is. A timeout, or a stream that closes within a part, is an interruption.
   */
  answer: (request: AnswerRequest<Message, Events>) => Answered | Promise<Answered>
  /** The tools that run in the browser. It may give the results of no others. */
  clientTools?: readonly string[] | undefined
  /** Lets browsers see the text of a tool's error. By default only the model does. */
  showToolErrors?: boolean | undefined
  /**
   * Gets a promise for each run, which outlasts its request. It resolves once the answer is stored, snapshotted and
   * packed, and never rejects. On a serverless host pass the host's own, such as `after` of Next.js.
   */
  waitUntil?: ((run: Promise<void>) => unknown) | undefined
  /** How long after its process dies an answer ends as interrupted, at most. Default 30,000. */
  leaseMs?: number | undefined
  /**
   * Default 128 MiB. `useChat` sends its whole history with every attached file, which you may trim from the front. A
   * user's message may have 1,000 parts, and an answer that is sent back 10,000.
   */
  maxBodyBytes?: number | undefined
  /** Gets the faults whose detail is kept from clients. Default: `console.error`. */
  onError?: ((error: unknown, request: Request) => void) | undefined
}

const KNOWN = [
  'authorize',
  'reauthorizeMs',
  'admit',
  'answer',
  'clientTools',
  'showToolErrors',
  'waitUntil',
  'leaseMs',
  'maxBodyBytes',
  'onError',
] as const

export type Settings = ReturnType<typeof settingsOf>

export function settingsOf(options: ChatHandlerOptions<any>) {
  if (typeof options?.authorize !== 'function' || typeof options.answer !== 'function') {
    throw new InvalidArgumentError('createChatHandler needs the functions authorize and answer.')
  }
  checkOptions(options, KNOWN)
  for (const name of ['admit', 'waitUntil', 'onError'] as const)
    if (options[name] !== undefined) checkFunction(options[name], name)
  const { reauthorizeMs = 1000 } = options
  const { clientTools = [], leaseMs = 30_000, maxBodyBytes = 128 * 1024 * 1024, onError = logError } = options
  if (!Array.isArray(clientTools)) throw new InvalidArgumentError('clientTools must be an array of tool names.')
  checkInteger(reauthorizeMs, 'reauthorizeMs', 0)
  checkInteger(leaseMs, 'leaseMs', 1)
  checkInteger(maxBodyBytes, 'maxBodyBytes', 1)
  return {
    ...options,
    authorize: options.authorize as Authorize,
    clientTools: clientTools as readonly string[],
    reauthorizeMs,
    leaseMs,
    maxBodyBytes,
    onError: catchErrors(onError, logError),
  }
}

function logError(error: unknown): void {
  console.error('The chat handler failed:', error)
}

import { JournalError } from '@journal/core'
import { type Exposures, PRIVATE_HEADERS, type Protocol } from '@journal/http/layer'

/** The `errorType` of a run whose turn `answer` refused. */
export const REFUSED = 'TURN_REFUSED'

export const EXPOSURES: Exposures = {
  RUN_ACTIVE: { status: 409, message: 'This chat is still answering. Wait for the answer, or stop it.' },
  CHAT_CHANGED: { status: 409 },
  CHAT_DELETED: { status: 410 },
  // Other writers got in first at every attempt.
  APPEND_CONFLICT: { status: 409, message: 'This chat is busy. Try again.' },
  COMMIT_UNKNOWN: { status: 503, message: 'The store did not answer. Load the chat again to see what it kept.' },
}

export class ChatChangedError extends JournalError {
  static override readonly code = 'CHAT_CHANGED'
  declare readonly code: 'CHAT_CHANGED'

  constructor(message = 'The chat has changed since this page loaded it. Load its messages again.') {
    super(message)
  }
}

export class ChatDeletedError extends JournalError {
  static override readonly code = 'CHAT_DELETED'
  declare readonly code: 'CHAT_DELETED'

  constructor() {
    super('This chat was deleted. Start a new one.')
  }
}

/** `useChat` makes the body of a refusal its `error.message`. Version 6 keeps nothing else, so a conflict names its code. */
export const refuseInWords: NonNullable<Protocol['refuse']> = ({ status, error: { code, message } }, request) => {
  const isFromUseChat = request.method === 'POST' || (request.method === 'GET' && /\/stream(\?|$)/.test(request.url))
  if (!isFromUseChat || request.headers.get('accept')?.includes('application/json')) return undefined
  const sentence = status === 409 || status === 410 ? message.replace(/\.?$/, ` (${code}).`) : message
  return new Response(sentence, {
    status,
    headers: { 'content-type': 'text/plain; charset=utf-8', ...PRIVATE_HEADERS },
  })
}

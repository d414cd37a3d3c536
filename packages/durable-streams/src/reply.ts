export type HeaderFields = Record<string, string | undefined>

/** An answer, before the headers that all answers have. A field that is `undefined` is left out. */
export interface Reply {
  status: number
  headers?: HeaderFields
  body?: string | Uint8Array | ReadableStream<Uint8Array>
}

/** A request that the protocol turns down. */
export class Refusal extends Error {
  readonly reply: Reply

  constructor(status: number, message: string, headers?: HeaderFields) {
    super(message)
    this.reply = { status, headers: { 'content-type': 'text/plain; charset=utf-8', ...headers }, body: message }
  }
}

export function flag(isSet: boolean | undefined): 'true' | undefined {
  return isSet ? 'true' : undefined
}

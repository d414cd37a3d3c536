import { Refusal } from './reply.js'

// What is kept of a header must leave room for the rest in a thread's marks.
const MAX_LENGTH = 1024

export function textHeader(headers: Headers, name: string): string | undefined {
  const text = headers.get(name) ?? undefined
  if (text && text.length > MAX_LENGTH) throw new Refusal(400, `${name} is over ${MAX_LENGTH} characters.`)
  return text
}

export function integerHeader(headers: Headers, name: string): number | undefined {
  const text = headers.get(name)
  if (text === null) return undefined
  if (/^(0|[1-9]\d*)$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text)
  throw new Refusal(400, `${name} must be a whole number from 0, in plain digits.`)
}

export function asksToClose(headers: Headers): boolean {
  return headers.get('Stream-Closed')?.toLowerCase() === 'true'
}

export function contentTypeIn(headers: Headers): string | undefined {
  const contentType = textHeader(headers, 'Content-Type') || undefined
  if (contentType === undefined || /^[\w.+-]+\/[\w.+-]+\s*(;|$)/.test(contentType)) return contentType
  throw new Refusal(400, 'Content-Type must be a media type, such as application/json.')
}

export function mediaTypeOf(contentType: string): string {
  return contentType.split(';', 1)[0]!.trim().toLowerCase()
}

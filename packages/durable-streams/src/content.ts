import { Buffer, isUtf8 } from 'node:buffer'
import { parseJson } from '@journal/http/layer'
import type { StreamEvent } from './events.js'
import { mediaTypeOf } from './headers.js'

export type Content = Pick<StreamEvent, 'text' | 'base64'>
export type Mode = 'json' | 'text' | 'binary'

// JSON can take six characters for a byte, and an event holds 16 MiB.
const MAX_TEXT_BYTES = 2 * 1024 * 1024

export function modeOf(contentType: string): Mode {
  const mediaType = mediaTypeOf(contentType)
  return mediaType === 'application/json' ? 'json' : mediaType.startsWith('text/') ? 'text' : 'binary'
}

/** JSON is checked and kept as it was written, so that no number loses a digit. An array is a batch of messages. */
export function contentOf(body: Uint8Array, mode: Mode): Content | undefined {
  if (body.length === 0) return undefined
  if (mode !== 'json') return stored(Buffer.from(body.buffer, body.byteOffset, body.length), mode)
  const { text, value } = parseJson(body)
  const messages = Array.isArray(value) ? text.trim().slice(1, -1).trim() : text.trim()
  if (messages === '') return undefined
  return body.length <= MAX_TEXT_BYTES ? { text: messages } : stored(Buffer.from(messages), mode)
}

function stored(bytes: Buffer, mode: Mode): Content {
  const isText = mode !== 'binary' && bytes.length <= MAX_TEXT_BYTES && isUtf8(bytes)
  return isText ? { text: bytes.toString() } : { base64: bytes.toString('base64') }
}

/** About its bytes. It is 0 for an event that only closes a stream. */
export function sizeOf({ text, base64 }: Content): number {
  return (text ?? base64 ?? '').length
}

function bytesOf({ text, base64 = '' }: Content): Buffer {
  return text === undefined ? Buffer.from(base64, 'base64') : Buffer.from(text)
}

const textOf = (content: Content) => content.text ?? bytesOf(content).toString()

export function joinedJson(contents: Content[]): string {
  return contents.map(textOf).join(',')
}

export function joinedBytes(contents: Content[]): Buffer {
  return Buffer.concat(contents.map(bytesOf))
}

/** The first so many bytes, or messages of JSON. It is `undefined` if there are fewer. */
export function prefixOf(content: Content, length: number, mode: Mode): Content | undefined {
  const bytes = bytesOf(content)
  const end = mode === 'json' ? endOfMessage(bytes, length) : length
  return end <= bytes.length ? stored(bytes.subarray(0, end), mode) : undefined
}

function endOfMessage(json: Buffer, ordinal: number): number {
  let left = ordinal
  for (let index = 0, depth = 0, isInString = false; index < json.length; index++) {
    const character = String.fromCharCode(json[index]!)
    if (character === '"') isInString = !isInString
    else if (character === '\\') index++
    else if (isInString) continue
    else if ('[{'.includes(character)) depth++
    else if (']}'.includes(character)) depth--
    else if (character === ',' && depth === 0 && --left === 0) return index
  }
  return left === 1 ? json.length : Infinity
}

// An attachment is an event of its own beside its message, which only names it. The fold passes over the event's
// `uiFile`, so no snapshot or page holds the content, while forks and compactions keep or remove it with the message.
import { agentEvents } from '@journal/agent'
import { type AnyEvent, InvalidArgumentError, type Thread } from '@journal/core'
import { PRIVATE_HEADERS, refusal } from '@journal/http/layer'
import type { UIMessage } from 'ai'
import type { UIPart } from './codec/chunk.js'
import { FILE_SCHEME } from './wire.js'

const FILE_ID = /^[\da-f]{64}$/
const BASE64_URL = /^data:[^,]*;base64,/
/** A browser runs nothing that it finds in these. */
const SHOWN_TYPES = /^(image\/(png|jpeg|gif|webp|avif)|(audio|video)\/(mpeg|mp4|ogg|wav|webm))$/

const isLink = (part: UIPart) => part.type === 'file' && part.url?.startsWith(FILE_SCHEME)
const idIn = ({ url }: UIPart): string => url.slice(FILE_SCHEME.length)

async function findFiles(thread: Thread<any>, ids: string[]): Promise<Map<string, AnyEvent>> {
  const asked = [...new Set(ids)].filter((id) => FILE_ID.test(id))
  const found = asked.length > 0 ? await thread.withEvents(agentEvents).find(asked.map((id) => `file:${id}`)) : []
  return new Map(asked.flatMap((id, index) => (found[index]?.uiFile ? [[id, found[index]]] : [])))
}

/** The events of a turn's input, with each attachment moved to an event of its own unless an earlier version has it. */
export async function withFilesApart(thread: Thread<any>, input: AnyEvent[], movesFiles: boolean): Promise<AnyEvent[]> {
  const moved = new Map<string, AnyEvent>()
  const move = async (event: AnyEvent) => {
    const { content, messageId } = event
    if (!movesFiles || content?.type !== 'file' || !BASE64_URL.test(content.url)) return event
    const base64 = content.url.replace(BASE64_URL, '')
    if (/[^A-Za-z\d+/]/.test(base64.replace(/==?$/, '')) || base64.length % 4 !== 0) return event
    // The URL stays whole, since to put it together for each turn would copy it.
    const uiFile = { mediaType: content.mediaType, url: content.url }
    const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify([messageId, uiFile])))
    const id = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('')
    moved.set(id, { type: 'MESSAGE_UPDATED', eventId: `file:${id}`, messageId, uiFile })
    return { ...event, content: { ...content, url: FILE_SCHEME + id } }
  }
  const linked: AnyEvent[] = await Promise.all(input.map(move))
  const links = linked.filter(({ content }) => content && isLink(content))
  const stored = await findFiles(
    thread,
    links.map(({ content }) => idIn(content)),
  )
  for (const { content, messageId } of links) {
    if ((stored.get(idIn(content)) ?? moved.get(idIn(content)))?.messageId === messageId) continue
    throw new InvalidArgumentError('The message names a file that was not attached to it. Attach the file again.')
  }
  return [...linked, ...[...moved].flatMap(([id, event]) => (stored.has(id) ? [] : event))]
}

/** The messages with their attachments as data URLs. */
export async function withFileContents(thread: Thread<any>, messages: UIMessage[]): Promise<UIMessage[]> {
  if (!messages.some(({ parts }) => parts.some(isLink))) return messages
  const links = messages.flatMap(({ parts }) => parts.filter(isLink))
  const files = await findFiles(thread, links.map(idIn))
  const whole = (part: UIPart) => {
    if (!isLink(part)) return part
    const file = files.get(idIn(part))?.uiFile
    // Only a message that was imported from another chat can lack its file.
    if (!file) return { type: 'text', text: 'A file was attached here, and is not available.' }
    return { ...part, url: file.url }
  }
  return messages.map((message) => ({ ...message, parts: message.parts.map(whole) as UIMessage['parts'] }))
}

export async function fileResponse(thread: Thread<any>, id: string): Promise<Response> {
  const file = (await findFiles(thread, [id])).get(id)?.uiFile
  if (!file) return refusal(404, 'INVALID_ARGUMENT', 'This chat has no such file.')
  const isShown = SHOWN_TYPES.test(file.mediaType)
  const binary = atob(file.url.replace(BASE64_URL, ''))
  const bytes = new Uint8Array(binary.length)
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index)
  return new Response(bytes, {
    headers: {
      ...PRIVATE_HEADERS,
      'content-type': isShown ? file.mediaType : 'application/octet-stream',
      'content-disposition': isShown ? 'inline' : 'attachment',
      'content-security-policy': "default-src 'none'; sandbox",
    },
  })
}

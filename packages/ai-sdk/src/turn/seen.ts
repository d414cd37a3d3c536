// A turn is answered from the stored history, so the page must have shown that history.
import type { Message } from '@journal/agent'
import { retractedIds } from '@journal/agent/layer'
import type { UIMessage } from 'ai'
import { isToolPart, textIn, type UIPart } from '../codec/chunk.js'
import { ChatChangedError } from '../errors.js'
import type { History } from '../history.js'
import { FILE_SCHEME } from '../wire.js'
import type { PageMessage } from './submission.js'

/** Where the user messages start that end a page and were never stored. */
export function firstUnsent({ conversation }: History, page: readonly PageMessage[]): number {
  const { messages, removed } = conversation
  return page.findLastIndex(({ id, role }) => role !== 'user' || messages.get(id) || removed.get(id)) + 1
}

/** Refuses a page unless its messages are the end of `stored`, after any greeting of its own. */
export function assertSeen(history: History, stored: readonly Message[], page: readonly PageMessage[]): void {
  const { messages, checkpoints } = history.conversation
  const first = page.findIndex(({ id }) => messages.get(id))
  const unknown = first < 0 ? page : page.slice(0, first)
  const retracted = retractedIds(history.conversation)
  if (unknown.some(({ id }) => retracted.has(id))) throw new ChatChangedError()
  if (unknown.some(({ role }) => role === 'user')) {
    // Only a hard compaction takes turns away without retracting them.
    const wasCompacted = [...checkpoints.values()].some(({ checkpoint }) => checkpoint.mode === 'hard')
    if (!wasCompacted || (first < 0 && stored.length > 0)) throw new ChatChangedError()
  }
  if (first < 0) return
  const blank = new Set(stored.flatMap((message) => (isVisible(message) ? [] : message.id)))
  const seen = page.slice(first).filter(({ id }) => !blank.has(id))
  const visible = stored.filter(isVisible)
  const end = visible.slice(visible.length - seen.length)
  if (seen.some(({ id, role }, index) => id !== end[index]?.id || role !== end[index].role))
    throw new ChatChangedError()
}

/** Refuses a page whose copy of a message is older: its stream broke off, or another page edited it or decided in it. */
export function assertCurrent(stored: UIMessage, { parts }: PageMessage): void {
  const awaited = new Set(parts.flatMap((part) => (part?.state === 'approval-requested' ? part.approval?.id : [])))
  const isNews = (part: UIPart) => isToolPart(part) && part.state !== 'approval-requested' && part.approval
  const missesDecision = (stored.parts as UIPart[]).some((part) => isNews(part) && awaited.has(part.approval.id))
  if (missesDecision || textIn(parts) !== textIn(stored.parts)) throw new ChatChangedError()
  // An edit keeps its message's id, and may change only an attachment.
  if (stored.role === 'user' && !hasSameFiles(stored.parts, parts)) throw new ChatChangedError()
}

/** A file that is stored apart has another URL than the page sent it with, so there its name must do. */
function hasSameFiles(stored: readonly UIPart[], shown: readonly (UIPart | null)[]): boolean {
  const [own, others] = [stored.filter(isFile), shown.filter(isFile)]
  const isLink = ({ url }: UIPart) => String(url).startsWith(FILE_SCHEME)
  const isSame = (a: UIPart, b: UIPart) => (isLink(a) === isLink(b) ? a.url === b.url : a.filename === b.filename)
  return own.length === others.length && own.every((file, index) => isSame(file, others[index]!))
}

function isFile(part: UIPart | null): part is UIPart {
  return part?.type === 'file'
}

/**
 * `useChat` cuts its history at an edit or a regeneration before it sends it. So a page that never saw the later turns
 * sends just what one does that means to give them up, and only `lastMessageId` tells the two apart.
 */
export function assertMayRetract(later: readonly Message[], lastMessageId: string | null | undefined): void {
  if (lastMessageId !== undefined) {
    const unseen = later.slice(later.findIndex(({ id }) => id === lastMessageId) + 1)
    if (unseen.some(isVisible)) throw new ChatChangedError()
  } else if (later.some(({ role }) => role === 'user')) {
    throw new ChatChangedError(
      'The chat has later turns, which this page may not have seen. To give them up, it must send lastMessageId.',
    )
  }
}

/** An answer that failed before it said anything may never have reached the page. */
function isVisible({ parts }: Message): boolean {
  return parts.length > 0
}

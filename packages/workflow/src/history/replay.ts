import type { Cursor } from '@journal/core'
import { cursorAfter } from '@journal/core/layer'
import { z } from 'zod'
import type { Access } from '../authority.js'
import type { Stored } from '../events.js'
import { id, parse, positive } from '../input.js'
import type { View } from '../log/view.js'
import { allows, authorizedRead, type Scope } from '../scope.js'
import { assertNotLost } from './cursors.js'
import { readSpan } from './shared-reads.js'
import { Stream, type WorkflowEvent } from './stream.js'

/** A participant's page looks at no more of the workflow than this, however rare its events are. */
const MAX_SCANNED_EVENTS = 5000
const READ_EVENTS = 200

export const paging = { after: z.string().optional(), limit: positive.max(200).default(100) }

export const selection = z.strictObject({
  participantId: id.optional(),
  after: paging.after,
  /**
   * Adds each event's `serverOnly`. It holds the provider pin, claim owners, material's digests and bindings, receipts,
   * rates and prices, an activity's `privateData`, and all the content of an activity whose kind is `configuration` or
   * `remote-tool-result`.
   */
  includePrivate: z.boolean().default(false),
})

const replayOptions = selection.extend(paging)

type Selection = z.output<typeof selection>

export type ReplayOptions = z.input<typeof replayOptions>

export interface Page<Item = WorkflowEvent> {
  /** A participant's page may be short, or empty, while `hasMore` is true. */
  events: Item[]
  cursor: string
  hasMore: boolean
}

export function accessTo({ participantId, includePrivate }: Selection): Access {
  return { action: includePrivate ? 'read-private' : 'read', participantId }
}

/** A fork inherits another's events, but their private fields only if the actor may read those at the source. */
export async function disclose(
  scope: Scope,
  stream: Stream,
  event: Stored,
  selected: Selection,
): Promise<WorkflowEvent> {
  if (!selected.includePrivate || !('serverOnly' in event)) return stream.show(event)
  const owner = 'participantId' in event ? (event.participantId as string) : undefined
  const isInherited = selected.participantId !== undefined && owner !== selected.participantId
  return stream.show(event, !isInherited || (await allows(scope, { action: 'read-private', participantId: owner })))
}

function streamOf(view: View, { participantId, after }: Selection) {
  const stream = new Stream(view, participantId)
  return { stream, from: after === undefined ? stream.start : stream.cursors.parse(after, view.cursor) }
}

export async function openStream(scope: Scope, view: View, selected: Selection) {
  const opened = streamOf(view, selected)
  if (selected.after !== undefined) await assertNotLost(scope.thread, opened.from)
  return opened
}

export async function replay(scope: Scope, given: ReplayOptions = {}): Promise<Page> {
  const options = parse(replayOptions, given, 'the options of replay')
  return authorizedRead(scope, accessTo(options), 'replay', async (view) => {
    const { stream, from } = streamOf(view, options)
    const found: Stored[] = []
    const page = async (end: Cursor, hasMore: boolean) => ({
      events: await Promise.all(found.map((event) => disclose(scope, stream, event, options))),
      cursor: stream.cursors.format(end),
      hasMore,
    })
    const spans = stream.spansAfter(view, from.sequenceNumber)
    const isCheckedByRead = spans.length > 0 && spans[0]![0] <= from.sequenceNumber + 1
    if (options.after !== undefined && !isCheckedByRead) await assertNotLost(scope.thread, from)
    const size = options.participantId === undefined ? options.limit : READ_EVENTS
    let scanned = 0
    for (const [first, last] of spans) {
      for (let next = Math.max(first, from.sequenceNumber + 1); next <= last; next += size) {
        for (const event of await readSpan(scope.thread, view, [next, Math.min(last, next + size - 1)], from)) {
          if (stream.includes(event)) found.push(event)
          const isFull = ++scanned === MAX_SCANNED_EVENTS || found.length === options.limit
          if (isFull) return page(cursorAfter(event), event.threadSequenceNumber < spans.at(-1)![1])
        }
      }
    }
    return page(view.cursor, false)
  })
}

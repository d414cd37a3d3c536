import { z } from 'zod'
import type { Access } from '../authority.js'
import { id, parse, positive } from '../input.js'
import type { View } from '../log/snapshot.js'
import { disclose, type Scope } from '../scope.js'
import { Stream, type WorkflowEvent } from './stream.js'

/** A participant's page looks at no more of the workflow than this, however rare its events are. */
const MAX_SCANNED_EVENTS = 5000

export const paging = { after: z.string().optional(), limit: positive.max(200).default(100) }

export const selection = z.strictObject({
  participantId: id.optional(),
  after: paging.after,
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

export function openStream(view: View, { participantId, after }: Selection) {
  const stream = new Stream(view, participantId)
  return { stream, from: after === undefined ? stream.start : stream.cursors.parse(after, view.cursor) }
}

export async function replay(scope: Scope, given: ReplayOptions = {}): Promise<Page> {
  const options = parse(replayOptions, given, 'the options of replay')
  return disclose(scope, accessTo(options), 'replay', async (view) => {
    const { stream, from } = openStream(view, options)
    const span = options.participantId === undefined ? options.limit : MAX_SCANNED_EVENTS
    let end = Math.min(view.cursor.sequenceNumber, from.sequenceNumber + span)
    const events: WorkflowEvent[] = []
    for await (const batch of scope.thread.read({ after: from, through: end, batchSize: 200 })) {
      const wanted = batch.events.filter((event) => stream.includes(event)).slice(0, options.limit - events.length)
      events.push(...wanted.map((event) => stream.show(event, options.includePrivate)))
      if (events.length < options.limit) continue
      end = events.at(-1)!.position
      break
    }
    const cursor = stream.cursors.format({ ...from, sequenceNumber: end })
    return { events, cursor, hasMore: end < view.cursor.sequenceNumber }
  })
}

import { type Cursor, EventIdConflictError, ThreadAppendConflictError } from '@journal/core'
import type { EventType, Step, Stored, WorkflowThread } from '../events.js'

/** The equal event that holds an id; `'other'` if a different one does; `undefined` if the id is free. */
export type Found<Type extends EventType = EventType> = Stored<Type> | 'other' | undefined

const NO_HEAD: Cursor = { generation: Number.MAX_SAFE_INTEGER, sequenceNumber: 0 }

/**
 * Asks the journal's id index. Ids are checked before conditions, so an append whose condition cannot hold tells what
 * is there and writes nothing. Lookups that are made together share a round trip.
 */
export async function findEvent(thread: WorkflowThread, event: Step): Promise<Found> {
  try {
    return (await thread.append([event], { expected: NO_HEAD })).events[0]
  } catch (error) {
    if (error instanceof ThreadAppendConflictError) return undefined
    if (error instanceof EventIdConflictError) return 'other'
    throw error
  }
}

/** The event at a position, if it has this type. `head` bounds the position and fixes the generation. */
export async function eventAt<Type extends EventType>(
  thread: WorkflowThread,
  head: Cursor,
  position: number,
  type: Type,
): Promise<Stored<Type> | undefined> {
  if (position > head.sequenceNumber) return undefined
  const after = { generation: head.generation, sequenceNumber: position - 1 }
  const [event] = (await thread.read({ after, through: position }).toArray()).events
  return event?.type === type ? (event as Stored<Type>) : undefined
}

export function cursorOf({ threadGeneration, threadSequenceNumber }: Stored): Cursor {
  return { generation: threadGeneration, sequenceNumber: threadSequenceNumber }
}

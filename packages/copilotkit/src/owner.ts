import { ThreadAccessDeniedError } from '@copilotkit/runtime/v2'
import { type Cursor, MarkConflictError, ThreadAppendConflictError } from '@journal/core'
import { equalJson, retrying } from '@journal/core/layer'
import type { RunThread } from './events.js'
import { readHistory } from './history.js'

const OWNER = 'copilotkit.owner'

/** A call that names no owner is the server's own, and `''` is the anonymous user. */
const markOf = (ownerId: string | undefined) => ({ id: ownerId ?? null })

export interface Ownership {
  isFree: boolean
  isOwn: boolean
  /** The answer holds for this generation only: after a delete, anyone may take the id. */
  head: Cursor
}

export async function ownershipOf(thread: RunThread, ownerId: string | undefined): Promise<Ownership> {
  const { head, marks } = await thread.marks()
  const owner = marks[OWNER]
  // Runs that were copied without their marks are somebody's all the same.
  const isFree = !owner && (head.sequenceNumber === 0 || (await readHistory(thread)).events.length === 0)
  return { head, isFree, isOwn: equalJson(owner, markOf(ownerId)) }
}

/** Makes a free thread this owner's, and gives the generation in which it is. */
export function claim(thread: RunThread, ownerId: string | undefined): Promise<number> {
  return retrying([MarkConflictError, ThreadAppendConflictError], async () => {
    const { head, isFree, isOwn } = await ownershipOf(thread, ownerId)
    if (isOwn) return head.generation
    if (!isFree) throw new ThreadAccessDeniedError()
    await thread.append([], { expected: head, requireMarks: { [OWNER]: null }, setMarks: { [OWNER]: markOf(ownerId) } })
    return head.generation
  })
}

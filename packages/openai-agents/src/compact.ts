import type { Committed, Proposed, Thread } from '@journal/core'
import { SuffixMismatchError } from './errors.js'
import { type Basis, type ItemEvent, type SessionEvent, withBasis } from './events.js'
import { basisAt } from './knowledge.js'

/** One attempt to replace what `seen` covers: all up to its head, and what its run wrote. Gives the run's new basis. */
export async function compact(thread: Thread<SessionEvent>, seen: Basis, replacement: ItemEvent[]): Promise<Basis> {
  const { events, cursor } = await thread.read({ after: { ...seen.head, sequenceNumber: 0 } }).toArray()
  const records: Proposed<SessionEvent>[] = []
  const later: Committed<ItemEvent>[] = []
  for (const event of events) {
    const at = event.threadSequenceNumber
    // Operation ids outlive a compaction, so that a late retry still adds nothing.
    if (event.type === 'OPENAI_TRANSACTION') records.push(event)
    else if (at <= seen.head.sequenceNumber) continue
    else if (event.type === 'OPENAI_ITEM' && event.basis?.id !== seen.id) later.push(event)
    else if (event.type === 'OPENAI_ITEMS_REMOVED') {
      if (event.basis?.id !== seen.id) throw new SuffixMismatchError()
      later.length = later.findLastIndex((item) => item.threadSequenceNumber < at - event.span) + 1
    }
  }
  const basis = basisAt({ generation: cursor.generation + 1, sequenceNumber: records.length + replacement.length })
  await thread.replace([...records, ...withBasis(replacement, basis), ...later], { expected: cursor })
  return basis
}

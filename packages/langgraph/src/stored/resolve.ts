// What a set of events comes to, however they were fetched.
import type { TextEvent, WritesEvent } from './events.js'
import { type Piece, textAfter } from './pieces.js'

export type Write = Pick<WritesEvent, 'taskId' | 'taskPath'> & WritesEvent['serverOnly']['writes'][number]

/** The writes that count, in the order in which LangGraph applies them. */
export function writesIn(events: readonly WritesEvent[]): Write[] {
  const settled = new Map<string, Write>()
  for (const { taskId, taskPath, serverOnly } of events) {
    for (const write of serverOnly.writes) {
      const key = `${write.index}:${taskId}`
      if (write.index < 0 || !settled.has(key)) settled.set(key, { taskId, taskPath, ...write })
    }
  }
  return [...settled.values()].sort(
    (a, b) => byCodePoint(a.taskPath, b.taskPath) || byCodePoint(a.taskId, b.taskId) || a.index - b.index,
  )
}

function byCodePoint(a: string, b: string): number {
  let at = 0
  while (at < a.length && a[at] === b[at]) at++
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1)
}

/** The positions of the events that a text is made of, oldest first. */
export function chainTo(
  position: number,
  textAt: (position: number) => Pick<TextEvent, 'base' | 'continues'>,
): number[] {
  const positions: number[] = []
  for (let at: number | undefined = position; at; ) {
    positions.push(at)
    const { continues, base } = textAt(at)
    at = continues ? at - 1 : base
  }
  return positions.reverse()
}

export function textIn(events: readonly TextEvent[]): string {
  const chain: Piece[][] = []
  for (const { continues, serverOnly } of events) {
    chain.push(continues ? chain.pop()!.concat(serverOnly.pieces) : serverOnly.pieces)
  }
  return textAfter(chain)
}

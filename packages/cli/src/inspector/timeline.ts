import type { Mark, Timeline } from './protocol.js'
import type { Replay } from './replay.js'

/** Marks of one kind that are closer than this part of the thread become one. */
const RESOLUTION = 1 / 1000

/** The runs (or without any, the user's messages), damage and compactions, in the order in which to paint them. */
export function timelineOf(replay: Replay | undefined, head: number): Timeline {
  if (!replay) return { marks: [], runs: 0, compactions: 0 }
  const { runs, prompts, compactions } = replay.transcript
  // Among thousands of runs, the few that went wrong must still be seen.
  const kinds = new Map<string, Mark[]>([['succeeded', []]])
  function add(kind: string, from: number, to: number): void {
    const marks = kinds.get(kind) ?? kinds.set(kind, []).get(kind)!
    const latest = marks.at(-1)
    if (latest && to - latest.from < head * RESOLUTION) latest.to = to
    else marks.push({ from, to, kind })
  }
  if (runs.length === 0) for (const at of prompts) add('prompt', at, at)
  for (const [index, { from, to, outcome = 'running' }] of runs.entries()) {
    add(outcome, from - 1, to ?? runs[index + 1]?.from ?? replay.end)
  }
  for (const { first, last } of replay.damage) add('damage', first - 1, last)
  for (const at of compactions) add('compaction', at, at)
  return { marks: [...kinds.values()].flat(), runs: runs.length, compactions: compactions.length }
}

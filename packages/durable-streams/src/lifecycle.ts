// A fork has a copy of its source's data. The protocol still has a deleted source answer 410 while it has forks, so the
// source lists them. Each entry is checked against the fork itself, which leaves no count for a crash to spoil.

import type { Cursor } from '@journal/core'
import type { Streams } from './events.js'
import { Refusal } from './reply.js'
import { hasTimeLeft, inspect, type Stream, unlessReadOnly, whileLive } from './stream.js'

export type Found = { is: 'live'; stream: Stream } | { is: 'held' } | { is: 'absent'; head: Cursor }

/** By id, whether an ended stream has forks. A sweep keeps these, so that it walks a chain of forks once. */
type Walked = Map<string, boolean>

/** Finds what is at a path, and removes a stream whose time is up. */
export async function lookUp(streams: Streams, path: string, walked?: Walked): Promise<Found> {
  const stream = await inspect(streams, path)
  if (!stream.marks) return { is: 'absent', head: stream.head }
  if (hasTimeLeft(stream.marks)) return { is: 'live', stream }
  const removed = await remove(stream, walked).catch(unlessReadOnly)
  if (removed === 'held') return { is: 'held' }
  return { is: 'absent', head: removed ? await stream.thread.head() : stream.head }
}

export async function open(streams: Streams, path: string): Promise<Stream> {
  const found = await lookUp(streams, path)
  if (found.is === 'live') return found.stream
  throw found.is === 'held' ? new Refusal(410, 'The stream was deleted.') : new Refusal(404, 'There is no such stream.')
}

/** Erases a stream's data, and its name too unless a fork holds that. The next look-up finishes one that was cut short. */
export async function remove(stream: Stream, walked?: Walked): Promise<'held' | 'removed'> {
  const { thread, marks } = stream
  const requireMarks = { stream: marks.stream, touchedAt: marks.touchedAt ?? null, forked: marks.forked ?? null }
  if (!(await hasForks(stream, walked))) {
    await thread.delete({ requireMarks })
    return 'removed'
  }
  if (marks.deleted && stream.head.sequenceNumber === 0) return 'held'
  // Appends end first, since a replace needs a head that stays.
  const { cursor } = await thread.append([], { requireMarks, setMarks: { deleted: true } })
  await thread.replace([], { expected: cursor, requireMarks })
  return 'held'
}

/** Call it before the fork is made. */
export async function noteFork(source: Stream, path: string, id: string): Promise<void> {
  await source.thread.append([], { requireMarks: whileLive(source), setMarks: { forked: true } })
  await (await source.thread.derived('forks'))?.append([{ type: 'STREAM_FORKED', path, id }])
}

async function hasForks(stream: Stream, walked: Walked | undefined): Promise<boolean> {
  // Its own list is always read, since a fork may have come since it was walked.
  const found = await findsFork(stream, walked)
  walked?.set(stream.marks.stream.id, found)
  return found
}

async function findsFork({ streams, thread, marks }: Stream, walked: Walked | undefined): Promise<boolean> {
  const forks = marks.forked && (await thread.derived('forks'))
  for await (const { events } of forks ? forks.read() : []) {
    for (const { path, id } of events) {
      const fork = await inspect(streams, path)
      if (!fork.marks || fork.marks.stream.id !== id) continue
      if (hasTimeLeft(fork.marks) || (walked?.get(id) ?? (await hasForks(fork, walked)))) return true
    }
  }
  return false
}

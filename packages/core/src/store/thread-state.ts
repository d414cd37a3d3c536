import type { AppendRequest, Condition, Frame, ListRequest, ThreadKey, ThreadState } from './session-store.js'

export const UNUSED_THREAD: ThreadState = Object.freeze({
  generation: 1,
  sequence: 0,
  revision: 0,
  header: '',
  live: false,
  updatedAt: 0,
})

export function satisfies(state: ThreadState, { generation, sequence, revision }: Condition): boolean {
  return (
    state.generation === generation &&
    (sequence === undefined || state.sequence === sequence) &&
    (revision === undefined || state.revision === revision)
  )
}

export function countEvents(frames: readonly Pick<Frame, 'count'>[]): number {
  let count = 0
  for (const frame of frames) count += frame.count
  return count
}

export function stateAfter(state: ThreadState, { frames, header, time }: AppendRequest): ThreadState {
  return {
    generation: state.generation,
    sequence: state.sequence + countEvents(frames),
    revision: header === undefined ? state.revision : state.revision + 1,
    header: header ?? state.header,
    live: state.live || header !== undefined,
    updatedAt: time,
  }
}

/** One string for a key. No part holds a tab, and a tab sorts below all that they hold, so sessions stay together. */
export function joinKey({ namespace, sessionId, threadId }: ThreadKey): string {
  return `${namespace}\t${sessionId}\t${threadId}`
}

export function splitKey(joined: string): ThreadKey {
  const [namespace = '', sessionId = '', threadId = ''] = joined.split('\t')
  return { namespace, sessionId, threadId }
}

/** What the joined key of every entry in a listing starts with. */
export function joinedPrefix(filter: Pick<ListRequest, 'namespace' | 'sessionId' | 'sessionPrefix'>): string {
  if (filter.namespace === undefined) return ''
  const session = filter.sessionId === undefined ? (filter.sessionPrefix ?? '') : `${filter.sessionId}\t`
  return `${filter.namespace}\t${session}`
}

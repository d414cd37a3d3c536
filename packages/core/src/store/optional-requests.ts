import type { Condition, Frame, StoredFrame, ThreadEntry, ThreadKey } from './requests.js'

export interface RepackRequest {
  readonly key: ThreadKey
  readonly generation: number
  /** Where the first of the old frames starts. It may be one that `repack` wrote, which is then packed again with more. */
  readonly first: number
  /** The last of the old frames, as `read` gave it. It is never one that `repack` wrote. */
  readonly lastFrame: StoredFrame
  /** The same events in fewer frames, each of at most about 256 K characters. Their text compresses well. */
  readonly frames: readonly Omit<Frame, 'ids'>[]
}

export interface TimeRequest {
  readonly namespace: string
  /** Only this session. */
  readonly sessionId?: string | undefined
  /**
   * `'created'` is the `time` of the append that made the thread live, or the `createdAt` of its latest swap. It comes
   * with a `sessionId`. `'active'` is `last.time`, or the time of creation while there is no event. To spare its index,
   * a store may leave an active time as it is until `last.time` is 1,000 ms away from it.
   */
  readonly by: 'active' | 'created'
  /** Continue after this entry, which may have moved or gone since. */
  readonly after?: { readonly time: number; readonly sessionId: string; readonly threadId: string } | undefined
  /** At most 1,000. */
  readonly limit: number
}

export interface TimedEntry extends ThreadEntry {
  /** The time by which the store ordered it. */
  readonly time: number
}

export interface ChangesRequest {
  /** The `token` of an earlier page, from any process. Without it the page is empty, and its token means now. */
  readonly after?: string | undefined
  /** A hint: namespaces that do not start with this may be left out. It is the same for all pages of one feed. */
  readonly namespacePrefix?: string | undefined
  /** At most 1,000. */
  readonly limit: number
}

export interface ChangePage {
  /** In any order, each with a state that is no older than its change. A thread may come more than once. */
  readonly entries: readonly ThreadEntry[]
  /** Where to continue: well-formed text of at most 4 KiB. While nothing changes, it should stay the same. */
  readonly token: string
  /** Whether to ask again at once. */
  readonly more: boolean
}

export interface PurgeRequest {
  readonly key: ThreadKey
  /** Always names a revision, of a state that is not live. */
  readonly condition: Condition
}

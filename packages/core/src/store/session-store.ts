export type Awaitable<T> = T | Promise<T>

/**
 * Names a thread. Each part is well-formed text without NUL, tab or line break, and is compared exactly.
 * `namespace` has 0 to 1,024 UTF-8 bytes and may hold U+001E and U+001F; the ids have at most 256 bytes.
 * The thread id `''` is a session's own record: a thread like any other that only ever has a header.
 */
export interface ThreadKey {
  readonly namespace: string
  readonly sessionId: string
  readonly threadId: string
}

/** All that a store keeps about a thread apart from its frames. Once written it is never removed. */
export interface ThreadState {
  readonly generation: number
  /** The number of events in this generation. */
  readonly sequence: number
  /** Rises with every change of the header. */
  readonly revision: number
  /** Opaque one-line text that core owns, usually about 100 bytes and at most 64 KiB. */
  readonly header: string
  /** False for an unused or deleted thread. */
  readonly live: boolean
  readonly updatedAt: number
}

/** Consecutive events, stored and returned as one piece. */
export interface Frame {
  /** The number of events, at least 1. */
  readonly count: number
  /** Opaque, well-formed text without NUL or CR: up to about 64 K characters, or one larger event. */
  readonly text: string
  /**
   * Keys that must be unique within the generation, each to be indexed with the sequence number of the frame's
   * first event. A key is well-formed text of 1 to 256 UTF-8 bytes without NUL, tab or line break, compared exactly,
   * and is not repeated within one write or stage.
   */
  readonly ids: readonly string[]
}

export interface StoredFrame {
  /** The sequence number of the frame's first event. */
  readonly first: number
  readonly count: number
  readonly text: string
}

/** Holds when every field that is present equals the thread's. */
export interface Condition {
  readonly generation: number
  readonly sequence?: number | undefined
  readonly revision?: number | undefined
}

export interface AppendRequest {
  readonly key: ThreadKey
  readonly condition: Condition
  /** May be empty when there is a header. */
  readonly frames: readonly Frame[]
  /** If present it replaces the header, adds 1 to the revision and makes the thread live. A first write has one. */
  readonly header?: string | undefined
  /** Becomes `updatedAt`. */
  readonly time: number
}

export interface StageKey {
  readonly key: ThreadKey
  /** Unique to one replacement: at most 40 characters of `0-9`, `a-z` and `-`. */
  readonly stage: string
  /** The generation that the staged frames will belong to. */
  readonly generation: number
}

export interface StageRequest extends StageKey {
  /** The number of events staged before these. Parts come one at a time and in order, but any may come twice. */
  readonly after: number
  readonly frames: readonly Frame[]
}

export interface SwapRequest {
  readonly key: ThreadKey
  /** Always names a revision. */
  readonly condition: Condition
  /** The whole new state. Its generation is higher than the old one, except that an unused thread may stay at 1. */
  readonly state: ThreadState
  /** The stage that holds the new content, `state.sequence` events in all. Absent when there are none. */
  readonly stage?: string | undefined
}

export interface HeadRequest {
  readonly key: ThreadKey
  /** Keys to look up in the current generation's index; usually none, at most about 200,000. */
  readonly ids: readonly string[]
}

export interface Head {
  readonly state: ThreadState
  /** Each requested key that is in the index, with its frame's first sequence number, in any order. */
  readonly found: readonly (readonly [id: string, first: number])[]
}

export interface ReadRequest {
  readonly key: ThreadKey
  /** Start with the frame that holds event `after + 1`. */
  readonly after: number
  /** End with the frame that holds this event. It is above `after`, and may be beyond the head. */
  readonly through: number
  /** Add no further frame once the texts reach about this size. The first frame is returned whatever its size. */
  readonly maxBytes: number
}

export interface Page {
  readonly state: ThreadState
  /**
   * Whole frames of the current generation, in order. It may stop early, after at least one. Leave out any that is lost
   * or damaged: core reports the gap.
   */
  readonly frames: readonly StoredFrame[]
}

export interface ListRequest {
  /** Absent means every namespace. */
  readonly namespace?: string | undefined
  /** Only this session. Comes with a namespace. */
  readonly sessionId?: string | undefined
  /** A hint: sessions whose id does not start with this may be left out. Comes with a namespace. */
  readonly sessionPrefix?: string | undefined
  /** A hint: when true, threads that are not live may be left out. */
  readonly liveOnly: boolean
  /** Continue after this key, which passes the filters, and which an earlier listing gave as an entry or as `next`. */
  readonly after?: ThreadKey | undefined
  /** The most entries to return, at most 1,000. */
  readonly limit: number
}

export interface Listing {
  /** In a stable order of the store's choosing that keeps the threads of one session together. */
  readonly entries: readonly { readonly key: ThreadKey; readonly state: ThreadState }[]
  /** Where to continue; absent at the end. A page that has it may be short, or empty. */
  readonly next?: ThreadKey | undefined
}

/**
 * Storage for a `Journal`, which owns every rule. A store keeps opaque text and checks conditions.
 *
 * - Each call is atomic, sees one snapshot, and sees every write acknowledged before it began.
 * - A call neither acknowledges nor shows a write before that write is as durable as the store promises.
 * - A thread that was never written has the state `UNUSED_THREAD`.
 * - Throwing a `JournalError` means "this certainly changed nothing, and never will". Core retries it only if it is a
 *   `StoreUnavailableError` marked `temporary`. Any other error means "outcome unknown": core finds out and retries.
 * - Refusing a write means the same certainty. If a driver may have sent a write twice, throw instead of refusing.
 * - `timeoutMs` is how long core will wait. A store that queues or waits for a lock gives up by then.
 * - Calls overlap, also for one thread. Arguments and results are never changed, so either side may keep them.
 */
export interface SessionStore {
  /**
   * Adds frames after the last one and returns the new `sequence`. Changes nothing and returns `undefined` if the
   * condition fails or any of the frames' `ids` is indexed already; it may also do so after losing a race.
   */
  append(request: AppendRequest, timeoutMs: number): Awaitable<number | undefined>

  head(request: HeadRequest, timeoutMs: number): Awaitable<Head>

  read(request: ReadRequest, timeoutMs: number): Awaitable<Page>

  /** Keeps part of a replacement where no reader sees it. Stages left untouched for a day may be removed. */
  stage(request: StageRequest, timeoutMs: number): Awaitable<void>

  /**
   * If the condition holds, sets the state and makes the stage's frames and ids the thread's only ones. Then removes
   * the old content, and the thread's other stages up to the new generation. Returns false, keeping the stage, if the
   * condition fails or after losing a race. Only then does it look at the stage, and throw `StoreUnavailableError` if
   * that is incomplete.
   */
  swap(request: SwapRequest, timeoutMs: number): Awaitable<boolean>

  /** Removes a stage that was not swapped in. It never harms one that was, even if that swap is still under way. */
  discard(request: StageKey, timeoutMs: number): Awaitable<void>

  list(request: ListRequest, timeoutMs: number): Awaitable<Listing>

  /**
   * Calls `wake` soon after any write to the thread, and after a reconnect. Resolves, once listening, with a function
   * that stops it; or with `undefined` if notifications cannot work, so that core polls faster. Lost and needless
   * wake-ups are harmless.
   */
  watch?(key: ThreadKey, wake: () => void): Awaitable<(() => void) | undefined>

  /** Connects and verifies. Comes before any other call but `close`, and again only if it failed or after `close`. */
  open?(timeoutMs: number): Awaitable<void>

  /** Releases what the store itself opened, without waiting for a dead backend. Comes when its last journal closes. */
  close?(): Awaitable<void>
}

/** Options that every durable store takes. */
export interface DurableStoreOptions {
  /** `'relaxed'` allows losing the newest acknowledged writes when a machine fails. Atomicity and order still hold. */
  durability?: 'full' | 'relaxed' | undefined
  /** Creates and changes nothing; writes fail with `READ_ONLY`. */
  readOnly?: boolean | undefined
}

import type {
  ChangePage,
  ChangesRequest,
  PurgeRequest,
  RepackRequest,
  TimedEntry,
  TimeRequest,
} from './optional-requests.js'
import type {
  AppendRequest,
  Head,
  HeadRequest,
  ListPage,
  ListRequest,
  Page,
  ReadRequest,
  StageKey,
  StageRequest,
  SwapRequest,
  ThreadKey,
} from './requests.js'

export type * from './optional-requests.js'
export type * from './requests.js'

export type Awaitable<T> = T | Promise<T>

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

  /**
   * Keeps part of a replacement where no reader sees it. A late part whose generation has begun must leave nothing
   * behind: see `stageIsOvertaken`. Stages left untouched for a day may be removed.
   */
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

  list(request: ListRequest, timeoutMs: number): Awaitable<ListPage>

  /**
   * Calls `wake` soon after any write to the thread, and after a reconnect. Resolves, once listening, with a function
   * that stops it; or with `undefined` if notifications cannot work, so that core polls faster. Lost and needless
   * wake-ups are harmless. For its own append, a store may pass the new sequence number, which spares the writer a read.
   */
  watch?(key: ThreadKey, wake: (own?: { appendedThrough: number }) => void): Awaitable<(() => void) | undefined>

  /**
   * Puts `frames` in place of the frames from `first` through `lastFrame`, sets `packed` to their last sequence number
   * if that is higher, and frees the old ones' space. It changes no id, time or revision, and wakes nobody. Returns
   * false, changing nothing, unless the generation is current, a frame starts at `first`, and the thread has
   * `lastFrame` with that very text. A store without this call keeps every frame as it was appended.
   */
  repack?(request: RepackRequest, timeoutMs: number): Awaitable<boolean>

  /**
   * Lists live threads, session records among them, latest first. Equal times have a stable order that keeps a
   * session's threads together, and in which `after` may name a thread that never was. Fewer than `limit` means the end. Derived threads may be left out: see `isDerived`. Without this call,
   * core lists everything and sorts it.
   */
  listByTime?(request: TimeRequest, timeoutMs: number): Awaitable<readonly TimedEntry[]>

  /**
   * Lists the threads that have had a swap, or an append with frames, since a token. Following the tokens misses none,
   * however writes race. Derived threads may be left out. Returns `undefined` if it cannot know: the token is too
   * old, is another store's, or comes before the swap of a tombstone that has been purged. Core then lists everything,
   * as it always does for a store without this call.
   */
  listChanges?(request: ChangesRequest, timeoutMs: number): Awaitable<ChangePage | undefined>

  /**
   * If the condition holds, removes every trace of a tombstone's key and returns true. It keeps only the generation,
   * under a digest of the key. From then on the thread is in no listing and has the state `purgedThread(generation)`,
   * which conditions are checked against and writes start from. Its revisions start again too, so a late copy of this
   * call may find its condition true of a live thread: return false for one that is live.
   */
  purgeTombstone?(request: PurgeRequest, timeoutMs: number): Awaitable<boolean>

  /** Connects and verifies. Comes before any other call but `close`, and again only if it failed or after `close`. */
  open?(timeoutMs: number): Awaitable<void>

  /** Releases what the store itself opened, without waiting for a dead backend. Comes when its last journal closes. */
  close?(): Awaitable<void>
}

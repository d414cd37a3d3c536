import type {
  AppendRequest,
  Head,
  Page,
  ReadRequest,
  StageKey,
  StageRequest,
  SwapRequest,
  ThreadState,
} from '@journal/core/store'
import type { Glance } from './glance.js'

/** Stands for a state that cannot be read. Core reports its empty header as damage. */
export const DAMAGED: ThreadState = { generation: 1, sequence: 0, revision: 1, header: '', live: true, updatedAt: 0 }

/** The calls of a store that concern one key. `deadline` is in `performance.now()` time. */
export interface StoredThread {
  append(request: AppendRequest, deadline: number): Promise<number | undefined>
  head(ids: readonly string[], deadline: number): Promise<Head>
  read(request: ReadRequest, deadline: number): Promise<Page>
  stage(request: StageRequest, deadline: number): Promise<void>
  swap(request: SwapRequest, deadline: number): Promise<boolean>
  discard(request: StageKey, deadline: number): Promise<void>
  /** Absent while the thread is changing. */
  glance?(): Glance | undefined
  /** Comes when no call is running. */
  close(): void
}

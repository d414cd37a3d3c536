import type { Disk } from './disk/disk.js'
import type { RunSearch } from './ids/run.js'
import type { Layout } from './layout.js'
import type { Staging } from './staging.js'

/** What all the threads of one store share. */
export interface Context {
  readonly disk: Disk
  readonly layout: Layout
  readonly staging: Staging
  readonly search: RunSearch
  readonly readOnly: boolean
  readonly relaxed: boolean
  /** Aborted when the store closes. */
  readonly closing: AbortSignal
}

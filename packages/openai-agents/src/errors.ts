import { JournalError } from '@journal/core'

/** The history does not end as the change expects, so nothing was changed. */
export class SuffixMismatchError extends JournalError {
  static override readonly code = 'SUFFIX_MISMATCH'
  declare readonly code: 'SUFFIX_MISMATCH'

  constructor(problem = 'The history no longer ends as this change expects') {
    super(`${problem}, so nothing was changed. Read it again.`)
  }
}

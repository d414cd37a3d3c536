export type FailureCode =
  | 'invalid_document'
  | 'unsupported_format'
  | 'unsupported_source'
  | 'empty'
  | 'too_large'
  | 'invalid_encoding'
  | 'sequence'
  | 'link'
  | 'unknown_field'
  | 'transport_event'
  | 'content_hash'
  | 'fork_marker'
  | 'head_mismatch'
  | 'fork_lineage'
  | 'fork_prefix'

/** The first check that failed. It never leaves the package as an exception. */
export class Failure extends Error {
  readonly code: FailureCode
  /** The record's place in the export, counting from 1. */
  readonly seq: number | undefined

  constructor(code: FailureCode, message: string, seq?: number) {
    super(message)
    this.code = code
    this.seq = seq
  }
}

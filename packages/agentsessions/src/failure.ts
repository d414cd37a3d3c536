/**
 * Why an export did not verify.
 *
 * | `code` | Meaning |
 * | --- | --- |
 * | `invalid_document` | It is not JSON, has the wrong shape, or has a member that is unknown or comes twice. |
 * | `unsupported_format`, `unsupported_source` | It has another format, or another commit or contract. |
 * | `empty`, `too_large` | It has no records, or over 100,000. |
 * | `invalid_encoding` | An integer, hash, base64 text or protobuf event is malformed. |
 * | `invalid_encoding` | An event is over 4 MiB, is nested over 100 deep, or has no JSON form. |
 * | `sequence`, `link` | A record is out of place, or does not name the hash before it. |
 * | `unknown_field` | At any depth, a field is not in the schema or has the wrong wire type. |
 * | `transport_event` | It holds an `EVENT_PARKED`, which is never stored. |
 * | `content_hash` | The record is not the one that was hashed. |
 * | `fork_marker` | A child has no fork marker just after `fork_seq`. |
 * | `head_mismatch` | The last record is not the export's `source_head`, or not the `head` that you passed. |
 * | `fork_lineage` | In `verifyFork`, the child names another parent. |
 * | `fork_prefix` | In `verifyFork`, the child does not repeat the parent up to the fork, fences apart. |
 */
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

import { isDeepStrictEqual } from 'node:util'
import { InvalidArgumentError, type JsonObject } from '@journal/core'
import { z } from 'zod'
import { type ExportDocument, readDocument } from './document.js'
import { Failure, type FailureCode } from './failure.js'
import { checkRecord, isInt64 } from './record.js'

const verifyOptions = z.strictObject({
  head: z.object({ seq: z.union([z.string(), z.int()]), hash: z.string() }).optional(),
})

const forkOptions = z.strictObject({ parent: verifyOptions.optional(), child: verifyOptions.optional() })

/** `head` is one that you kept apart from the export. The chain has no key, so only that shows a truncation. */
export type VerifyOptions = z.input<typeof verifyOptions>

export type Verification =
  | { verified: true; code: 'verified'; recordCount: number; headHash: string }
  | { verified: false; code: FailureCode; message: string; seq: number | undefined }

export function checkOptions<Schema extends z.ZodType>(schema: Schema, options: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(options)
  if (error) throw new InvalidArgumentError(`Correct the options:\n${z.prettifyError(error)}`)
  return data
}

/**
 * Checks an export's text. The first failure wins: the document's, then each record's in turn. `seq` is the record at
 * fault, if there is one. A record's hash is the SHA-256 of the RFC 8785 form of `{ event, prev_hash, seq }`, with the
 * event as proto3 JSON.
 * @example
 * import { verifyExport } from '@journal/agentsessions'
 *
 * const result = verifyExport('{"records":[]}')
 * console.log(result.verified ? result.headHash : result.code) // invalid_document
 */
export function verifyExport(text: string, options?: VerifyOptions): Verification {
  return verdictOn(() => checkExport(text, options))
}

/**
 * Verifies both, and that the child repeats the parent up to its fork. The result describes the child.
 * @example no-run
 * import { readFile } from 'node:fs/promises'
 * import { verifyFork } from '@journal/agentsessions'
 *
 * console.log(verifyFork(await readFile('parent.json', 'utf8'), await readFile('child.json', 'utf8')))
 */
export function verifyFork(
  parent: string,
  child: string,
  options: { parent?: VerifyOptions; child?: VerifyOptions } = {},
): Verification {
  const heads = checkOptions(forkOptions, options)
  return verdictOn(() => checkFork(checkExport(parent, heads.parent), checkExport(child, heads.child)))
}

function verdictOn(check: () => ExportDocument): Verification {
  try {
    const { records, source_head } = check()
    return { verified: true, code: 'verified', recordCount: records.length, headHash: source_head.hash }
  } catch (error) {
    if (!(error instanceof Failure)) throw error
    return { verified: false, code: error.code, message: error.message, seq: error.seq }
  }
}

export function checkExport(
  text: string,
  options: VerifyOptions = {},
  onEvent?: (event: JsonObject) => void,
): ExportDocument {
  if (typeof text !== 'string') throw new InvalidArgumentError("Pass the export's JSON text, as a string.")
  const { head } = checkOptions(verifyOptions, options)
  const document = readDocument(text)
  const { records, session, source_head } = document
  const forkSeq = session.parent?.fork_seq
  if (forkSeq !== undefined && !(isInt64(forkSeq) && Number(forkSeq) > 0)) {
    throw new Failure('invalid_encoding', 'fork_seq is not a positive integer.')
  }
  const markerSeq = forkSeq === undefined ? 0 : Number(forkSeq) + 1
  for (const [index, record] of records.entries()) {
    const event = checkRecord(record, index + 1, records[index - 1]?.content_hash ?? '')
    if (index + 1 === markerSeq && !isForkMarker(event, forkSeq!)) {
      throw new Failure('fork_marker', `Record ${markerSeq} does not mark the fork.`, markerSeq)
    }
    onEvent?.(event)
  }
  if (markerSeq > records.length) throw new Failure('fork_marker', 'The export ends before the marker of its fork.')
  const last = records.at(-1)!
  for (const { seq, hash } of head ? [source_head, head] : [source_head]) {
    if (String(seq) !== last.seq || hash !== last.content_hash) {
      throw new Failure('head_mismatch', 'The last record is not the head.', records.length)
    }
  }
  return document
}

function isForkMarker({ kind, lifecycle }: JsonObject, forkSeq: string): boolean {
  const { kind: change, detail } = (lifecycle ?? {}) as JsonObject
  return kind === 'EVENT_LIFECYCLE' && change === 'LIFECYCLE_FORK' && detail === `parent@${forkSeq}`
}

export function checkFork(parent: ExportDocument, child: ExportDocument): ExportDocument {
  const lineage = child.session.parent
  if (lineage?.uid !== parent.session.uid) throw new Failure('fork_lineage', 'The child does not name this parent.')
  const boundary = Number(lineage.fork_seq)
  if (boundary > parent.records.length) throw new Failure('fork_prefix', "The fork lies past the parent's last record.")
  const differing = child.records
    .slice(0, boundary)
    .findIndex((record, index) => !isDeepStrictEqual({ ...record, fence: '' }, { ...parent.records[index], fence: '' }))
  if (differing >= 0) throw new Failure('fork_prefix', `Record ${differing + 1} is not the parent's.`, differing + 1)
  return child
}

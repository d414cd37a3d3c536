import { createHash } from 'node:crypto'
import { fromBinary, toJson } from '@bufbuild/protobuf'
import type { JsonObject } from '@journal/core'
import canonicalize from 'canonicalize'
import type { ExportRecord } from './document.js'
import { Failure, type FailureCode } from './failure.js'
import { eventSchema } from './schema.js'
import { hasUnknownField } from './wire.js'

const MAX_EVENT_BYTES = 4 * 2 ** 20
const HASH = /^[0-9a-f]{64}$/
const PARKED = eventSchema.field.kind!.enum!.values.find(({ name }) => name === 'EVENT_PARKED')!.number

export function isInt64(text: string): boolean {
  return /^(0|-?[1-9]\d{0,18})$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text)
}

/** Gives the record's event as proto3 JSON, if it is the one that belongs at `seq` after `previousHash`. */
export function checkRecord(record: ExportRecord, seq: number, previousHash: string): JsonObject {
  const failure = (code: FailureCode, problem: string) => new Failure(code, `Record ${seq} ${problem}.`, seq)
  function decoding<Result>(decode: () => Result): Result {
    try {
      return decode()
    } catch {
      throw failure('invalid_encoding', 'is not a valid protobuf event')
    }
  }

  if (!isInt64(record.seq)) throw failure('invalid_encoding', 'has a malformed seq')
  if (record.seq !== String(seq)) throw failure('sequence', `has the seq ${record.seq}`)
  if (
    !isInt64(record.fence) ||
    !HASH.test(record.content_hash) ||
    !(record.prev_hash === '' || HASH.test(record.prev_hash))
  ) {
    throw failure('invalid_encoding', 'has a malformed fence or hash')
  }
  if (record.prev_hash !== previousHash) throw failure('link', 'does not follow the record before it')
  if (Buffer.byteLength(record.event, 'base64') > MAX_EVENT_BYTES) throw failure('invalid_encoding', 'is over 4 MiB')
  const bytes = Buffer.from(record.event, 'base64')
  if (bytes.toString('base64') !== record.event) throw failure('invalid_encoding', 'is not in canonical base64')
  if (decoding(() => hasUnknownField(eventSchema, bytes)))
    throw failure('unknown_field', 'has a field that the schema lacks')
  const message = decoding(() => fromBinary(eventSchema, bytes))
  if ((message as { kind?: number }).kind === PARKED)
    throw failure('transport_event', 'is an event that is never stored')
  const event = decoding(() => toJson(eventSchema, message, { useProtoFieldName: true }) as JsonObject)
  const canonical = decoding(() => canonicalize({ event, prev_hash: previousHash, seq: record.seq })!)
  if (createHash('sha256').update(canonical).digest('hex') !== record.content_hash) {
    throw failure('content_hash', 'does not match its hash')
  }
  return event
}

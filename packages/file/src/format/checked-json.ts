import { crc32 } from 'node:zlib'
import { newerFormat } from '@journal/core/store'

/** The newest format that this release knows. A single file names the oldest that a release must know to read it. */
export const FORMAT = 2

const LENGTH_STEP = 32

export function refuseNewer(format: unknown, path: string): void {
  if (typeof format === 'number' && format > FORMAT) throw newerFormat(path, format, FORMAT)
}

export function parseObject(bytes: Buffer | undefined): Record<string, unknown> {
  try {
    return (bytes && JSON.parse(bytes.toString())) ?? {}
  } catch {
    return {}
  }
}

/** One line of JSON that carries the format and a checksum of the rest. */
export function encodeChecked(fields: object): Buffer {
  const json = JSON.stringify({ format: FORMAT, ...fields })
  const checksum = String(crc32(json))
  // Spaces round the length up, or a file that is rewritten in place would often have to be truncated.
  const width = 10 + (-json.length & (LENGTH_STEP - 1))
  return Buffer.from(`${json.slice(0, -1)},"checksum":${checksum.padStart(width)}}\n`)
}

/** Returns `undefined` for anything but what `encodeChecked` wrote. */
export function decodeChecked<Fields>(bytes: Buffer | undefined): Fields | undefined {
  const { checksum, ...fields } = parseObject(bytes)
  const isKnown = typeof fields.format === 'number' && fields.format <= FORMAT
  return isKnown && checksum === crc32(JSON.stringify(fields)) ? (fields as Fields) : undefined
}

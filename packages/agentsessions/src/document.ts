import { visit } from 'jsonc-parser'
import { z } from 'zod'
import { Failure } from './failure.js'

const FORMAT = 'agentweaver.agentsessions.export.v1'
const COMMIT = '465e82175da7815db39ec14852deb3949ff82670'
const CONTRACT = '0.2.0-draft'
const MAX_RECORDS = 100_000

const text = z.string()
const strings = z.record(text, text)

const record = z.strictObject({ seq: text, prev_hash: text, content_hash: text, fence: text, event: text })

const document = z.strictObject({
  format: text,
  upstream: z.strictObject({ repository: text, commit: text, contract: text }),
  session: z.strictObject({
    uid: text.min(1).refine((uid) => !/\p{Cs}/u.test(uid)),
    parent: z.strictObject({ uid: text.min(1), fork_seq: text }).nullish(),
    origin: z
      .strictObject({
        source: text.nullish(),
        subject: text.nullish(),
        uri: text.nullish(),
        attributes: strings.nullish(),
      })
      .nullish(),
  }),
  producer: z.strictObject({ system: text, references: strings.nullish() }).nullable(),
  source_head: z.strictObject({ seq: text, hash: text }),
  records: z.array(record),
})

export type ExportDocument = z.output<typeof document>
export type ExportRecord = z.output<typeof record>

export function readDocument(json: string): ExportDocument {
  const { data, error } = document.safeParse(parseStrictly(json))
  if (error) {
    const { path, code } = error.issues[0]!
    const problem = code === 'unrecognized_keys' ? 'an unknown member' : 'a missing or wrong value'
    throw new Failure('invalid_document', `The export has ${problem} at ${z.core.toDotPath(path) || 'its top'}.`)
  }
  if (data.format !== FORMAT) throw new Failure('unsupported_format', `Only ${FORMAT} is supported.`)
  if (data.upstream.commit !== COMMIT || data.upstream.contract !== CONTRACT) {
    throw new Failure('unsupported_source', `Only contract ${CONTRACT} at commit ${COMMIT} is supported.`)
  }
  if (data.records.length === 0) throw new Failure('empty', 'The export has no records.')
  if (data.records.length > MAX_RECORDS) throw new Failure('too_large', `The export has over ${MAX_RECORDS} records.`)
  return data
}

/** `JSON.parse` keeps the last of two members with one name, where another reader might keep the first. */
function parseStrictly(json: string): unknown {
  const open: Set<string>[] = []
  try {
    const value = JSON.parse(json)
    visit(json, {
      onObjectBegin: () => void open.push(new Set()),
      onObjectEnd: () => void open.pop(),
      onObjectProperty(name, _offset, _length, line) {
        if (open.at(-1)!.has(name))
          throw new Failure('invalid_document', `The export has a member twice, on line ${line + 1}.`)
        open.at(-1)!.add(name)
      },
    })
    return value
  } catch (error) {
    throw error instanceof Failure ? error : new Failure('invalid_document', 'The export is not JSON text.')
  }
}

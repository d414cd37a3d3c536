import { createHash } from 'node:crypto'
import { fromJson, toBinary } from '@bufbuild/protobuf'
import canonicalize from 'canonicalize'
import { eventSchema } from '../dist/schema.js'

export const encode = (event) => Buffer.from(toBinary(eventSchema, fromJson(eventSchema, event))).toString('base64')

export const say = (text) => ({ kind: 'EVENT_INPUT', message: { parts: [{ text: { text } }] } })

export const forkMarker = (seq) => ({
  kind: 'EVENT_LIFECYCLE',
  lifecycle: { kind: 'LIFECYCLE_FORK', detail: `parent@${seq}` },
})

/** The hashes come from the JSON given here, not from anything that the verifier decodes. */
export function exportOf(events, session: object = { uid: 'parent' }): any {
  let hash = ''
  const records = events.map((event, index) => {
    const link = { prev_hash: hash, seq: String(index + 1) }
    hash = createHash('sha256')
      .update(canonicalize({ event, ...link }))
      .digest('hex')
    return { ...link, content_hash: hash, fence: '1', event: encode(event) }
  })
  return {
    format: 'agentweaver.agentsessions.export.v1',
    upstream: { repository: 'any', commit: '465e82175da7815db39ec14852deb3949ff82670', contract: '0.2.0-draft' },
    session,
    producer: null,
    source_head: { seq: String(records.length), hash },
    records,
  }
}

export const textOf = (events, session?) => JSON.stringify(exportOf(events, session))

export const childOf = (uid, seq) => ({ uid: 'child', parent: { uid, fork_seq: String(seq) } })

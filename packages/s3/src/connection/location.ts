import type { S3ClientConfig } from '@aws-sdk/client-s3'
import { InvalidArgumentError } from '@journal/core'
import { S3Bucket } from './bucket.js'
import { type AnyS3Client, checkClient, connect } from './client.js'

export interface S3Location {
  /**
   * The name of a bucket that exists, or an access point's ARN. `undefined` fails at first use, so that a build can run
   * without one.
   */
  bucket: string | undefined
  /** The folder that holds the store, in at most 255 bytes. Default `'journal'`; `''` is the bucket's root. */
  prefix?: string | undefined
  /** An `S3Client`, which stays open, or the config for one that the store opens and closes. */
  client: AnyS3Client | S3ClientConfig
}

export const LOCATION_OPTIONS = ['bucket', 'prefix', 'client'] as const

const MAX_PREFIX_BYTES = 255
const NEEDS_BUCKET = "bucket must be a bucket's name or an access point's ARN."

/** Checks the location now, and connects when called. */
export function bucketAt({ bucket, prefix = 'journal', client }: Partial<S3Location>): () => S3Bucket {
  if (bucket !== undefined) checkName(bucket)
  const root = rootOf(prefix)
  checkClient(client)
  return () => {
    if (bucket === undefined) throw new InvalidArgumentError(`${NEEDS_BUCKET} It was given undefined.`)
    return new S3Bucket(connect(client), bucket, root)
  }
}

function checkName(name: unknown): void {
  if (typeof name !== 'string' || !/^(arn:\S+|[\w.-]+)$/.test(name)) {
    throw new InvalidArgumentError(`${NEEDS_BUCKET} Give a folder as prefix.`)
  }
  if (/--xa?-s3$|^arn:[^:]*:s3express:/.test(name)) {
    throw new InvalidArgumentError('A directory bucket does not list keys in order. Use a general purpose bucket.')
  }
  // Its ARN is the one that has no region.
  if (/^arn:[^:]*:s3::[^:]*:accesspoint[/:]/.test(name)) {
    throw new InvalidArgumentError(
      'A Multi-Region Access Point sends writers to different replicas, which cannot check conditions together. Use one bucket.',
    )
  }
}

function rootOf(prefix: unknown): string {
  if (prefix === '') return ''
  if (typeof prefix === 'string' && Buffer.byteLength(prefix) <= MAX_PREFIX_BYTES) {
    const parts = prefix.replace(/\/$/, '').split('/')
    if (!parts.some((part) => /^\.{0,2}$|[\\\p{Cc}\p{Cs}]/u.test(part))) return `${parts.join('/')}/`
  }
  throw new InvalidArgumentError(
    `prefix must be a path such as 'apps/chat': at most ${MAX_PREFIX_BYTES} bytes, no empty, '.' or '..' part, and no ` +
      'backslash or control character.',
  )
}

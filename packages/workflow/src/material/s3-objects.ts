import { DeleteObjectCommand, GetObjectCommand, PutObjectCommand, type S3Client } from '@aws-sdk/client-s3'
import { z } from 'zod'
import { parse } from '../input.js'
import { checkKey, type ObjectStore } from './object-store.js'

export interface S3ObjectsOptions {
  /** It stays yours to destroy. */
  client: S3Client
  bucket: string
  /** Default `material/`. */
  prefix?: string | undefined
}

const options = z.strictObject({
  client: z.custom<S3Client>((client: any) => typeof client?.send === 'function', 'Pass an S3Client'),
  bucket: z.string().min(1),
  prefix: z.string().default('material/'),
})

/**
 * Keeps material in a bucket. It needs `@aws-sdk/client-s3`.
 * @example no-run
 * import { S3Client } from '@aws-sdk/client-s3'
 * import { s3Objects } from '@journal/workflow/s3'
 * const objects = s3Objects({ client: new S3Client({}), bucket: 'my-bucket' })
 */
export function s3Objects(given: S3ObjectsOptions): ObjectStore {
  const { client, bucket, prefix } = parse(options, given, 'the options of s3Objects')
  const at = (key: string) => ({ Bucket: bucket, Key: prefix + checkKey(key) })
  return {
    async put(key, bytes) {
      await client.send(new PutObjectCommand({ ...at(key), Body: bytes }))
    },
    async get(key) {
      try {
        return await (await client.send(new GetObjectCommand(at(key)))).Body!.transformToByteArray()
      } catch (error) {
        if ((error as Error).name !== 'NoSuchKey') throw error
        return undefined
      }
    },
    async delete(key) {
      await client.send(new DeleteObjectCommand(at(key)))
    },
  }
}

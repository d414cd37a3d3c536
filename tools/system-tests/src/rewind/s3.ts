import { CopyObjectCommand, DeleteObjectCommand, paginateListObjectsV2, S3Client } from '@aws-sdk/client-s3'
import { startBackend } from '@journal/stores'
import { s3Config } from '@journal/testkit'
import type { Failover } from './failover.js'

/** A bucket into which a backup is restored while it is open, object by object. */
export async function s3Restore(): Promise<Failover> {
  const { create, stop } = await startBackend('s3')
  const [location, backup] = [await create(), await create()]
  const client = new S3Client(s3Config(location.url))

  async function keysIn(Bucket: string): Promise<string[]> {
    const keys: string[] = []
    for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket }))
      keys.push(...Contents.map(({ Key }) => Key!))
    return keys
  }

  async function mirror(from: string, Bucket: string): Promise<void> {
    const kept = await keysIn(from)
    for (const Key of kept)
      await client.send(new CopyObjectCommand({ Bucket, Key, CopySource: `${from}/${encodeURIComponent(Key)}` }))
    for (const Key of await keysIn(Bucket))
      if (!kept.includes(Key)) await client.send(new DeleteObjectCommand({ Bucket, Key }))
  }

  return {
    location,
    lag: () => mirror(location.bucket, backup.bucket),
    promote: async () => backup,
    redirect: () => mirror(backup.bucket, location.bucket),
    stop: () => (client.destroy(), stop()),
  }
}

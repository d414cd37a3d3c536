import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { S3Client } from '@aws-sdk/client-s3'
import { useS3 } from '@journal/testkit'
import { directoryObjects, memoryObjects } from '@journal/workflow'
import { s3Objects } from '@journal/workflow/s3'
import { expect, onTestFinished, test } from 'vitest'
import { refusal } from './world.ts'

const STORES = {
  memory: memoryObjects,
  async directory() {
    const folder = await mkdtemp(join(tmpdir(), 'journal-objects-'))
    onTestFinished(() => rm(folder, { recursive: true }))
    return directoryObjects(join(folder, 'not', 'there', 'yet'))
  },
  async s3() {
    const server = await useS3()
    const client = new S3Client(server.config)
    onTestFinished(() => server.stop().finally(() => client.destroy()))
    return s3Objects({ client, bucket: await server.createBucket() })
  },
}

test.for(Object.keys(STORES))(
  'the %s object store keeps bytes, and takes only the keys of a workflow',
  async (kind) => {
    const objects = await STORES[kind]()
    const key = `${'a'.repeat(32)}-1`
    const bytes = Uint8Array.from({ length: 2 ** 20 }, (_, index) => index % 251)
    expect(await objects.get(key)).toBeUndefined()
    await Promise.all([objects.put(key, bytes), objects.put(key, bytes)])
    expect(Buffer.compare(await objects.get(key), bytes)).toBe(0)
    await objects.delete(key)
    await objects.delete(key)
    expect(await objects.get(key)).toBeUndefined()
    for (const method of ['put', 'get', 'delete']) await refusal(objects[method]('../other', bytes), 'INVALID_ARGUMENT')
  },
)

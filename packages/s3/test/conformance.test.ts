import { conformance } from '@journal/conformance'
import { s3Store } from '@journal/s3'
import { useS3 } from '@journal/testkit'
import { afterAll, test } from 'vitest'

const server = await useS3()
afterAll(() => server.stop())

const cases = conformance(async () => {
  const bucket = await server.createBucket()
  return { open: () => s3Store({ bucket, client: server.config }), dispose() {} }
})
for (const { name, run } of cases) test(name, run)

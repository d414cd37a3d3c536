import { ListObjectsV2Command, PutObjectCommand, S3Client } from '@aws-sdk/client-s3'
import { startMinio, startPgBouncer, startPostgres, startRedis, startRedisCluster } from '@journal/testkit'
import { Cluster } from 'ioredis'
import pg from 'pg'
import { expect, onTestFinished, test } from 'vitest'

async function started(starting) {
  const server = await starting
  onTestFinished(() => server.stop())
  return server
}

test('PgBouncer shares one backend among clients between transactions', async () => {
  const bouncer = await started(startPgBouncer(await started(startPostgres()), { poolSize: 1 }))
  const pool = new pg.Pool({ connectionString: await bouncer.createDatabase() })
  const answers = await Promise.all([1, 2, 3].map(() => pool.query('select pg_backend_pid() as pid')))
  await pool.end()
  expect(new Set(answers.map(({ rows }) => rows[0].pid)).size).toBe(1)
})

test.for([
  ['redis7', 'redis_version:7.'],
  ['redis8', 'redis_version:8.'],
  ['valkey', 'valkey_version:'],
])('the flavor %s starts that server', async ([flavor, version]) => {
  const server = await started(startRedis({ flavor }))
  expect(await server.call('INFO', 'server')).toContain(version)
})

test('a cluster keeps its keys through a restart', async () => {
  const cluster = await started(startRedisCluster())
  const keys = ['a', 'b', 'c']
  const writer = new Cluster(cluster.nodes)
  await Promise.all(keys.map((key) => writer.set(key, key)))
  writer.disconnect()
  await cluster.restart()
  const reader = new Cluster(cluster.nodes)
  expect(await Promise.all(keys.map((key) => reader.get(key)))).toEqual(keys)
  reader.disconnect()
})

test('a read-only MinIO user can list and cannot write', async () => {
  const minio = await started(startMinio())
  const Bucket = await minio.createBucket()
  const client = new S3Client({ ...minio.config, credentials: await minio.createReadOnlyUser() })
  expect(await client.send(new ListObjectsV2Command({ Bucket }))).toMatchObject({ KeyCount: 0 })
  await expect(client.send(new PutObjectCommand({ Bucket, Key: 'a', Body: 'a' }))).rejects.toThrow('Access Denied')
})

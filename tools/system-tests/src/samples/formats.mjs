// Copies what a store keeps to and from a folder, with the backend's own tools and none of the store's code.
import { execFileSync } from 'node:child_process'
import { cp, readdir, readFile, realpath, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { GetObjectCommand, paginateListObjectsV2, PutObjectCommand, S3Client } from '@aws-sdk/client-s3'
import { findProgram, s3Config } from '@journal/testkit'
import { Redis } from 'ioredis'
import pg from 'pg'

export const readJson = async (path) => JSON.parse(await readFile(path, 'utf8'))
export const writeJson = (path, value) => writeFile(path, `${JSON.stringify(value, null, 1)}\n`)

// Latin-1 carries any bytes, and leaves text readable.
const toText = (bytes) => Buffer.from(bytes).toString('latin1')
const toBytes = (text) => Buffer.from(text, 'latin1')

// Git keeps no empty folder, so a sample must not depend on one.
const holdsFiles = async (path) => (await stat(path)).isFile() || (await readdir(path)).length > 0

const onDisk = (name) => ({
  save: ({ path }, folder) => cp(path, join(folder, name), { recursive: true, filter: holdsFiles }),
  load: ({ path }, folder) => cp(join(folder, name), path, { recursive: true }),
})

const postgres = {
  async save({ url }, folder) {
    const pgDump = join(dirname(await realpath(await findProgram('postgres'))), 'pg_dump')
    const dump = execFileSync(pgDump, ['--inserts', '--no-owner', '--no-privileges', url], { encoding: 'utf8' })
    // Drops what only psql, or only a newer server, understands.
    await writeFile(join(folder, 'dump.sql'), dump.replace(/^(\\(un)?restrict |SET transaction_timeout ).*\n/gm, ''))
  },
  async load({ url }, folder) {
    const client = new pg.Client(url)
    await client.connect()
    await client.query('drop schema journal cascade')
    await client.query(await readFile(join(folder, 'dump.sql'), 'utf8'))
    await client.end()
    await (await import('@journal/postgres')).migrate(url)
  },
}

/** The arguments, after the key, of the commands that rebuild a value. DUMP would tie a sample to one Redis version. */
const REDIS_TYPES = {
  string: async (call) => [['SET', await call('GET')]],
  hash: async (call) => [['HSET', ...(await call('HGETALL'))]],
  list: async (call) => [['RPUSH', ...(await call('LRANGE', 0, -1))]],
  set: async (call) => [['SADD', ...(await call('SMEMBERS'))]],
  zset: async (call) => [['ZADD', ...(await call('ZRANGE', 0, -1, 'WITHSCORES')).reverse()]],
  stream: async (call) => (await call('XRANGE', '-', '+')).map(([id, fields]) => ['XADD', id, ...fields]),
}

const redis = {
  async save({ url, prefix }, folder) {
    const client = new Redis(url, { protocol: 2 })
    const commands = []
    for (const key of (await client.keys(`${prefix}*`)).sort()) {
      const rebuild = REDIS_TYPES[await client.type(key)]
      for (const [name, ...args] of await rebuild((command, ...rest) => client.callBuffer(command, key, ...rest))) {
        commands.push([name, key.slice(prefix.length), ...args.map(toText)])
      }
    }
    client.disconnect()
    await writeJson(join(folder, 'commands.json'), commands)
  },
  async load({ url, prefix }, folder) {
    const client = new Redis(url)
    for (const [name, key, ...args] of await readJson(join(folder, 'commands.json'))) {
      await client.call(name, prefix + key, ...args.map(toBytes))
    }
    client.disconnect()
  },
}

const s3 = {
  async save({ url, bucket: Bucket }, folder) {
    const client = new S3Client(s3Config(url))
    const objects = []
    for await (const { Contents } of paginateListObjectsV2({ client }, { Bucket })) {
      for (const { Key } of Contents) {
        const { Body, Metadata } = await client.send(new GetObjectCommand({ Bucket, Key }))
        objects.push({ Key, Metadata, Body: toText(await Body.transformToByteArray()) })
      }
    }
    client.destroy()
    await writeJson(join(folder, 'objects.json'), objects)
  },
  async load({ url, bucket: Bucket }, folder) {
    const client = new S3Client(s3Config(url))
    for (const object of await readJson(join(folder, 'objects.json'))) {
      await client.send(new PutObjectCommand({ ...object, Bucket, Body: toBytes(object.Body) }))
    }
    client.destroy()
  },
}

export const FORMATS = { file: onDisk('directory'), sqlite: onDisk('journal.db'), postgres, redis, s3 }

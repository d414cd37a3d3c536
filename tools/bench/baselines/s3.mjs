import { GetObjectCommand, PutObjectCommand, paginateListObjectsV2, S3Client } from '@aws-sdk/client-s3'
import { s3Config } from '@journal/testkit'
import { claimIds, fromLines, toLines, toRow } from './rows.mjs'

const PARALLEL_GETS = 32

/** A client, and the number of requests that it has sent, by command. */
export function countingClient(url) {
  const client = new S3Client({ ...s3Config(url), requestHandler: { httpAgent: { maxSockets: 128 } } })
  const requests = {}
  const count = (next, { commandName }) => {
    const name = commandName.replace(/Command$/, '')
    return (request) => {
      requests[name] = (requests[name] ?? 0) + 1
      return next(request)
    }
  }
  client.middlewareStack.add(count, { step: 'deserialize' })
  return { client, requests }
}

export async function listObjects(client, request) {
  const objects = []
  for await (const { Contents = [] } of paginateListObjectsV2({ client }, request)) objects.push(...Contents)
  return objects
}

/** One conditional PUT an append, named after its first sequence number. A position is an object's key. */
export function open({ url, bucket: Bucket }) {
  const { client, requests } = countingClient(url)

  async function get({ Key }) {
    const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }))
    return fromLines(await Body.transformToString())
  }

  function thread(name) {
    const Prefix = `${name}/`
    const list = (StartAfter) => listObjects(client, { Bucket, Prefix, StartAfter })
    let ids

    async function read(each, after) {
      const ahead = []
      for (const object of await list(after)) {
        if (ahead.push(get(object)) === PARALLEL_GETS) each(await ahead.shift())
      }
      for (const events of ahead) each(await events)
    }

    async function append(events) {
      if (!ids) {
        ids = new Set()
        await read((stored) => stored.map(({ eventId }) => ids.add(eventId)))
      }
      const rows = events.map(toRow)
      const Key = Prefix + String(ids.size + 1).padStart(12, '0')
      const Body = toLines(rows, ids.size)
      claimIds(ids, rows)
      await client.send(new PutObjectCommand({ Bucket, Key, Body, IfNoneMatch: '*' }))
    }

    return { append, read, head: async () => (await list()).at(-1).Key }
  }

  return { thread, requests, close: () => client.destroy() }
}

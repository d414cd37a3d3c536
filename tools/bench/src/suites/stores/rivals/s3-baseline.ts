import { paginateListObjectsV2, S3 } from '@aws-sdk/client-s3'
import { s3Settings } from '../journal.js'
import type { Driver, Each, Event, Log } from '../log.js'
import { stamped, toRow } from './rows.js'

const PARALLEL_GETS = 32

function fromLine(line: string): Event {
  const [sequence, id, , event] = JSON.parse(line)
  return stamped(event, sequence, id)
}

/** One conditional PUT an append, named after its first sequence number. A position is an object's key. */
export const driver: Driver = {
  async open({ url, bucket: Bucket }) {
    const client = new S3(s3Settings(url))

    async function get(Key: string): Promise<Event[]> {
      const text = await (await client.getObject({ Bucket, Key })).Body!.transformToString()
      return text.split('\n').map(fromLine)
    }

    function thread(name: string): Log<string> {
      const Prefix = `${name}/`
      const ids = new Set<string>()

      async function list(StartAfter?: string): Promise<string[]> {
        const keys: string[] = []
        for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket, Prefix, StartAfter })) {
          keys.push(...Contents.map(({ Key }) => Key!))
        }
        return keys
      }

      async function read(each: Each, after?: string): Promise<void> {
        const ahead: Promise<Event[]>[] = []
        for (const key of await list(after)) if (ahead.push(get(key)) === PARALLEL_GETS) each(await ahead.shift()!)
        for (const events of ahead) each(await events)
      }

      function append(events: Event[]): Promise<unknown> {
        const [Key, at] = [Prefix + String(ids.size + 1).padStart(12, '0'), Date.now()]
        const lines = events.map(toRow).map(({ id, body }) => {
          if (ids.has(id)) throw new Error('An event id is already in the thread.')
          return `[${ids.add(id).size},${JSON.stringify(id)},${at},${body}]`
        })
        return client.putObject({ Bucket, Key, Body: lines.join('\n'), IfNoneMatch: '*' })
      }

      return { append, read, head: async () => (await list()).at(-1)! }
    }

    return { thread, close: () => client.destroy() }
  },
}

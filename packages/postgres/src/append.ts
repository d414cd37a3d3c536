import { type AppendRequest, grouped, joinKey, satisfies, type ThreadKey, UNUSED_THREAD } from '@journal/core/store'
import type { Database } from './database.js'
import { lockedTooLong } from './failures.js'
import { bodyOf, Entries, numberArray, textArray } from './parameters.js'
import { LOCKED, REFUSED } from './sql/append.js'
import { afterPromises, mayResend } from './waiting.js'

const GROUP_REQUESTS = 500
const GROUP_SIZE = 4 * 1024 * 1024
const SIZE_OF_ID = 200

/** Makes the store's `append`, in which the appends that wait at one time share a statement and a commit. */
export function groupedAppend(database: Database, durable: boolean, onWritten: (key: ThreadKey) => void) {
  const run = (group: AppendRequest[], timeoutMs: number) =>
    group.length === 1 && isPlain(group[0]!)
      ? appendOne(database, durable, group[0]!, timeoutMs)
      : appendAll(database, durable, group, timeoutMs)
  const weigh = (request: AppendRequest) => Math.max(sizeOf(request) / GROUP_SIZE, 1 / GROUP_REQUESTS)
  const send = grouped(run, { weigh, concurrency: 2, schedule: afterPromises })
  // Threads that someone else has locked wait in a line of their own, on one connection between them.
  const resend = grouped(run, { weigh })

  return async (request: AppendRequest, timeoutMs: number): Promise<number | undefined> => {
    const deadline = performance.now() + timeoutMs
    let result = await send(request, timeoutMs)
    while (result === LOCKED) {
      if (!(await mayResend(deadline))) throw lockedTooLong()
      result = await resend(request, deadline - performance.now())
    }
    if (result === REFUSED) return undefined
    onWritten(request.key)
    return result
  }
}

function sizeOf({ frames, header }: AppendRequest): number {
  let size = header?.length ?? 0
  for (const { text, ids } of frames) size += text.length + ids.length * SIZE_OF_ID
  return size
}

function isPlain({ header, frames }: AppendRequest): boolean {
  return header === undefined && frames.length === 1 && frames[0]!.ids.length === 1
}

async function appendOne(database: Database, durable: boolean, request: AppendRequest, timeoutMs: number) {
  const { generation, sequence, revision } = request.condition
  const frame = request.frames[0]!
  const entry = [frame.count, frame.ids[0], bodyOf(frame)]
  const values = [durable, joinKey(request.key), generation, sequence, revision, request.time, ...entry]
  return [Number(await database.call('append_one', values, timeoutMs))]
}

async function appendAll(database: Database, durable: boolean, group: AppendRequest[], timeoutMs: number) {
  // One statement can update a row only once, so further requests for a thread count as locked out.
  const places = new Map<string, number>()
  group.forEach(({ key }, place) => {
    const name = joinKey(key)
    if (!places.has(name)) places.set(name, place)
  })
  // Every process locks in this order, so two groups never deadlock.
  const names = [...places.keys()].sort()
  const requests = names.map((name) => group[places.get(name)!]!)
  const newNames = names.filter((_, index) => mayCreate(requests[index]!))
  const entries = new Entries()
  for (const { frames } of requests) entries.add(frames)

  const reply = await database.call(
    'append',
    [
      durable,
      newNames.length > 0 ? textArray(newNames) : null,
      textArray(names),
      numberArray(requests.map(({ condition }) => condition.generation)),
      numberArray(requests.map(({ condition }) => condition.sequence)),
      numberArray(requests.map(({ condition }) => condition.revision)),
      textArray(requests.map(({ header }) => header)),
      numberArray(requests.map(({ time }) => time)),
      numberArray(entries.added),
      numberArray(entries.owners),
      ...entries.columns(),
    ],
    timeoutMs,
  )
  const results = group.map(() => LOCKED)
  reply.split(',').forEach((result, index) => {
    results[places.get(names[index]!)!] = Number(result)
  })
  return results
}

function mayCreate({ header, condition }: AppendRequest): boolean {
  return header !== undefined && satisfies(UNUSED_THREAD, condition)
}

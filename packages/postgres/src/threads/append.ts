import { type AppendRequest, grouped, joinKey } from '@journal/core/store'
import { numberArray, textArray } from '../connection/parameters.js'
import { afterPromises, mayResend } from '../connection/waiting.js'
import { lockedTooLong } from '../failures.js'
import { LOCKED, REFUSED } from '../format/version-2/routines.js'
import { ContentRows } from './content-rows.js'
import { allowsUnused, conditionValues } from './state.js'
import type { Writer } from './writer.js'

// A thread takes at most 8 bytes of the group's notification, which must stay under 8,000.
const GROUP_REQUESTS = 500
const GROUP_SIZE = 4 * 1024 * 1024
const SIZE_OF_ID = 200

/** Makes the store's `append`, in which the appends that wait at one time share a statement and a commit. */
export function groupedAppend(writer: Writer) {
  const run = (group: AppendRequest[], timeoutMs: number) =>
    group.length === 1 && isPlain(group[0]!)
      ? appendOne(writer, group[0]!, timeoutMs)
      : appendAll(writer, group, timeoutMs)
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
    writer.written(request.key, result)
    return result
  }
}

function sizeOf({ frames, header }: AppendRequest): number {
  let size = header?.length ?? 0
  for (const { text, ids } of frames) size += text.length + ids.length * SIZE_OF_ID
  return size
}

function isPlain({ header, frames, last }: AppendRequest): boolean {
  return header === undefined && last !== undefined && frames.length === 1 && frames[0]!.ids.length <= 1
}

async function appendOne(writer: Writer, { key, condition, frames, time, last }: AppendRequest, timeoutMs: number) {
  const name = joinKey(key)
  const { count, ids, text } = frames[0]!
  const values = [name, ...conditionValues(condition), time, last!.fingerprint, last!.time, count, ids[0], text]
  return [Number(await writer.writeAndWake('append_one', [name], values, timeoutMs, String(LOCKED)))]
}

async function appendAll(writer: Writer, group: AppendRequest[], timeoutMs: number) {
  // One statement can update a row only once, so further requests for a thread count as locked out.
  const places = new Map<string, number>()
  group.forEach(({ key }, place) => {
    const name = joinKey(key)
    if (!places.has(name)) places.set(name, place)
  })
  // Every process locks in this order, so two groups never deadlock.
  const names = [...places.keys()].sort()
  const requests = names.map((name) => group[places.get(name)!]!)
  const numbers = (field: (request: AppendRequest) => number | undefined) => numberArray(requests.map(field))
  const rows = new ContentRows()
  for (const { frames } of requests) rows.add(frames)

  const values = [
    textArray(names),
    requests.some(mayCreate) ? numbers((one) => (mayCreate(one) ? one.condition.generation : undefined)) : null,
    numbers(({ condition }) => condition.generation),
    numbers(({ condition }) => condition.sequence),
    numbers(({ condition }) => condition.revision),
    textArray(requests.map(({ condition }) => condition.headerStart)),
    numbers(({ condition }) => condition.fingerprint),
    textArray(requests.map(({ header }) => header)),
    numbers(({ time }) => time),
    numbers(({ last }) => last?.fingerprint),
    numbers(({ last }) => last?.time),
    numberArray(rows.added),
    ...rows.columns(),
  ]
  const reply = await writer.writeAndWake('append', names, values, timeoutMs)
  const results = group.map(() => LOCKED)
  reply.split(',').forEach((result, index) => {
    results[places.get(names[index]!)!] = Number(result)
  })
  return results
}

function mayCreate({ header, condition }: AppendRequest): boolean {
  return header !== undefined && allowsUnused(condition)
}

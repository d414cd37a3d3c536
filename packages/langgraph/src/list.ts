import { isDeepStrictEqual } from 'node:util'
import { checkInteger } from '@journal/core/layer'
import { type GraphThreads, sessionIdOf } from './graph-threads.js'
import type { Serializer } from './serializer.js'
import { isWhole, newestFirst } from './stored/catalog.js'
import type { Reader } from './stored/reader.js'
import { type Config, type Tuple, tupleAt } from './tuple.js'

export interface ListOptions {
  limit?: number | undefined
  before?: Config | undefined
  filter?: Record<string, unknown> | undefined
}

interface Listed {
  readonly sessionId: string
  readonly namespace: string
  readonly id: string
}

/** Newest first, also across threads. It finds the ids at once, and loads each checkpoint when it is asked for. */
export async function* list(
  serializer: Serializer,
  threads: GraphThreads,
  config: Config,
  { limit, before, filter }: ListOptions,
): AsyncGenerator<Tuple> {
  const { thread_id, checkpoint_ns, checkpoint_id } = config.configurable ?? {}
  const beforeId = before?.configurable?.checkpoint_id
  const conditions = Object.entries(filter ?? {}).filter(([, value]) => value !== undefined)
  let left = (limit ?? Infinity) === Infinity ? Infinity : checkInteger(limit!, 'limit', 0)

  const listed: Listed[] = []
  for await (const sessionId of thread_id === undefined ? threads.sessionIds() : [sessionIdOf(thread_id)]) {
    const catalog = await threads.use(sessionId, (thread) => thread.read(async (reader) => reader.catalog))
    for (const namespace of typeof checkpoint_ns === 'string' ? [checkpoint_ns] : catalog.namespaces()) {
      for (const place of checkpoint_id ? [catalog.find(namespace, checkpoint_id)] : catalog.placesIn(namespace)) {
        if (isWhole(place) && (!beforeId || place.id < beforeId)) listed.push({ sessionId, namespace, id: place.id })
      }
    }
    if (conditions.length === 0 && listed.length > 2 * left) listed.sort(newestFirst).length = left
  }

  for (const { sessionId, namespace, id } of listed.sort(newestFirst)) {
    if (left === 0) return
    const load = async (reader: Reader) => {
      const place = reader.catalog.find(namespace, id)
      if (!isWhole(place)) return undefined
      const { graphThreadId, serverOnly } = await reader.checkpoint(place)
      const metadata = conditions.length > 0 && (await serializer.load(reader, serverOnly.details!.metadata))
      if (!conditions.every(([key, value]) => contains(metadata?.[key], value))) return undefined
      return tupleAt(serializer, reader, place, thread_id ?? graphThreadId ?? sessionId)
    }
    const tuple = await threads.use(sessionId, (thread) => thread.read(load, { known: true }))
    if (!tuple) continue
    left--
    yield tuple
  }
}

/** As in the official Postgres saver, a filter may name only some of an object's fields or an array's items. */
function contains(value: any, part: any): boolean {
  if (Array.isArray(part)) return Array.isArray(value) && part.every((item) => value.some((own) => contains(own, item)))
  if (part?.constructor !== Object || value?.constructor !== Object) return isDeepStrictEqual(value, part)
  return Object.entries(part).every(([key, field]) => contains(value[key], field))
}

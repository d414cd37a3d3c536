import {
  type Checkpoint,
  type CheckpointPendingWrite,
  type CheckpointTuple,
  maxChannelVersion,
  TASKS,
} from '@langchain/langgraph-checkpoint'
import type { Serializer } from './serializer.js'
import type { Place } from './stored/catalog.js'
import type { Reader } from './stored/reader.js'
import type { Write } from './stored/resolve.js'

/** Stands for `RunnableConfig`, whose types for `import` and for `require` do not fit each other. */
export interface Config {
  configurable?: Record<string, any>
  [setting: string]: any
}

export type Tuple = Omit<CheckpointTuple, 'config' | 'parentConfig'> & { config: Config; parentConfig?: Config }

export function configOf(threadId: unknown, { namespace, id }: Pick<Place, 'namespace' | 'id'>): Config {
  return { configurable: { thread_id: threadId, checkpoint_ns: namespace, checkpoint_id: id } }
}

/** Everything in it is new, so the caller may change it. */
export async function tupleAt(serializer: Serializer, reader: Reader, place: Place, threadId: unknown): Promise<Tuple> {
  const { values, details } = (await reader.checkpoint(place)).serverOnly
  const channels = []
  for (const [channel, value] of values) channels.push([channel, await serializer.load(reader, value)])
  const checkpoint: Checkpoint = {
    ...structuredClone(details!.checkpoint as Checkpoint),
    id: place.id,
    channel_values: Object.fromEntries(channels),
  }
  const parent = reader.catalog.parentOf(place)
  // Before version 4, a checkpoint's sends were its parent's writes.
  if (checkpoint.v < 4 && parent) {
    const sends = (await reader.writes(parent)).filter(({ channel }) => channel === TASKS)
    const versions = Object.values(checkpoint.channel_versions)
    checkpoint.channel_values[TASKS] = (await pendingWrites(serializer, reader, sends)).map(([, , send]) => send)
    checkpoint.channel_versions[TASKS] = versions.length > 0 ? maxChannelVersion(...versions) : 1
  }
  return {
    config: configOf(threadId, place),
    checkpoint,
    metadata: await serializer.load(reader, details!.metadata),
    ...(parent && { parentConfig: configOf(threadId, parent) }),
    pendingWrites: await pendingWrites(serializer, reader, await reader.writes(place)),
  }
}

export async function pendingWrites(
  serializer: Serializer,
  reader: Reader,
  writes: Write[],
): Promise<CheckpointPendingWrite[]> {
  const pending: CheckpointPendingWrite[] = []
  // Newest first, since a read of the store runs on backwards.
  for (const { taskId, channel, value } of writes.toReversed()) {
    pending.push([taskId, channel, await serializer.load(reader, value)])
  }
  return pending.reverse()
}

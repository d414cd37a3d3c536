import type { ChannelVersions, Checkpoint, CheckpointMetadata } from '@langchain/langgraph-checkpoint'
import { ThreadMovedOnError } from '../errors.js'
import type { Serializer } from '../serializer.js'
import { type Catalog, isWhole } from '../stored/catalog.js'
import type { Serialized, Value } from '../stored/events.js'
import type { Config } from '../tuple.js'
import type { Draft } from './draft.js'

export interface Put {
  readonly config: Config
  readonly checkpoint: Checkpoint
  readonly metadata: CheckpointMetadata
  readonly newVersions: ChannelVersions
  readonly namespace: string
  readonly parent: string | undefined
  readonly graphThreadId: string | undefined
}

/** Serializes what changed at once, since the graph goes on meanwhile. Gives the step that adds it to a draft. */
export async function prepareCheckpoint(serializer: Serializer, put: Put): Promise<(draft: Draft) => Promise<void>> {
  const { namespace, parent, graphThreadId } = put
  const { id, channel_values, ...rest } = put.checkpoint
  const checkpoint = structuredClone(rest)
  const channels = Object.entries(channel_values ?? {})
  const isNew = (channel: string) => Object.hasOwn(put.newVersions ?? {}, channel)
  const [metadata, ...changed] = await Promise.all([
    serializer.dump(put.metadata),
    ...channels.map(([channel, value]) => (isNew(channel) ? serializer.dump(value) : undefined)),
  ])

  return async (draft) => {
    const { catalog } = draft.reader
    assertFollows(catalog, put)
    const place = catalog.parentOf(put)
    const before = place && (await draft.reader.checkpoint(place)).serverOnly
    const formerValues = new Map(before?.values)
    const formerVersions = (before?.details?.checkpoint as Partial<Checkpoint> | undefined)?.channel_versions
    const values: [string, Value][] = []
    for (const [n, [channel, given]] of channels.entries()) {
      const former = formerValues.get(channel)
      const version = checkpoint.channel_versions?.[channel]
      let value: Serialized | undefined = changed[n]
      // Versions repeat across branches, so only the parent's can say that a value is the same.
      if (!value && former && formerVersions && formerVersions[channel] === version) values.push([channel, former])
      // The interface leaves out what a first checkpoint does not call new. A fork calls nothing new.
      else if (value || parent || version === undefined || put.metadata?.source === 'fork') {
        value ??= await serializer.dump(given)
        values.push([channel, await draft.store(value, former)])
      }
    }
    const details = { checkpoint, metadata: await draft.store(metadata!, before?.details?.metadata) }
    const latest = catalog.find(namespace)
    // Ids are made from the time, so on a machine whose clock is behind, only the parent shows the order.
    const behind = latest && id < latest.id && parent !== latest.id ? true : undefined
    draft.addCheckpoint({ namespace, id, parent, behind, graphThreadId, serverOnly: { values, details } })
  }
}

/** Stops a run of the root graph from dropping turns out of the thread's state. */
function assertFollows(catalog: Catalog, put: Put): void {
  const { config, namespace, parent } = put
  // Only a run's config has `control`. A run copies the ids that it was started with to the config's metadata.
  const isRun = 'control' in config && config.metadata?.thread_id !== undefined && put.metadata.source !== 'update'
  if (!isRun || namespace !== '' || catalog.find('', put.checkpoint.id)?.at) return
  if (parent && !isWhole(catalog.parentOf(put))) {
    throw new ThreadMovedOnError(
      `The run follows the checkpoint ${JSON.stringify(parent)}, which the thread does not have.`,
    )
  }
  const choseItsStart = config.metadata?.checkpoint_id || config.configurable?.checkpoint_map?.['']
  if (!choseItsStart && parent !== catalog.find('')?.id) {
    throw new ThreadMovedOnError(
      'Another run or update changed the thread first, so this step was not saved. Run it again, or give a checkpoint_id to fork.',
    )
  }
}

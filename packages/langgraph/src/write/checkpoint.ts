import type { Checkpoint } from '@langchain/langgraph-checkpoint'
import type { Serializer } from '../serializer.js'
import type { Serialized, Value } from '../stored/events.js'
import type { Draft } from './draft.js'
import { assertFollows, type Put } from './runs.js'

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

import { type Checkpoint, type CheckpointMetadata, TASKS } from '@langchain/langgraph-checkpoint'
import type { Serializer } from '../serializer.js'
import { Catalog, isWhole, newestFirst, type Place } from '../stored/catalog.js'
import type { SaverEvent, Value } from '../stored/events.js'
import { Reader } from '../stored/reader.js'
import { Draft } from './draft.js'

/** LangGraph's own channels, which are often empty and are never rebuilt from writes. */
const OWN_CHANNEL = /^(__start__$|__pregel_|branch:|join:)/

/** What stays of each place: all of it, or only the values and writes of these channels. */
type Plan = Map<Place, Set<string> | 'all'>

/** The events of a thread that holds only the newest `keep` checkpoints, or nothing if it holds no others. */
export async function pruned(serializer: Serializer, reader: Reader, keep: number): Promise<SaverEvent[] | undefined> {
  const { catalog } = reader
  const metadataOf = async (place: Place): Promise<CheckpointMetadata | undefined> =>
    serializer.load(reader, (await reader.checkpoint(place)).serverOnly.details!.metadata)
  const kept = new Set(await keptPlaces(catalog, keep, metadataOf))
  const places = catalog.namespaces().flatMap((namespace) => catalog.placesIn(namespace))
  if (places.every((place) => kept.has(place) || place.pruned)) return undefined

  const plan: Plan = new Map([...kept].map((place) => [place, 'all']))
  const need = (place: Place, channels: Iterable<string>) => {
    if (!kept.has(place)) plan.set(place, new Set([...((plan.get(place) as Set<string>) ?? []), ...channels]))
  }
  for (const place of kept) {
    const parent = catalog.parentOf(place)
    if (!parent || !isWhole(place)) continue
    const { values, details } = (await reader.checkpoint(place)).serverOnly
    const { v, channel_versions } = details!.checkpoint as Checkpoint
    if (v < 4) need(parent, [TASKS])
    // What a kept parent lacks, its own walk covers.
    if (kept.has(parent)) continue
    const counted = (await metadataOf(place))?.counters_since_delta_snapshot
    const rebuilt = new Set(Object.keys({ ...channel_versions, ...counted }).filter((name) => !OWN_CHANNEL.test(name)))
    for (const [channel] of values) rebuilt.delete(channel)
    for await (const [ancestor, open] of reader.ancestors(place, rebuilt)) need(ancestor, open)
  }
  return rewrite(reader, plan)
}

async function keptPlaces(
  catalog: Catalog,
  keep: number,
  metadataOf: (place: Place) => Promise<CheckpointMetadata | undefined>,
): Promise<Place[]> {
  const newestIn = (namespace: string) => {
    const latest = catalog.find(namespace)
    const others = catalog.placesIn(namespace).filter((place) => isWhole(place) && place !== latest)
    return latest ? [latest, ...others.sort(newestFirst)] : []
  }
  const roots = newestIn('').slice(0, keep)
  const rootIds = new Set(roots.map(({ id }) => id))
  const kept: Place[][] = []
  for (const namespace of catalog.namespaces()) {
    const newest = newestIn(namespace)
    let count = keep
    if (namespace.includes(':') && newest[0] && roots[0]) {
      // One call of a subgraph, which goes with the root checkpoint that it started from.
      const from = (await metadataOf(newest[0]))?.parents?.['']
      if (from && !rootIds.has(from) && (from < roots[0].id || catalog.find('', from)?.at)) continue
    } else if (namespace !== '' && keep > 1 && roots[0]) {
      // A subgraph with a memory of its own. A replay of a root checkpoint starts from its last one before that.
      count = Math.max(keep, newest.filter(({ id }) => id >= roots.at(-1)!.id).length + 1)
    }
    // A running graph may store a step's writes before the checkpoint that they follow.
    const awaited = catalog.placesIn(namespace).filter(({ at, id }) => !at && id > (newest[0]?.id ?? ''))
    kept.push(newest.slice(0, count), awaited)
  }
  return kept.flat()
}

/** Stores each value afresh, so that no text is left which only a dropped checkpoint had. */
async function rewrite(source: Reader, plan: Plan): Promise<SaverEvent[]> {
  const events: SaverEvent[] = []
  const catalog = new Catalog()
  const target = Reader.of(catalog, events)
  const append = async (step: (draft: Draft) => Promise<void>) => {
    const draft = new Draft(target, events.length)
    await step(draft)
    for (const event of draft.events) catalog.add(event, events.push(event))
  }
  const moved = new Map<number | undefined, number | undefined>()
  const move = async (draft: Draft, value: Value, former?: Value): Promise<Value> => {
    if (!value.at) return value
    if (moved.has(value.at)) return { ...value, at: moved.get(value.at) }
    const stored = await draft.store(await source.value(value), former)
    moved.set(value.at, stored.at)
    return stored
  }

  for (const [place, channels] of [...plan].sort(([a], [b]) => (a.at ?? a.writes[0]!) - (b.at ?? b.writes[0]!))) {
    const { namespace, id, parent } = place
    const stays = (channel: string) => channels === 'all' || channels.has(channel)
    await append(async (draft) => {
      if (!place.at) return
      const { graphThreadId, serverOnly: stored } = await source.checkpoint(place)
      const before = catalog.parentOf(place)
      const former = new Map(before && (await target.checkpoint(before)).serverOnly.values)
      const values: [string, Value][] = []
      for (const [channel, value] of stored.values) {
        if (stays(channel)) values.push([channel, await move(draft, value, former.get(channel))])
      }
      const details =
        channels === 'all' ? { ...stored.details!, metadata: await move(draft, stored.details!.metadata) } : undefined
      const behind = place === source.catalog.find(namespace) ? undefined : true
      draft.addCheckpoint({ namespace, id, parent, behind, graphThreadId, serverOnly: { values, details } })
    })
    for (const { taskId, taskPath, index, channel, value } of await source.writes(place)) {
      if (!stays(channel)) continue
      const write = { index, channel, value: await source.value(value) }
      await append((draft) => draft.addWrites({ namespace, id, taskId, taskPath }, [write]))
    }
  }
  return events
}

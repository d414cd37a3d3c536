import { InvalidArgumentError, type Journal } from '@journal/core'
import { checkInteger, checkOptions, markHandled } from '@journal/core/layer'
import {
  BaseCheckpointSaver,
  type ChannelVersions,
  type Checkpoint,
  type CheckpointMetadata,
  type DeltaChannelHistory,
  getCheckpointId,
  type PendingWrite,
  type SerializerProtocol,
  WRITES_IDX_MAP,
} from '@langchain/langgraph-checkpoint'
import { EventCache } from './event-cache.js'
import type { Step } from './graph-thread.js'
import { GraphThreads, sessionIdOf } from './graph-threads.js'
import { type ListOptions, list } from './list.js'
import { Serializer } from './serializer.js'
import { isWhole, type Place } from './stored/catalog.js'
import type { Reader } from './stored/reader.js'
import { type Config, configOf, pendingWrites, type Tuple, tupleAt } from './tuple.js'
import { prepareCheckpoint } from './write/checkpoint.js'
import { pruned } from './write/prune.js'
import { assertMayWrite } from './write/runs.js'

export interface JournalSaverOptions {
  /** Default: LangGraph's own. */
  serde?: SerializerProtocol | undefined
  /** About how much memory the saver keeps between calls. Default 64 MiB. */
  cacheBytes?: number | undefined
}

export interface PruneOptions {
  /** How many of each thread's newest checkpoints stay. Default 1. */
  keep?: number | undefined
}

/** Keeps each `thread_id` in the thread `langgraph` of the session with that id. Making one costs no I/O. */
export class JournalSaver extends BaseCheckpointSaver {
  readonly #threads: GraphThreads
  readonly #serializer: Serializer

  /**
   * Makes a saver, which LangGraph calls. [The guide](../langgraph.md) shows it with a graph.
   * @example
   * import { JournalSaver } from '@journal/langgraph'
   * import { Journal, memoryStore } from '@journal/memory'
   *
   * const checkpointer = new JournalSaver(new Journal(memoryStore()))
   */
  constructor(journal: Journal<any>, options?: JournalSaverOptions) {
    const { serde, cacheBytes = 64 * 2 ** 20 } = checkOptions(options, ['serde', 'cacheBytes'])
    if (typeof journal?.thread !== 'function') throw new InvalidArgumentError('Give a Journal: new Journal(store).')
    super(serde)
    const quarter = Math.ceil(checkInteger(cacheBytes, 'cacheBytes', 1) / 4)
    this.#threads = new GraphThreads(journal, quarter, new EventCache(quarter))
    this.#serializer = new Serializer(this, 2 * quarter)
  }

  /**
   * Gives the checkpoint of `getTuple` alone.
   * @example
   * import { JournalSaver } from '@journal/langgraph'
   * import { Journal, memoryStore } from '@journal/memory'
   *
   * const saver = new JournalSaver(new Journal(memoryStore()))
   * console.log(await saver.get({ configurable: { thread_id: 'trip' } })) // undefined
   */
  override get(config: Config): Promise<Checkpoint | undefined> {
    // Declared again for its `Config`.
    return super.get(config)
  }

  /**
   * Gives the checkpoint that the config names, or else the newest, with its pending writes.
   * @example
   * import { JournalSaver } from '@journal/langgraph'
   * import { Journal, memoryStore } from '@journal/memory'
   *
   * const saver = new JournalSaver(new Journal(memoryStore()))
   * const tuple = await saver.getTuple({ configurable: { thread_id: 'trip' } })
   * console.log(tuple?.checkpoint.channel_values, tuple?.pendingWrites)
   */
  async getTuple(config: Config): Promise<Tuple | undefined> {
    const threadId = config.configurable?.thread_id
    if (threadId === undefined) return undefined
    return this.#read(config, async (reader, place) => place && tupleAt(this.#serializer, reader, place, threadId))
  }

  /**
   * Yields checkpoints, newest first.
   * @example
   * import { JournalSaver } from '@journal/langgraph'
   * import { Journal, memoryStore } from '@journal/memory'
   *
   * const saver = new JournalSaver(new Journal(memoryStore()))
   * for await (const { config, metadata } of saver.list({ configurable: { thread_id: 'trip' } }, { limit: 10 })) {
   *   console.log(config.configurable?.checkpoint_id, metadata?.step)
   * }
   */
  list(config: Config, options?: ListOptions): AsyncGenerator<Tuple> {
    return list(this.#serializer, this.#threads, config, checkOptions(options))
  }

  /**
   * Gives what LangGraph needs to rebuild these delta channels at a checkpoint.
   * @example
   * import { JournalSaver } from '@journal/langgraph'
   * import { Journal, memoryStore } from '@journal/memory'
   *
   * const saver = new JournalSaver(new Journal(memoryStore()))
   * const config = { configurable: { thread_id: 'trip' } }
   * console.log(await saver.getDeltaChannelHistory({ config, channels: ['messages'] })) // { messages: { writes: [] } }
   */
  override async getDeltaChannelHistory({
    config,
    channels,
  }: {
    config: Config
    channels: string[]
  }): Promise<Record<string, DeltaChannelHistory>> {
    return this.#read(config, async (reader, place) => {
      const histories: [string, DeltaChannelHistory][] = []
      for (const [channel, { seed, writes }] of await reader.histories(place, channels)) {
        const history: DeltaChannelHistory = { writes: await pendingWrites(this.#serializer, reader, writes) }
        if (seed) history.seed = await this.#serializer.load(reader, seed)
        histories.push([channel, history])
      }
      return Object.fromEntries(histories)
    })
  }

  /**
   * Stores a checkpoint, as a change to what is stored already.
   * @throws `THREAD_MOVED_ON` if it would hide another run's checkpoint, or follow one that is gone.
   * @example
   * import { JournalSaver } from '@journal/langgraph'
   * import { Journal, memoryStore } from '@journal/memory'
   * import { emptyCheckpoint } from '@langchain/langgraph-checkpoint'
   *
   * const saver = new JournalSaver(new Journal(memoryStore()))
   * const metadata = { source: 'input', step: -1, parents: {} } as const
   * const config = await saver.put({ configurable: { thread_id: 'trip' } }, emptyCheckpoint(), metadata, {})
   * console.log((await saver.getTuple(config))?.metadata?.source) // input
   */
  async put(
    config: Config,
    checkpoint: Checkpoint,
    metadata: CheckpointMetadata,
    newVersions: ChannelVersions,
  ): Promise<Config> {
    const threadId = config.configurable?.thread_id
    const sessionId = sessionIdOf(threadId)
    const namespace = namespaceOf(config)
    const id = checkText(checkpoint.id, "A checkpoint's id")
    const graphThreadId = sessionId === String(threadId) ? undefined : String(threadId)
    const parent = config.configurable?.checkpoint_id ? checkpointIdOf(config) : undefined
    const put = { config, checkpoint, metadata, newVersions, namespace, parent, graphThreadId }
    const step = markHandled(prepareCheckpoint(this.#serializer, put))
    await this.#write(sessionId, config, async (draft) => (await step)(draft), namespace)
    return configOf(threadId, { namespace, id })
  }

  /**
   * Stores a task's writes with their checkpoint.
   * @throws `THREAD_MOVED_ON` if the task's run has been overtaken, or its thread deleted.
   * @example
   * import { JournalSaver } from '@journal/langgraph'
   * import { Journal, memoryStore } from '@journal/memory'
   * import { emptyCheckpoint } from '@langchain/langgraph-checkpoint'
   *
   * const saver = new JournalSaver(new Journal(memoryStore()))
   * const metadata = { source: 'input', step: -1, parents: {} } as const
   * const config = await saver.put({ configurable: { thread_id: 'trip' } }, emptyCheckpoint(), metadata, {})
   * await saver.putWrites(config, [['day', 'Friday']], 'task-1')
   * console.log((await saver.getTuple(config))?.pendingWrites) // [ [ 'task-1', 'day', 'Friday' ] ]
   */
  async putWrites(config: Config, writes: PendingWrite[], taskId: string, taskPath?: string): Promise<void> {
    const sessionId = sessionIdOf(config.configurable?.thread_id)
    const task = {
      namespace: namespaceOf(config),
      id: checkpointIdOf(config),
      taskId: checkText(taskId, 'taskId'),
      taskPath: taskPath ?? '',
    }
    const prepare = async ([channel, value]: PendingWrite, n: number) => ({
      index: Object.hasOwn(WRITES_IDX_MAP, channel) ? WRITES_IDX_MAP[channel]! : n,
      channel,
      value: await this.#serializer.dump(value),
    })
    const prepared = markHandled(Promise.all(writes.map(prepare)))
    await this.#write(sessionId, config, async (draft) => {
      assertMayWrite(draft.reader.catalog, config, task)
      await draft.addWrites(task, await prepared)
    })
  }

  /**
   * Removes all of a thread's checkpoints and writes.
   * @example
   * import { JournalSaver } from '@journal/langgraph'
   * import { Journal, memoryStore } from '@journal/memory'
   *
   * await new JournalSaver(new Journal(memoryStore())).deleteThread('trip')
   */
  async deleteThread(threadId: string): Promise<void> {
    await this.#threads.use(sessionIdOf(threadId), (thread) => thread.delete())
  }

  /**
   * Erases all but the newest checkpoints of each thread, one thread in one step. Graphs may run meanwhile.
   * @example
   * import { JournalSaver } from '@journal/langgraph'
   * import { Journal, memoryStore } from '@journal/memory'
   *
   * await new JournalSaver(new Journal(memoryStore())).prune(['trip'], { keep: 10 })
   */
  async prune(threadIds: readonly string[], options?: PruneOptions): Promise<void> {
    const keep = checkInteger(checkOptions(options, ['keep']).keep ?? 1, 'keep', 1)
    if (!Array.isArray(threadIds)) throw new InvalidArgumentError('prune takes an array of thread ids.')
    for (const sessionId of threadIds.map(sessionIdOf)) {
      await this.#threads.use(sessionId, (thread) => thread.replace((reader) => pruned(this.#serializer, reader, keep)))
    }
  }

  /** `namespace` is given for a checkpoint. */
  #write(sessionId: string, config: Config, step: Step, namespace?: string): Promise<void> {
    return this.#threads.use(sessionId, async (thread) => {
      await thread.write(async (draft) => {
        thread.witnesses.assertNotDeleted(draft.reader.catalog, config)
        await step(draft)
      }, namespace)
      if (namespace === '') thread.witnesses.note(config, true)
    })
  }

  #read<T>(config: Config, work: (reader: Reader, place: Place | undefined) => Promise<T>): Promise<T> {
    return this.#threads.use(sessionIdOf(config.configurable?.thread_id), async (thread) => {
      const [namespace, id] = [namespaceOf(config), getCheckpointId(config)]
      if (!namespace && !id) await thread.settled()
      return thread.read((reader) => {
        if (!namespace) thread.witnesses.note(config, reader.catalog.find('') !== undefined)
        const place = reader.catalog.find(namespace, id)
        return work(reader, isWhole(place) ? place : undefined)
      })
    })
  }
}

function namespaceOf({ configurable }: Config): string {
  return configurable?.checkpoint_ns ? checkText(configurable.checkpoint_ns, 'checkpoint_ns') : ''
}

function checkpointIdOf({ configurable }: Config): string {
  return checkText(configurable?.checkpoint_id, 'checkpoint_id')
}

function checkText(value: unknown, name: string): string {
  if (typeof value === 'string' && value !== '') return value
  throw new InvalidArgumentError(`${name} must be a string that is not empty.`)
}

// Stops a run from dropping turns out of a thread's state, and from adding to one that has left it behind.

import type { ChannelVersions, Checkpoint, CheckpointMetadata } from '@langchain/langgraph-checkpoint'
import { ThreadMovedOnError } from '../errors.js'
import { type Catalog, isWhole } from '../stored/catalog.js'
import type { Config } from '../tuple.js'

export interface Put {
  readonly config: Config
  readonly checkpoint: Checkpoint
  readonly metadata: CheckpointMetadata
  readonly newVersions: ChannelVersions
  readonly namespace: string
  readonly parent: string | undefined
  readonly graphThreadId: string | undefined
}

/** Only a run's config has `control`. A run copies the ids that it was started with to the config's metadata. */
function isRun(config: Config): boolean {
  return 'control' in config && config.metadata?.thread_id !== undefined
}

/** For a checkpoint of the root graph. */
export function assertFollows(catalog: Catalog, put: Put): void {
  const { config, namespace, parent } = put
  if (!isRun(config) || put.metadata.source === 'update') return
  if (namespace !== '' || catalog.find('', put.checkpoint.id)?.at) return
  if (parent && !isWhole(catalog.parentOf(put))) {
    throw new ThreadMovedOnError(
      `The run follows the checkpoint ${JSON.stringify(parent)}, which the thread does not have.`,
    )
  }
  assertIsLatest(catalog, config, parent)
}

/** A delta channel is rebuilt from its ancestors' writes, so late ones would turn up in the run that overtook them. */
export function assertMayWrite(catalog: Catalog, config: Config, task: { namespace: string; id: string }): void {
  // A node may pass its own config to `updateState`.
  const isOfNode = config.configurable?.__pregel_read !== undefined
  if (isRun(config) && !isOfNode && task.namespace === '' && catalog.find('', task.id)?.at) {
    assertIsLatest(catalog, config, task.id)
  }
}

function assertIsLatest(catalog: Catalog, config: Config, id: string | undefined): void {
  const choseItsStart = config.metadata?.checkpoint_id || config.configurable?.checkpoint_map?.['']
  if (!choseItsStart && id !== catalog.find('')?.id) {
    throw new ThreadMovedOnError(
      'Another run or update changed the thread first, so this step was not saved. Run it again, or give a checkpoint_id to fork.',
    )
  }
}

/**
 * The runs that have seen a thread with a root checkpoint, by the `control` that their subgraphs share. Writes and
 * subgraphs may be stored before the first checkpoint, so only this tells a deleted thread from a new one.
 */
export class Witnesses {
  readonly #controls = new WeakSet<object>()

  /** An application may give one `control` to all its runs, so a run that finds no thread takes it out again. */
  note({ control }: Config, exists: boolean): void {
    if (control && exists) this.#controls.add(control)
    else this.#controls.delete(control)
  }

  assertNotDeleted(catalog: Catalog, { control }: Config): void {
    if (this.#controls.has(control) && !catalog.find('')) {
      throw new ThreadMovedOnError('The thread was deleted during the run, so this step was not saved.')
    }
  }
}

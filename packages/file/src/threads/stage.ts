// A stage is a log in the making: one segment for each part, and its own index. The swap adds a last segment that
// holds only the state.
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import {
  countEvents,
  type StageRequest,
  stageGone,
  type ThreadKey,
  type ThreadState,
  UNUSED_THREAD,
} from '@journal/core/store'
import type { Context } from '../context.js'
import type { Disk } from '../disk/disk.js'
import { File } from '../disk/file.js'
import { IdIndex, INDEX_FILE } from '../ids/id-index.js'
import { Log } from '../log/log.js'
import { scanSegment } from '../log/scan.js'
import { createSegment, listSegments } from '../log/segment.js'

async function stagedEvents(disk: Disk, directory: string): Promise<number> {
  const last = listSegments(disk, directory).at(-1)
  return last === undefined ? 0 : ((await scanSegment(disk, directory, last))?.state.sequence ?? NaN)
}

/** Ignores a part that is there already, or whose stage is gone. */
export async function addPart(context: Context, request: StageRequest): Promise<void> {
  const { disk, staging } = context
  const { generation, after, frames } = request
  const directory = staging.directoryOf(request)
  if ((await stagedEvents(disk, directory)) !== after) return
  if (after === 0) disk.makeDirectory(directory)
  const before = { ...UNUSED_THREAD, generation, sequence: after }
  const tip = await createSegment(disk, directory, before, frames)
  // Indexing part by part keeps that work from the swap, and from the first append after it.
  const log = new Log(disk, directory, { ...tip, state: { ...before, sequence: after + countEvents(frames) } }, 'read')
  await new IdIndex(context, join(directory, INDEX_FILE)).find(log, []).finally(() => log.file.close())
}

/** Makes a stage, or a new one if there are no events, into a durable log that ends in `state`. */
export async function completeStage(context: Context, key: ThreadKey, stage: string | undefined, state: ThreadState) {
  const { disk, staging } = context
  const directory = staging.directoryOf({ key, generation: state.generation, stage: stage ?? randomUUID() })
  if ((await stagedEvents(disk, directory)) !== state.sequence) throw stageGone()
  if (state.sequence === 0) disk.makeDirectory(directory)
  // Even an empty one takes the place of the old generation's.
  new File(disk, join(directory, INDEX_FILE), 'create').close()
  const tip = await createSegment(disk, directory, state)
  await disk.syncDirectory(directory)
  return { directory, tip }
}

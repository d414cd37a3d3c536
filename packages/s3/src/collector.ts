// A folder is removed only once the head rules out that it will ever be used: its generation has passed, or the head
// lists it as discarded. The clock only picks which stages to discard.
import pLimit from 'p-limit'
import { CHORE_TIMEOUT_MS } from './background.js'
import { type Deadline, deadlineIn, type Listed } from './bucket.js'
import { encodeHead, type Head, UNUSED_HEAD } from './head.js'
import { DATA, dataPrefix, generationOf, HEADS, isInFolder, locate, STAGES, stageKey } from './layout.js'
import type { Objects } from './objects.js'

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000
const MAX_DISCARDED = 32
const PARALLEL_THREADS = 4

const soon = () => deadlineIn(CHORE_TIMEOUT_MS)

/** Whether it is too late for a swap to this folder. An unused thread can still be restored at its own generation. */
export function hasPassed({ state }: Head, folder: string): boolean {
  return state.revision > 0 && generationOf(folder) <= state.generation
}

export function writeEmptyStage({ bucket }: Objects, path: string, folder: string, deadline: Deadline): Promise<void> {
  return bucket.put(stageKey(path, folder), encodeHead(UNUSED_HEAD), deadline)
}

/** Removes what a head, current or not, has left behind. Stages go last, since they mark the work as unfinished. */
export async function sweepThread(objects: Objects, path: string, head: Head): Promise<void> {
  await removeUnder(objects, `${DATA}${path}/`, (folder) => folder !== head.log.folder && hasPassed(head, folder))
  await removeUnder(objects, `${STAGES}${path}/`, (folder) => hasPassed(head, folder))
}

export async function sweepCurrent(objects: Objects, path: string): Promise<void> {
  await sweepThread(objects, path, (await objects.heads.fetch(HEADS + path, soon())).head)
}

export async function discard(objects: Objects, path: string, folder: string): Promise<void> {
  // A swap that reads the stage after this finds it empty. One that read it before loses to the commit below.
  await writeEmptyStage(objects, path, folder, soon())
  const { committed, latest } = await objects.committer.commit(HEADS + path, soon(), {
    decide(head) {
      if (hasPassed(head, folder)) return undefined
      const others = head.discarded.filter((other) => other !== folder && !hasPassed(head, other))
      return { ...head, discarded: [...others, folder].slice(-MAX_DISCARDED) }
    },
  })
  if (committed) {
    await removeUnder(objects, dataPrefix(path, folder), () => true)
    await objects.bucket.delete([stageKey(path, folder)], soon())
  } else await sweepThread(objects, path, latest)
}

/** Finishes what dead processes began. Its cost follows the number of those, not the size of the store. */
export function collectStages(objects: Objects): Promise<void> {
  return forEachThread(objects, STAGES, async (path, head, stages) => {
    if (stages.some(({ key }) => hasPassed(head, locate(key).folder))) await sweepThread(objects, path, head)
    for (const { key, modifiedAt } of stages) {
      const { folder } = locate(key)
      if (hasPassed(head, folder)) continue
      const isAbandoned = head.discarded.includes(folder) || Date.now() - modifiedAt > ABANDONED_AFTER_MS
      if (isAbandoned) await discard(objects, path, folder)
    }
  })
}

/** Also finds what a writer uploaded after its generation had been swept, and did not live to remove. */
export function collectData(objects: Objects): Promise<void> {
  return forEachThread(objects, DATA, async (path, head, found) => {
    if (found.some(({ key }) => locate(key).folder !== head.log.folder)) await sweepThread(objects, path, head)
  })
}

/** A thread that fails does not keep the others from being visited. */
async function forEachThread(
  objects: Objects,
  root: string,
  visit: (path: string, head: Head, found: Listed[]) => Promise<void>,
): Promise<void> {
  let failure: { error: unknown } | undefined
  for await (const page of objects.bucket.list(root, CHORE_TIMEOUT_MS)) {
    const byPath = new Map<string, Listed[]>()
    for (const object of page.filter(({ key }) => isInFolder(key))) {
      const { path } = locate(object.key)
      byPath.set(path, [...(byPath.get(path) ?? []), object])
    }
    await pLimit(PARALLEL_THREADS).map(byPath, async ([path, found]) => {
      try {
        await visit(path, (await objects.heads.fetch(HEADS + path, soon())).head, found)
      } catch (error) {
        failure ??= { error }
      }
    })
  }
  if (failure) throw failure.error
}

async function removeUnder({ bucket }: Objects, prefix: string, isDead: (folder: string) => boolean): Promise<void> {
  for await (const page of bucket.list(prefix, CHORE_TIMEOUT_MS)) {
    const keys = page.map(({ key }) => key).filter((key) => isInFolder(key) && isDead(locate(key).folder))
    await bucket.delete(keys, soon())
  }
}

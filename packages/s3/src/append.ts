import { JournalError } from '@journal/core'
import { type AppendRequest, satisfies, stateAfter } from '@journal/core/store'
import type { Deadline } from './bucket.js'
import type { Folder } from './folder.js'
import { HEADS, pathOf } from './layout.js'
import { Addition, findIds } from './log.js'
import type { Objects } from './objects.js'

export async function append(
  objects: Objects,
  request: AppendRequest,
  deadline: Deadline,
): Promise<number | undefined> {
  const { key, condition, frames } = request
  const path = pathOf(key)
  let adding: { addition: Addition; lasting: Folder } | undefined
  let folder: Folder | undefined
  let isProven = true
  const removeLasting = () => objects.background.remove(adding?.lasting.uploaded ?? [])
  try {
    const outcome = await objects.committer.commit(HEADS + path, deadline, {
      async decide(head) {
        if (!satisfies(head.state, condition)) return undefined
        folder = objects.folder(path, head.log.folder, deadline)
        // The same generation has another folder only if an unused thread was restored meanwhile.
        if (adding?.lasting.prefix !== folder.prefix) {
          const lasting = objects.folder(path, head.log.folder, deadline)
          adding = { addition: new Addition(frames, lasting), lasting }
        }
        if ((await findIds(folder, head.log, adding.addition.ids)).size > 0) return undefined
        const log = await adding.addition.addTo(head.log, folder)
        return { ...head, key, state: stateAfter(head.state, request), log }
      },
      settled(fate) {
        if (fate === 'unproven') isProven = false
        else objects.background.remove(fate === 'committed' ? folder!.superseded : folder!.uploaded)
      },
    })
    if (outcome.committed) return outcome.committed.state.sequence
    if (isProven) removeLasting()
    return undefined
  } catch (error) {
    if (isProven && error instanceof JournalError) removeLasting()
    throw error
  }
}

import type { Head, HeadRequest, Page, ReadRequest } from '@journal/core/store'
import type { Deadline } from './bucket.js'
import { LostObject } from './failure.js'
import { damaged } from './head.js'
import { hashId } from './id-entries.js'
import { HEADS, pathOf } from './layout.js'
import { findIds } from './log.js'
import { LogReader } from './log-reader.js'
import type { Objects } from './objects.js'

/** Takes no lock: an object that was removed under a reader sends it back to the head. */
export class Reads {
  readonly #objects: Objects
  readonly #reader = new LogReader()

  constructor(objects: Objects) {
    this.#objects = objects
  }

  async head({ key, ids }: HeadRequest, deadline: Deadline): Promise<Head> {
    const { heads } = this.#objects
    const path = pathOf(key)
    if (ids.length === 0) return { state: await heads.state(HEADS + path, deadline), found: [] }
    const hashed = ids.map(hashId)
    for (let lost: string | undefined; ; ) {
      const { state, log } = (await heads.fetch(HEADS + path, deadline)).head
      try {
        return { state, found: [...(await findIds(this.#objects.folder(path, log.folder, deadline), log, hashed))] }
      } catch (error) {
        if (!(error instanceof LostObject)) throw error
        if (error.message === lost) throw damaged(lost, state)
        lost = error.message
      }
    }
  }

  async read(request: ReadRequest, deadline: Deadline): Promise<Page> {
    const { heads } = this.#objects
    const path = pathOf(request.key)
    let { head } = await heads.fetch(HEADS + path, deadline)
    for (;;) {
      const { state, log } = head
      const { frames, isWhole } = await this.#reader.read(
        this.#objects.folder(path, log.folder, deadline),
        log,
        request,
      )
      if (!isWhole) head = (await heads.fetch(HEADS + path, deadline)).head
      if (head.log.folder === log.folder) return { state, frames }
    }
  }
}

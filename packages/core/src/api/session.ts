import type { Engine } from '../engine/engine.js'
import { InvalidArgumentError, ThreadDeletedError } from '../errors.js'
import { Registry } from '../events/registry.js'
import { copyValues, listedHeader, withMetadata } from '../format/header.js'
import { listSessions, type SessionDescriptor } from '../listing/descriptors.js'
import { entriesOf, MAX_PAGE } from '../listing/listing.js'
import type { ThreadKey, ThreadState } from '../store/session-store.js'
import { addressOf, SESSION_RECORD } from '../values/address.js'
import { checkOptions } from '../values/arguments.js'
import type { JsonObject } from '../values/event-types.js'
import { editHeader } from '../write/append.js'
import { deleteThread, ENDS_SESSION, unseal } from '../write/delete.js'
import { deleteMany } from '../write/delete-many.js'

/** A group of threads, with metadata of its own. It exists while it has metadata or a live thread. */
export class Session {
  readonly sessionId: string
  readonly #engine: Engine
  readonly #namespace: string

  /** @internal */
  constructor(engine: Engine, namespace: string, sessionId: string) {
    this.sessionId = sessionId
    this.#engine = engine
    this.#namespace = namespace
  }

  /**
   * Gives the session's metadata, times and number of threads, or `undefined` if it does not exist.
   * @example
   * console.log((await journal.session('s1').describe())?.threadCount) // 1
   */
  async describe(): Promise<SessionDescriptor | undefined> {
    return (await listSessions(this.#engine.backend, this.#namespace, { sessionId: this.sessionId }).toArray())[0]
  }

  /**
   * Merges fields into the metadata, shallowly and atomically. `null` removes a key.
   * @throws `LIMIT_EXCEEDED` if the metadata would take over 16 KiB.
   * @throws `THREAD_DELETED` if the session was a chat of `@journal/ai-sdk`, and has been deleted.
   * @example
   * await journal.session('s1').update({ title: 'Greetings', draft: null })
   */
  async update(metadata: JsonObject): Promise<void> {
    const changes = copyValues(metadata, 'metadata')
    const record = this.#engine.context(this.#address(SESSION_RECORD), Registry.ANY)
    const edit = () => editHeader(record, (header) => withMetadata(header, changes))
    await edit().catch(async (error) => {
      // A deleted chat that has a thread again, as after an import, is a session like any other.
      if (!(error instanceof ThreadDeletedError) || !(await this.describe())) throw error
      await unseal(this.#engine, record)
      // A delete since that look found the seal in place, and left it to keep this update out.
      if (!(await this.describe())) await deleteThread(this.#engine, record, {}, true)
      await edit()
    })
  }

  /**
   * Deletes each thread atomically, and the metadata last. If it fails half way, run it again.
   * @example
   * await journal.session('s1').delete()
   */
  async delete(): Promise<void> {
    const filter = { namespace: this.#namespace, sessionId: this.sessionId }
    const isOwnThread = ({ namespace, sessionId, threadId }: ThreadKey) =>
      namespace === filter.namespace && sessionId === filter.sessionId && threadId !== SESSION_RECORD
    await deleteMany(this.#engine, filter, isOwnThread)
    this.#engine.assertOpen()
    await deleteThread(this.#engine, this.#address(SESSION_RECORD), {})
  }

  /**
   * Deletes only the metadata, unless it was updated at or after that time. Resolves with whether it is gone.
   * @example
   * await journal.session('s1').deleteMetadata({ updatedBefore: Date.now() - 86_400_000 })
   */
  async deleteMetadata(options: { updatedBefore: number }): Promise<boolean> {
    const { updatedBefore } = checkOptions(options, ['updatedBefore'])
    if (!Number.isFinite(updatedBefore)) throw new InvalidArgumentError('updatedBefore must be epoch milliseconds.')
    this.#engine.assertOpen()
    let isFresh = false
    const unless = (state: ThreadState) => (isFresh = state.live && state.updatedAt >= updatedBefore)
    await deleteThread(this.#engine, this.#address(SESSION_RECORD), { unless }, await this.#hasEnded())
    return !isFresh
  }

  async #hasEnded(): Promise<boolean> {
    const request = { namespace: this.#namespace, sessionId: this.sessionId, liveOnly: false, limit: MAX_PAGE }
    for await (const entries of entriesOf(this.#engine.backend, request, undefined)) {
      if (entries.some(({ state }) => !state.live && listedHeader(state)?.marks?.[ENDS_SESSION] === true)) return true
    }
    return false
  }

  #address(threadId: string) {
    return addressOf({ namespace: this.#namespace, sessionId: this.sessionId, threadId })
  }
}

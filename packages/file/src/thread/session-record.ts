import { join } from 'node:path'
import { InvalidArgumentError } from '@journal/core'
import {
  type AppendRequest,
  type Condition,
  type Head,
  type Page,
  type SwapRequest,
  satisfies,
  stateAfter,
  type ThreadKey,
  type ThreadState,
  UNUSED_THREAD,
} from '@journal/core/store'
import type { Context } from '../context.js'
import { OutcomeUnknown } from '../disk/faults.js'
import { File, readSmallFile, writeWhole } from '../disk/file.js'
import { decodeChecked, encodeChecked, parseObject, refuseNewer } from '../format.js'
import { Gate } from './gate.js'
import { DAMAGED, type StoredThread } from './stored-thread.js'

/** `session.meta.json`: a state without events, replaced whole by each write. */
export class SessionRecord implements StoredThread {
  readonly #context: Context
  readonly #key: ThreadKey
  readonly #directory: string
  readonly #path: string
  /** Exists from before a write is visible until it is durable. A reader who finds it syncs the directory. */
  readonly #unsynced: string
  readonly #gate: Gate

  constructor(context: Context, key: ThreadKey) {
    this.#context = context
    this.#key = key
    this.#directory = context.layout.directoryOf(key)
    this.#path = join(this.#directory, 'session.meta.json')
    this.#unsynced = join(this.#directory, 'session.unsynced')
    this.#gate = new Gate(context, join(this.#directory, 'session.lock'))
  }

  async head(): Promise<Head> {
    return { state: await this.#state(), found: [] }
  }

  async read(): Promise<Page> {
    return { state: await this.#state(), frames: [] }
  }

  async append(request: AppendRequest, deadline: number): Promise<number | undefined> {
    if (request.frames.length > 0) refuseEvents()
    return (await this.#write(request.condition, deadline, (state) => stateAfter(state, request))) ? 0 : undefined
  }

  async stage(): Promise<void> {
    refuseEvents()
  }

  swap({ condition, state }: SwapRequest, deadline: number): Promise<boolean> {
    if (state.sequence > 0) refuseEvents()
    return this.#write(condition, deadline, () => state)
  }

  async discard(): Promise<void> {}

  close(): void {
    this.#gate.close()
  }

  async #state(): Promise<ThreadState> {
    const { disk } = this.#context
    const bytes = disk.stat(this.#path) && readSmallFile(disk, this.#path)
    if (!bytes) return UNUSED_THREAD
    if (disk.stat(this.#unsynced)) await disk.syncDirectory(this.#directory)
    const stored = decodeChecked<{ state: ThreadState }>(bytes)
    if (!stored) refuseNewer(parseObject(bytes).format, this.#path)
    return stored?.state ?? DAMAGED
  }

  #write(condition: Condition, deadline: number, change: (state: ThreadState) => ThreadState): Promise<boolean> {
    const { disk, layout } = this.#context
    return this.#gate.pass(deadline, async () => {
      const state = await this.#state()
      if (!satisfies(state, condition)) return false
      if (state.revision === 0) await layout.establish(this.#key)
      new File(disk, this.#unsynced, 'create').close()
      await writeWhole(disk, this.#path, `${this.#path}.draft`, [encodeChecked({ state: change(state) })])
      await disk.syncDirectory(this.#directory).catch((error) => {
        throw new OutcomeUnknown(error)
      })
      await disk.remove(this.#unsynced).catch(() => {})
      return true
    })
  }
}

function refuseEvents(): never {
  throw new InvalidArgumentError("A session's record holds only metadata. Write events to one of its threads.")
}

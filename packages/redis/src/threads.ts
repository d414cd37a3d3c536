import {
  type AppendRequest,
  type GroupOptions,
  grouped,
  type Head,
  type HeadRequest,
  type Page,
  type ReadRequest,
  type StageRequest,
  type SwapRequest,
  type ThreadKey,
  UNUSED_THREAD,
} from '@journal/core/store'
import type { Database } from './database.js'
import { faultOf } from './failures.js'
import { DEFERRED, HEADS, READ } from './lua/read-scripts.js'
import type { Script } from './lua/script.js'
import { APPEND, DISCARD, REFUSED, STAGE, SWAP } from './lua/write-scripts.js'
import * as wire from './wire.js'

// A group keeps the server from its other clients for a few milliseconds at most.
const GROUP_HEADS = 250
const GROUP_READS = 100
const GROUP_IDS = 5000
const GROUP_CHARACTERS = 1 << 20
// Fewer, so that the server runs one group while this process prepares the next.
const GROUP_APPENDS = 36

type Call<Request, Result> = (request: Request, timeoutMs: number) => Promise<Result>

/** A store's calls on threads, each one script. Appends, heads and reads that wait together share theirs. */
export class Threads {
  readonly append: Call<AppendRequest, number | undefined>
  readonly #head: Call<HeadRequest, Head>
  readonly #read: Call<ReadRequest, Page | undefined>
  readonly #database: Database

  constructor(database: Database) {
    this.#database = database
    this.append = this.#groupedByShard(
      APPEND,
      wire.pushAppend,
      (sequence: number) => (sequence === REFUSED ? undefined : sequence),
      { weigh: weighAppend, concurrency: 32 },
    )
    this.#head = this.#groupedByShard(HEADS, (args, { ids }) => args.push(wire.encodeIds(ids)), wire.decodeHead, {
      weigh: ({ ids }) => 1 / GROUP_HEADS + ids.length / GROUP_IDS,
      concurrency: 4,
    })
    this.#read = this.#groupedByShard(
      READ,
      (args, { after, through, maxBytes }) => args.push(`${after} ${through} ${maxBytes}`),
      (reply: wire.ThreadReply | typeof DEFERRED, request) =>
        reply === DEFERRED ? undefined : wire.decodePage(reply, request),
      { weigh: () => 1 / GROUP_READS, concurrency: 4 },
    )
  }

  head(request: HeadRequest, timeoutMs: number): Promise<Head> {
    return this.#head(request, timeoutMs).catch((error) =>
      this.#database.orEmpty(error, { state: UNUSED_THREAD, found: [] }),
    )
  }

  async read(request: ReadRequest, timeoutMs: number): Promise<Page> {
    const deadline = performance.now() + timeoutMs
    try {
      for (;;) {
        const page = await this.#read(request, deadline - performance.now())
        if (page) return page
      }
    } catch (error) {
      return this.#database.orEmpty(error, { state: UNUSED_THREAD, frames: [] })
    }
  }

  async stage({ key, stage, generation, after, frames }: StageRequest): Promise<void> {
    const args = [stage, generation, after, wire.encodeOutline(frames), ...frames.map(wire.encodeFrame)]
    await this.#runOnStage(STAGE, key, stage, args)
  }

  async swap({ key, condition, state, stage = '' }: SwapRequest): Promise<boolean> {
    const { generation, sequence, revision, live, updatedAt, header } = state
    const args = [wire.encodeCondition(condition), generation, sequence, revision, Number(live), updatedAt, header]
    const useless = await this.#runOnStage<string[] | typeof REFUSED>(SWAP, key, stage, args)
    if (useless === REFUSED) return false
    const others = useless.filter((id) => id !== stage)
    // The swap stands whatever becomes of this, and a stage that stays behind expires.
    if (others.length > 0) await this.discard(key, others).catch(() => {})
    return true
  }

  async discard(key: ThreadKey, stages: readonly string[]): Promise<void> {
    const { layout } = this.#database
    const keys = [layout.stages(key), ...stages.map((stage) => layout.stage(key, stage))]
    await this.#database.run(DISCARD, keys.length, [...keys, ...stages])
  }

  async #runOnStage<Reply>(script: Script, key: ThreadKey, stage: string, args: (string | number)[]): Promise<Reply> {
    const { layout } = this.#database
    const keys = [layout.index(layout.shardOf(key)), layout.thread(key), layout.stage(key, stage), layout.stages(key)]
    const reply = await this.#database.run<Reply | string>(script, keys.length, [...keys, ...args])
    if (typeof reply === 'string') throw faultOf(reply, keys[1]!)
    return reply
  }

  #groupedByShard<Request extends { key: ThreadKey }, Reply, Result>(
    script: Script,
    encode: (args: string[], request: Request) => void,
    decode: (reply: Reply, request: Request) => Result,
    options: GroupOptions<Request>,
  ): Call<Request, Result> {
    const database = this.#database
    const queues: Call<Request, Result>[] = []
    const queueFor = (shard: number) =>
      grouped<Request, Result>(async (requests) => {
        const args = [database.layout.index(shard)]
        for (const { key } of requests) args.push(database.layout.thread(key))
        for (const request of requests) encode(args, request)
        const replies = await database.run<(Reply | string)[]>(script, requests.length + 1, args)
        return replies.map((reply, at) =>
          typeof reply === 'string' ? faultOf(reply, args[at + 1]!) : decode(reply, requests[at]!),
        )
      }, options)
    return (request, timeoutMs) => {
      const shard = database.layout.shardOf(request.key)
      return (queues[shard] ??= queueFor(shard))(request, timeoutMs)
    }
  }
}

function weighAppend({ frames, header = '' }: AppendRequest): number {
  let weight = 1 / GROUP_APPENDS + header.length / GROUP_CHARACTERS
  for (const { text, ids } of frames) weight += text.length / GROUP_CHARACTERS + ids.length / GROUP_IDS
  return weight
}

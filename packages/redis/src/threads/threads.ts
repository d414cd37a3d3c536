import { CorruptEventError } from '@journal/core'
import {
  type AppendRequest,
  DAMAGED_THREAD,
  type GroupOptions,
  grouped,
  type Head,
  type HeadRequest,
  type Page,
  type ReadRequest,
  selectFrames,
  type ThreadEntry,
  type ThreadKey,
  UNUSED_THREAD,
} from '@journal/core/store'
import type { Database } from '../connection/database.js'
import type { Argument, Script } from '../connection/script.js'
import { faultOf, isFault } from '../failures.js'
import { changeNumberNow } from '../listing/changes-lua.js'
import type { Subscriber } from '../wake-ups/subscriber.js'
import { APPEND, AS_PROPOSED, REPLACE_HEADERS } from './append-script.js'
import { DEFERRED, HEADS, READ } from './read-scripts.js'
import { REFUSED } from './state-lua.js'
import * as wire from './wire.js'

// A group keeps the server from its other clients for a few milliseconds at most.
const GROUP_HEADS = 250
const GROUP_READS = 100
const GROUP_IDS = 5000
const GROUP_CHARACTERS = 1 << 20
// Fewer, so that the server runs one group while this process prepares the next.
const GROUP_APPENDS = 36

type Call<Request, Result> = (request: Request, timeoutMs: number) => Promise<Result>

interface GroupedScript<Request, Reply, Result> extends GroupOptions<Request> {
  script: Script
  encode: (requests: Request[]) => Argument[]
  decode: (reply: Reply, request: Request, key: string) => Result
  onFailure?: (keys: string[]) => void
}

/** Appends, heads and reads. Those that wait together share a script. */
export class Threads {
  readonly #append: Call<AppendRequest, number | undefined>
  readonly #replaceHeader: Call<AppendRequest, number | undefined>
  readonly #head: Call<HeadRequest, Head>
  readonly #read: Call<ReadRequest, wire.ReadReply | typeof DEFERRED>
  readonly #database: Database

  constructor(database: Database, subscriber: Subscriber) {
    this.#database = database
    this.#append = this.#groupedByShard(appendsBy(APPEND, subscriber))
    this.#replaceHeader = this.#groupedByShard(appendsBy(REPLACE_HEADERS, subscriber))
    this.#head = this.#groupedByShard({
      script: HEADS,
      encode: (requests) => requests.map(({ ids }) => wire.encodeIds(ids)),
      decode: wire.decodeHead,
      weigh: ({ ids }) => 1 / GROUP_HEADS + ids.length / GROUP_IDS,
      concurrency: 4,
    })
    this.#read = this.#groupedByShard({
      script: READ,
      encode: (requests) => requests.map(({ after, through, maxBytes }) => `${after} ${through} ${maxBytes}`),
      decode: (reply: wire.ReadReply | typeof DEFERRED) => reply,
      weigh: () => 1 / GROUP_READS,
      concurrency: 4,
    })
  }

  append(request: AppendRequest, timeoutMs: number): Promise<number | undefined> {
    const onlyReplacesHeader = request.frames.length === 0 && request.condition.revision
    return onlyReplacesHeader ? this.#replaceHeader(request, timeoutMs) : this.#append(request, timeoutMs)
  }

  head(request: HeadRequest, timeoutMs: number): Promise<Head> {
    return this.#head(request, timeoutMs).catch((error) =>
      this.#database.orEmpty(error, { state: UNUSED_THREAD, found: [] }),
    )
  }

  /** For a listing, which a damaged thread must not fail. */
  async entry(key: ThreadKey, timeoutMs: number): Promise<ThreadEntry> {
    try {
      return { key, state: (await this.head({ key, ids: [] }, timeoutMs)).state }
    } catch (error) {
      if (error instanceof CorruptEventError) return { key, state: DAMAGED_THREAD }
      throw error
    }
  }

  async read(request: ReadRequest, timeoutMs: number): Promise<Page> {
    const deadline = performance.now() + timeoutMs
    try {
      let rest = request
      let generation: number | undefined
      for (;;) {
        const reply = await this.#read(rest, deadline - performance.now())
        if (reply === DEFERRED) continue
        const state = wire.decodeState(reply)
        if (rest !== request && state.generation !== generation) {
          rest = request
          continue
        }
        const frames = selectFrames(wire.decodeFrames(reply), request)
        const reached = reply[3]
        if (frames.length > 0 || reached >= Math.min(request.through, state.sequence)) return { state, frames }
        // All so far was damaged, and core needs the next sound frame to tell how wide the gap is.
        rest = { ...request, after: reached }
        generation = state.generation
      }
    } catch (error) {
      return this.#database.orEmpty(error, { state: UNUSED_THREAD, frames: [] })
    }
  }

  #groupedByShard<Request extends { key: ThreadKey }, Reply, Result>(
    options: GroupedScript<Request, Reply, Result>,
  ): Call<Request, Result> {
    const { script, encode, decode, onFailure } = options
    const database = this.#database
    const queues: Call<Request, Result>[] = []
    const queueFor = (shard: number) =>
      grouped<Request, Result>(async (requests) => {
        const keys = requests.map(({ key }) => database.layout.thread(key))
        try {
          const replies = await database.runOnShard<Reply[]>(script, shard, keys, encode(requests))
          return replies.map((reply, at) =>
            isFault(reply) ? faultOf(reply, keys[at]!) : decode(reply, requests[at]!, keys[at]!),
          )
        } catch (error) {
          onFailure?.(keys)
          throw error
        }
      }, options)
    return (request, timeoutMs) => {
      const shard = database.layout.shardOf(request.key)
      return (queues[shard] ??= queueFor(shard))(request, timeoutMs)
    }
  }
}

function appendsBy(script: Script, subscriber: Subscriber): GroupedScript<AppendRequest, number, number | undefined> {
  return {
    script,
    encode(requests) {
      const args = [subscriber.origin, changeNumberNow()]
      for (const request of requests) wire.pushAppend(args, request)
      return args
    },
    decode(reply, request, channel) {
      if (reply === REFUSED) return undefined
      const sequence = reply === AS_PROPOSED ? wire.proposedSequence(request) : reply
      subscriber.wrote(channel, sequence)
      return sequence
    },
    onFailure: (channels) => subscriber.mayHaveWritten(channels),
    weigh: weighAppend,
    concurrency: 32,
  }
}

function weighAppend({ frames, header = '' }: AppendRequest): number {
  let weight = 1 / GROUP_APPENDS + header.length / GROUP_CHARACTERS
  for (const { text, ids } of frames) weight += text.length / GROUP_CHARACTERS + ids.length / GROUP_IDS
  return weight
}

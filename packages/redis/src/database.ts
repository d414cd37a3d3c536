import { StoreUnavailableError } from '@journal/core'
import { classify, isMissingIndex, newerFormat } from './failures.js'
import { FORMAT, Layout, storeKey } from './layout.js'
import type { Script } from './lua/script.js'
import { CREATE_INDEX } from './lua/write-scripts.js'
import type { ServerOptions } from './server.js'
import type { Target } from './target.js'
import { discover, type Topology } from './topology.js'

// Enough to spread over dozens of nodes, and few enough that a listing can ask them all.
const CLUSTER_SHARDS = 256

/** The keys under one prefix, on a server or a Cluster. */
export class Database {
  readonly topology: Topology
  layout: Layout
  #exists = false

  /** Checks every server that holds a shard and the stored format, and sets up an empty store unless `readOnly`. */
  static async open({ client, prefix }: Target, options: ServerOptions & { readOnly: boolean }): Promise<Database> {
    const topology = await discover(client, new Layout(prefix, 1).index(0), options)
    try {
      const database = new Database(topology, prefix)
      await Promise.all(database.layout.indexes().map(async (index) => topology.serverFor(index).link(index)))
      if (!(await database.#readFormat()) && !options.readOnly) await database.create()
      return database
    } catch (error) {
      topology.doubt()
      topology.close()
      throw error
    }
  }

  private constructor(topology: Topology, prefix: string) {
    this.topology = topology
    this.layout = new Layout(prefix, topology.isCluster ? CLUSTER_SHARDS : 1)
  }

  /** `args` are the keys, all of one shard, then the arguments. */
  async run<Reply>(script: Script, keyCount: number, args: readonly (string | number)[]): Promise<Reply> {
    try {
      return await this.topology.serverFor(args[0] as string).run<Reply>(script, keyCount, args)
    } catch (error) {
      this.topology.doubt()
      throw error
    }
  }

  /** Sends a plain command to the server that holds `key`. */
  async send<Reply>(key: string, command: string, args: (string | number)[]): Promise<Reply> {
    const { connection } = await this.topology.serverFor(key).link(key)
    return connection.send<Reply>(command, args)
  }

  /** Every index holds the empty member from the start, so that one that is missing has certainly been lost. */
  async create(): Promise<void> {
    const { prefix, shards } = this.layout
    await Promise.all(this.layout.indexes().map((index) => this.run(CREATE_INDEX, 1, [index])))
    const key = storeKey(prefix)
    await this.send(key, 'set', [key, JSON.stringify({ format: FORMAT, shards }), 'NX'])
    this.#exists = true
  }

  /** A read-only store may open before any writer has. Until one does, a missing index means `empty`. */
  async orEmpty<Result>(error: unknown, empty: Result): Promise<Result> {
    if (this.#exists || !isMissingIndex(error)) throw error
    if (!(await this.#readFormat())) return empty
    throw new StoreUnavailableError('The store was set up just now. Try again.', { temporary: true })
  }

  async #readFormat(): Promise<boolean> {
    const key = storeKey(this.layout.prefix)
    const text = await this.send<string | null>(key, 'get', [key])
    if (text === null) return false
    if (Number(/^\{"format":(\d+)\b/.exec(text)?.[1]) > FORMAT) throw newerFormat('This store')
    const shards = Number(/^\{"format":1,"shards":([1-9]\d{0,3})\}$/.exec(text)?.[1])
    if (!shards) throw classify(new Error(`WRONGTYPE the key ${JSON.stringify(key)} does not describe a store`))
    this.layout = new Layout(this.layout.prefix, shards)
    return (this.#exists = true)
  }
}

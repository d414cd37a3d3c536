// The stored format, version 1:
//
//   <prefix>:{0}:store                    {"format":1,"shards":1}
//   <prefix>:{<shard>}:index              sorted set: "a<name>" for each thread ever written, "l<name>" while it lives
//   <prefix>:{<shard>}:thread:<name>      hash: all of one thread, so that no part of it can vanish alone
//   <prefix>:{<shard>}:stage:<name>\t<id> hash: a replacement on its way, which expires
//   <prefix>:{<shard>}:stages:<name>      hash: the generation of each of the thread's stages, which expires
//
// A name is namespace, session id and thread id, joined by tabs. The shard's braces come first, so Cluster ignores any
// in an id, and a thread shares a slot with the index that lists it: one script writes both.
import { crc32 } from 'node:zlib'
import { joinKey, type ThreadKey } from '@journal/core/store'

export const FORMAT = 1
export const EVERY_THREAD = 'a'
export const LIVE_THREAD = 'l'

export function storeKey(prefix: string): string {
  return `${prefix}:{0}:store`
}

export class Layout {
  readonly prefix: string
  readonly shards: number

  constructor(prefix: string, shards: number) {
    this.prefix = prefix
    this.shards = shards
  }

  shardOf({ namespace, sessionId }: Omit<ThreadKey, 'threadId'>): number {
    return this.shards === 1 ? 0 : crc32(`${namespace}\t${sessionId}`) % this.shards
  }

  index(shard: number): string {
    return `${this.prefix}:{${shard}}:index`
  }

  indexes(): string[] {
    return Array.from({ length: this.shards }, (_, shard) => this.index(shard))
  }

  /** What the key of every thread in a shard starts with. */
  threadsOf(shard: number): string {
    return `${this.prefix}:{${shard}}:thread:`
  }

  /** Also names the channel on which the thread's writes are announced. */
  thread(key: ThreadKey): string {
    return this.threadsOf(this.shardOf(key)) + joinKey(key)
  }

  stage(key: ThreadKey, stage: string): string {
    return `${this.prefix}:{${this.shardOf(key)}}:stage:${joinKey(key)}\t${stage}`
  }

  stages(key: ThreadKey): string {
    return `${this.prefix}:{${this.shardOf(key)}}:stages:${joinKey(key)}`
  }
}

import { Background } from './background.js'
import type { Deadline, S3Bucket } from './bucket.js'
import { Committer } from './committer.js'
import { blockCache, Folder } from './folder.js'
import { Heads } from './heads.js'
import { dataPrefix } from './layout.js'

/** A bucket, with all that one store remembers about it. */
export class Objects {
  readonly bucket: S3Bucket
  readonly heads: Heads
  readonly background: Background
  readonly committer: Committer
  readonly #blocks = blockCache()

  constructor(bucket: S3Bucket) {
    this.bucket = bucket
    this.heads = new Heads(bucket)
    this.background = new Background(bucket)
    this.committer = new Committer(bucket, this.heads, this.background)
  }

  folder(path: string, folder: string, deadline: Deadline): Folder {
    return new Folder(this.bucket, this.#blocks, dataPrefix(path, folder), deadline)
  }
}

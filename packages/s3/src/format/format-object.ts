import { setTimeout as sleep } from 'node:timers/promises'
import { JournalError } from '@journal/core'
import { assertUsable, exactFormat, grouped, nothingChanged, type StoredFormat } from '@journal/core/store'
import { type Deadline, deadlineIn, type Fetched, type S3Bucket } from '../connection/bucket.js'
import { statusOf, unavailable } from '../failures.js'
import { checkFormat, FORMAT, jsonBlock, PREAMBLE, readBlock } from './blocks.js'
import { FORMAT_KEY } from './layout.js'

export interface Declared extends StoredFormat {
  /** Present during an upgrade: the heads after this key may still be of an earlier format. */
  readonly upgradedThrough?: string | undefined
}

export interface Declaration extends Fetched {
  readonly declared: Declared
}

const WHAT = 'The store under this prefix'
// Cloudflare R2 takes one write a second to a key, and every store that opens writes to this one.
const THROTTLED_MS = 1000

/** The object `format`, which says what releases may use the store. */
export class FormatObject {
  readonly #bucket: S3Bucket
  // A crowd of new threads shares one request, which starts after each of them has asked.
  readonly #loadShared = grouped<void, Declaration | undefined>(
    async (requests, timeoutMs) => Array(requests.length).fill(await this.load('write', deadlineIn(timeoutMs))),
    { weigh: () => 0 },
  )

  constructor(bucket: S3Bucket) {
    this.#bucket = bucket
  }

  /** Resolves with `undefined` for a store that was never written. */
  async load(use: 'read' | 'write', deadline: Deadline): Promise<Declaration | undefined> {
    const fetched = await this.#bucket.get(FORMAT_KEY, deadline)
    if (!fetched) return undefined
    const declared = decode(fetched.body)
    assertUsable(declared, FORMAT, use, WHAT)
    return { ...fetched, declared }
  }

  /** Gives a new store this release's format. */
  async create(deadline: Deadline): Promise<Declaration> {
    const created =
      (await this.replace(undefined, exactFormat(FORMAT), deadline)) ?? (await this.load('write', deadline))
    if (created) return created
    throw nothingChanged('S3 refused to create an object that is not there.', 'Try again.', { temporary: true })
  }

  /** Resolves with `undefined` if the object is not `before` any more. */
  async replace(before: Declaration | undefined, declared: Declared, deadline: Deadline) {
    const body = Buffer.concat([PREAMBLE, jsonBlock(declared)])
    const etag = await this.put(before?.etag, body, deadline)
    return etag === undefined ? undefined : { declared, body, etag }
  }

  /** No thread depends on this write, so one whose outcome is unknown may simply be tried again. */
  async put(etag: string | undefined, body: Buffer, deadline: Deadline): Promise<string | undefined> {
    try {
      return (await this.#bucket.putIf(FORMAT_KEY, etag, body, deadline)).etag
    } catch (error) {
      const pauseMs = THROTTLED_MS * (1 + Math.random())
      if (statusOf((error as Error).cause) !== 429 || deadlineIn(pauseMs) > deadline)
        throw error instanceof JournalError ? error : unavailable(error)
      await sleep(pauseMs)
      return this.put(etag, body, deadline)
    }
  }

  /** A head guards its own thread. One that is yet to be created has only this to learn of an upgrade or a removal. */
  async checkBeforeCreating(deadline: Deadline): Promise<void> {
    const found = await this.#loadShared(undefined, deadline - performance.now())
    if (found && found.declared.version >= FORMAT) return
    throw nothingChanged(
      `${WHAT} was ${found ? 'replaced by an older one' : 'removed'} while it was open.`,
      'Put it back, or open it again.',
    )
  }
}

function decode(body: Buffer): Declared {
  const format = checkFormat(body, FORMAT_KEY)
  if (format === 1 && body.length === PREAMBLE.length) return exactFormat(1)
  const content = format && readBlock(body, PREAMBLE.length)
  if (content) return JSON.parse(content.toString())
  throw nothingChanged(
    `The object '${FORMAT_KEY}' under this prefix is damaged, or is not a journal's.`,
    'Restore it, or check the endpoint and give the store a prefix of its own.',
  )
}

import type { S3ClientConfig } from '@aws-sdk/client-s3'
import { InvalidArgumentError, JournalError } from '@journal/core'
import { type DurableStoreOptions, durableStore, type SessionStore } from '@journal/core/store'
import { append } from './append.js'
import { CHORE_TIMEOUT_MS } from './background.js'
import { type Deadline, deadlineIn, S3Bucket } from './bucket.js'
import { type AnyS3Client, checkClient, connect } from './client.js'
import { collectData, collectStages, discard, sweepCurrent, sweepThread } from './collector.js'
import { folderOf, pathOf } from './layout.js'
import { list } from './listing.js'
import { Objects } from './objects.js'
import { Reads } from './reads.js'
import { checkConditions, checkLayout, checkRemoval, isDenied } from './server-check.js'
import { stage, swap } from './stages.js'

export interface S3Location {
  bucket: string
  /** The folder that holds the store, such as `'apps/chat'`. Default `'journal'`; `''` is the bucket's root. */
  prefix?: string | undefined
  /** An `S3Client`, which stays open, or the config for one that the store opens and closes. */
  client: AnyS3Client | S3ClientConfig
}

export interface S3StoreOptions extends S3Location, DurableStoreOptions {}

const MAX_PREFIX_BYTES = 255
const COLLECT_EVERY_MS = 60 * 60 * 1000
// How long a call waits for cleaning up, which then goes on without it.
const CLEANUP_WAIT_MS = 2000
const CLOSE_WAIT_MS = 1000

/** A store in an S3 bucket, which any number of processes can share. */
export function s3Store(options: S3StoreOptions): SessionStore {
  const openObjects = opener(options)
  return durableStore(options, ({ readOnly }) => {
    let opened: ReturnType<typeof openObjects> | undefined
    let objects: Objects
    let reads: Reads
    let isWritable = false
    let mayRemove = false
    let collectedAt = -Infinity

    async function prepareWriting(deadline: Deadline, isMarked = false): Promise<Deadline> {
      if (!isWritable) await checkConditions(objects.bucket, isMarked, deadline)
      isWritable = true
      if (performance.now() - collectedAt >= COLLECT_EVERY_MS) {
        collectedAt = performance.now()
        void objects.background.start(collectStages(objects))
      }
      return deadline
    }

    async function prepareReplacing(timeoutMs: number): Promise<Deadline> {
      const deadline = await prepareWriting(deadlineIn(timeoutMs))
      if (!mayRemove) await checkRemoval(objects.bucket, deadline)
      mayRemove = true
      return deadline
    }

    function cleanUp(work: Promise<void>, deadline: Deadline): Promise<void> {
      return objects.background.finishWithin(Math.min(CLEANUP_WAIT_MS, (deadline - performance.now()) / 2), work)
    }

    return {
      async open(timeoutMs) {
        const deadline = deadlineIn(timeoutMs)
        objects = (opened ??= openObjects()).objects
        reads = new Reads(objects)
        const isMarked = await checkLayout(objects.bucket, deadline)
        if (readOnly) return
        // Credentials that only read are welcome. A write with them checks again, and fails.
        await prepareWriting(deadline, isMarked).catch((error: unknown) => isDenied(error) || Promise.reject(error))
      },
      head: (request, timeoutMs) => reads.head(request, deadlineIn(timeoutMs)),
      read: (request, timeoutMs) => reads.read(request, deadlineIn(timeoutMs)),
      list: (request, timeoutMs) => list(objects.bucket, request, deadlineIn(timeoutMs)),
      append: async (request, timeoutMs) => append(objects, request, await prepareWriting(deadlineIn(timeoutMs))),
      stage: async (request, timeoutMs) => stage(objects, request, await prepareReplacing(timeoutMs)),
      async swap(request, timeoutMs) {
        const deadline = await prepareReplacing(timeoutMs)
        const path = pathOf(request.key)
        const head = await swap(objects, request, deadline).catch((error: unknown) => {
          // If core finds that it did commit, no further call comes.
          if (!(error instanceof JournalError)) void objects.background.start(sweepCurrent(objects, path))
          throw error
        })
        if (head) await cleanUp(sweepThread(objects, path, head), deadline)
        return head !== undefined
      },
      async discard({ key, generation, stage }, timeoutMs) {
        const deadline = await prepareReplacing(timeoutMs)
        await cleanUp(discard(objects, pathOf(key), folderOf(generation, stage)), deadline)
      },
      async close() {
        await opened?.objects.background.finishWithin(CLOSE_WAIT_MS)
        opened?.close()
      },
    }
  })
}

/**
 * Removes all replaced, deleted and abandoned content that is still in a store, and fails if it cannot. Stores clean
 * up by themselves; this also covers a writer that was killed while it raced a delete. It is safe beside live writers.
 */
export async function sweep(location: S3Location): Promise<void> {
  const { objects, close } = opener(location)()
  try {
    const deadline = deadlineIn(CHORE_TIMEOUT_MS)
    await checkConditions(objects.bucket, await checkLayout(objects.bucket, deadline), deadline)
    await collectStages(objects)
    await collectData(objects)
  } finally {
    close()
  }
}

/** Checks the options now, and connects when called. */
function opener(location: S3Location): () => { objects: Objects; close: () => void } {
  const { bucket: name, prefix = 'journal', client } = location ?? {}
  if (typeof name !== 'string' || !/^(arn:\S+|[\w.-]+)$/.test(name)) {
    throw new InvalidArgumentError("bucket must be a bucket's name or an access point's ARN. Give a folder as prefix.")
  }
  if (name.endsWith('--x-s3')) {
    throw new InvalidArgumentError('A directory bucket does not list keys in order. Use a general purpose bucket.')
  }
  const root = rootOf(prefix)
  checkClient(client)
  return () => {
    const connection = connect(client)
    const bucket = new S3Bucket(connection.client, name, root)
    return {
      objects: new Objects(bucket),
      close: () => {
        bucket.close()
        connection.close()
      },
    }
  }
}

function rootOf(prefix: unknown): string {
  if (prefix === '') return ''
  if (typeof prefix === 'string' && Buffer.byteLength(prefix) <= MAX_PREFIX_BYTES) {
    const parts = prefix.replace(/\/$/, '').split('/')
    if (!parts.some((part) => /^\.{0,2}$|[\\\p{Cc}\p{Cs}]/u.test(part))) return `${parts.join('/')}/`
  }
  throw new InvalidArgumentError(
    `prefix must be a path such as 'apps/chat': at most ${MAX_PREFIX_BYTES} bytes, no empty, '.' or '..' part, and no ` +
      'backslash or control character.',
  )
}

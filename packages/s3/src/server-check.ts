import { JournalError, StoreUnavailableError, UnsafeStoreError } from '@journal/core'
import { checkFormat, PREAMBLE } from './blocks.js'
import type { Deadline, S3Bucket } from './bucket.js'
import { statusOf, unavailable } from './failure.js'
import { FORMAT_KEY, randomName, WAITING } from './layout.js'

const WRONG_ETAG = `"${'0'.repeat(32)}"`

/** Checks that the bucket can be read, and that its layout is this release's. Returns whether it was ever written. */
export async function checkLayout(bucket: S3Bucket, deadline: Deadline): Promise<boolean> {
  const marker = await bucket.get(FORMAT_KEY, deadline)
  if (!marker) return false
  checkFormat(marker.body)
  if (marker.body.equals(PREAMBLE)) return true
  throw new StoreUnavailableError(
    `The object '${FORMAT_KEY}' under this prefix is not a journal's. Nothing was changed. Check the endpoint, and ` +
      'give the store a prefix of its own.',
  )
}

/** Old content is removed only after its swap has committed, when it is too late to refuse for a missing right. */
export function checkRemoval(bucket: S3Bucket, deadline: Deadline): Promise<void> {
  return bucket.delete([WAITING + randomName()], deadline)
}

/** Some servers accept a conditional write and ignore the condition. Two writes that must fail show them up. */
export async function checkConditions(bucket: S3Bucket, isMarked: boolean, deadline: Deadline): Promise<void> {
  const isAccepted = async (etag: string | undefined) => {
    try {
      return (await bucket.putIf(FORMAT_KEY, etag, PREAMBLE, deadline)).etag !== undefined
    } catch (error) {
      throw error instanceof JournalError ? error : unavailable(error)
    }
  }
  // Without the object, either write could succeed on a sound server.
  if (!isMarked && !(await isAccepted(undefined)) && !(await checkLayout(bucket, deadline))) {
    throw new StoreUnavailableError('S3 refused to create an object that is not there. Try again.', { temporary: true })
  }
  const [ignoresAbsence, ignoresEtag] = await Promise.all([isAccepted(undefined), isAccepted(WRONG_ETAG)])
  if (!ignoresAbsence && !ignoresEtag) return
  throw new UnsafeStoreError(
    `This server ignores ${ignoresAbsence ? 'If-None-Match' : 'If-Match'} on PutObject, so writers would overwrite ` +
      'each other. Use one with conditional writes, such as Amazon S3 or MinIO, and let proxies pass those headers.',
  )
}

export function isDenied(error: unknown): boolean {
  return statusOf((error as Error).cause) === 403
}

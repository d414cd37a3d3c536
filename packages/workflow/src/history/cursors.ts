import { type Cursor, type ReadOptions, type Thread, ThreadCursorConflictError } from '@journal/core'
import { formatPinnedCursor, parsePinnedCursor } from '@journal/core/layer'
import { fingerprint } from '../digest.js'
import { WorkflowError } from '../errors.js'
import type { Stored } from '../events.js'
import type { State } from '../log/state.js'

const FORMAT = /^1\.([0-9a-f]{32})\.([1-9]\d{0,14}:(?:0|[1-9]\d{0,14})(?:~[0-9a-z]{1,11})?)$/
const MAX_LENGTH = 128

const invalid = (problem: string) =>
  new WorkflowError('INVALID_CURSOR', `The cursor ${problem}. Use one that this stream gave.`)

export const lost = () => invalid('is from a history that the store has lost')

/** Refuses a cursor whose event the store has lost, and has since put another in place of. */
export async function assertNotLost(thread: Thread<any>, after: Cursor): Promise<void> {
  await readUnlessLost(thread, { after, last: 0 })
}

export async function readUnlessLost(thread: Thread<any>, range: ReadOptions): Promise<Stored[]> {
  try {
    return (await thread.read(range).toArray()).events as Stored[]
  } catch (error) {
    throw error instanceof ThreadCursorConflictError ? lost() : error
  }
}

/** Opaque cursors that are good for one stream only. They grant nothing. */
export class Cursors {
  readonly #stream: string

  constructor(...stream: (string | null)[]) {
    this.#stream = fingerprint(...stream)
  }

  static of({ started }: State, participantId: string | undefined): Cursors {
    return new Cursors(started!.instanceId, participantId ?? null)
  }

  format(cursor: Cursor): string {
    return Buffer.from(`1.${this.#stream}.${formatPinnedCursor(cursor)}`).toString('base64url')
  }

  parse(text: string, head: Cursor): Cursor {
    const parts = text.length <= MAX_LENGTH && FORMAT.exec(Buffer.from(text, 'base64url').toString())
    if (!parts) throw invalid('is malformed')
    const cursor = parsePinnedCursor(parts[2]!)
    if (parts[1] !== this.#stream || cursor.generation !== head.generation) throw invalid('belongs to another stream')
    if (cursor.sequenceNumber > head.sequenceNumber) throw invalid('is from the future')
    return cursor
  }
}

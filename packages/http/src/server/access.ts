import { type AnyEvent, type Journal, JournalClosedError, JournalError } from '@journal/core'
import { ForbiddenError } from '../wire/messages.js'

/** What a request asks to do. */
export interface Access {
  readonly request: Request
  /** The journal, or the view of it that was chosen for this request. */
  readonly journal: Journal<any>
  /** `'list'` reveals every session or, with a `sessionId`, every thread of that session. */
  readonly action: 'list' | 'read' | 'append'
  /** Absent when listing sessions. */
  readonly sessionId?: string | undefined
  /** Absent when listing, and when reading a session's descriptor. */
  readonly threadId?: string | undefined
  /** What an `'append'` proposes, not yet checked against any schema. */
  readonly events?: readonly AnyEvent[] | undefined
}

/** Only `true` allows. */
export type Authorize = (access: Access) => boolean | Promise<boolean>

/**
 * Asks `authorize` as the handler does, for a route of your own.
 * @throws `FORBIDDEN` for any answer but `true`.
 * @example
 * await assertAuthorized(({ action }) => action === 'read', { request, journal, action: 'read', sessionId: 's1' })
 */
export async function assertAuthorized<Asked = Access>(
  authorize: (access: Asked) => boolean | Promise<boolean>,
  access: Asked,
): Promise<void> {
  let verdict: unknown
  try {
    verdict = await authorize(access)
  } catch (cause) {
    if (!(cause instanceof JournalError) || cause instanceof ForbiddenError || cause instanceof JournalClosedError)
      throw cause
    // It is about some other thread, such as an access list, and would pass for news of the one that was asked for.
    throw new Error('authorize failed.', { cause })
  }
  if (verdict !== true) throw new ForbiddenError()
}

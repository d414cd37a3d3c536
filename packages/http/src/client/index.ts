/**
 * The client, for a browser or Node. [The guide](../http.md#client) shows it with React.
 * @packageDocumentation
 * @example
 * import { createHandler } from '@journal/http'
 * import { createClient } from '@journal/http/client'
 * import { Journal, memoryStore } from '@journal/memory'
 *
 * // This handler stands in for a server.
 * await using journal = new Journal(memoryStore())
 * const handler = createHandler(journal, { authorize: ({ sessionId }) => sessionId === 's1', write: { types: ['NOTE'] } })
 * const client = createClient({ url: 'http://localhost', fetch: (url, init) => handler(new Request(url, init)) })
 *
 * const thread = client.thread({ sessionId: 's1', threadId: 'main' })
 * await thread.append([{ type: 'NOTE', text: 'Hello' }])
 */

export type {
  AnyEvent,
  AppendResult,
  Batch,
  Committed,
  Cursor,
  FollowOptions,
  LiveProjection,
  ProjectionSnapshot,
  SessionDescriptor,
  ThreadDescriptor,
  ThreadUpdate,
} from '@journal/core'
export { formatCursor, parseCursor } from '@journal/core'
export { createClient, type JournalClient, type RemoteListing } from './client.js'
export * from './error-classes.js'
export type { ProjectionStore } from './projection-store.js'
export type { RemoteHistory } from './read.js'
export type { RemoteThread } from './remote-thread.js'
export type { ClientOptions } from './transport.js'

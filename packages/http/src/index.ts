/**
 * The server's side. [The guide](../http.md) has the routes and the wire format.
 * @packageDocumentation
 * @example
 * import { assertAuthorized, createHandler, errorResponse, eventStream, publicEvent, readJson } from '@journal/http'
 * import { Journal, memoryStore } from '@journal/memory'
 *
 * const journal = new Journal(memoryStore())
 * const request = new Request('http://localhost/sessions/s1/threads/main')
 */

export { withoutServerOnly as publicEvent } from '@journal/core/layer'
export { type Access, type Authorize, assertAuthorized } from './server/access.js'
export { type EventStreamOptions, eventStream, type Send } from './server/event-stream.js'
export { createHandler } from './server/handler.js'
export type { Handler, JournalSource } from './server/journal-handler.js'
export { readJson } from './server/json-body.js'
export type { HandlerOptions, StreamLimits, WriteAccess } from './server/options.js'
export { errorResponse } from './server/responses.js'
export { ForbiddenError } from './wire/messages.js'

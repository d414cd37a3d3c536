/**
 * A Durable Streams server. [The guide](../durable-streams.md) shows it with a client.
 * @packageDocumentation
 */

export { streamEvents } from './events.js'
export { createStreamsHandler } from './handler.js'
export type { StreamAccess, StreamsHandlerOptions } from './options.js'
export { sweepStreams } from './sweep.js'

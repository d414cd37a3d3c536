// Nothing in this folder imports LangChain, so that tools can read a graph's thread without it.

export { langgraphEvents } from './events.js'
export { latestMessages, MessageReader } from './message-reader.js'
export type { StoredMessage } from './messages.js'

// Nothing in this folder imports LangChain, so that tools can read a graph's thread without it.

export { langgraphEvents } from './events.js'
export { latestMessages, type StoredMessage } from './messages.js'

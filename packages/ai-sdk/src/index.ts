export { createChatHandler } from './handler.js'
export { loadMessages } from './history/history.js'
export { messageEvents } from './history/whole-messages.js'
export type { AnswerRequest, ChatHandlerOptions } from './options.js'

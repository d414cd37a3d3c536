/**
 * The server of the AI SDK's `useChat`. [The guide](../ai-sdk.md) has its routes and refusals.
 * @packageDocumentation
 * @example
 * import { createChatHandler, loadChat, loadMessages, loadUsage, messageEvents } from '@journal/ai-sdk'
 * import { Journal, memoryStore } from '@journal/memory'
 *
 * const journal = new Journal(memoryStore())
 * const thread = journal.thread({ sessionId: 'chat-1', threadId: 'main' })
 */

export type { CutOff } from './codec/answer.js'
export { messageEvents } from './codec/whole-messages.js'
export { createChatHandler } from './handler.js'
export { type LoadedChat, type LoadOptions, loadChat, loadMessages } from './history.js'
export type { AnswerRequest, ChatAccess, ChatHandlerOptions, TurnRequest } from './options.js'
export { loadUsage, type StepUsage } from './usage.js'

/**
 * The OpenAI Agents SDK's `Session`. [The guide](../openai-agents.md) shows it with a runner.
 * @packageDocumentation
 * @example
 * import { Journal, memoryStore } from '@journal/memory'
 * import { JournalSession } from '@journal/openai-agents'
 *
 * const journal = new Journal(memoryStore())
 * const session = new JournalSession(journal, 'conversation-1')
 * await session.addItems([{ role: 'user', content: 'Hi' }])
 */

export { SuffixMismatchError } from './errors.js'
export { openaiAgentsEvents } from './events.js'
export { JournalSession } from './journal-session.js'

export { claudeAgentEvents } from './events.js'
export { type JournalSessionStore, journalSessionStore } from './session-store.js'

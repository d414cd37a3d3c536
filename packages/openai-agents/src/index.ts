export { SuffixMismatchError } from './errors.js'
export { openaiAgentsEvents } from './events.js'
export { JournalSession } from './journal-session.js'

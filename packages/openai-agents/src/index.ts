export { SuffixMismatchError } from './errors.js'
export { sessionEvents } from './events.js'
export { JournalSession } from './journal-session.js'

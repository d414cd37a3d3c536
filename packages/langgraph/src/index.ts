export { ThreadMovedOnError } from './errors.js'
export { JournalSaver, type JournalSaverOptions, type PruneOptions } from './journal-saver.js'
export { langgraphEvents } from './stored/events.js'

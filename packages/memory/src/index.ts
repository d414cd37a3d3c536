export * from '@journal/core'
export { memoryStore } from './memory-store.js'

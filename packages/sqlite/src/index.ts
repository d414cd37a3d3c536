export * from '@journal/core'
export { type SqliteDatabase, type SqliteStoreOptions, sqliteStore } from './sqlite-store.js'

export * from '@journal/core'
export { migrate, migrationSql } from './migrate.js'
export { type PostgresStoreOptions, postgresStore } from './postgres-store.js'
export type { SchemaOptions } from './schema.js'

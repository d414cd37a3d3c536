export * from '@journal/core'
export { type S3Location, type S3StoreOptions, s3Store, sweep } from './s3-store.js'

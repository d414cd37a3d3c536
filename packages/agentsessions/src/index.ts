export type { Payload, ReplayedEvent } from './events.js'
export type { FailureCode } from './failure.js'
export { type ExportSource, RecordsProvider, UnverifiedExportError } from './provider.js'
export { type Verification, type VerifyOptions, verifyExport, verifyFork } from './verify.js'

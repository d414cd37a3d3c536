// For packages that build on the Journal. Applications need none of it.
export { DERIVED as DERIVED_SEPARATOR, NESTED as NESTED_SEPARATOR } from './address.js'
export { checkFunction, checkOptions } from './arguments.js'
export { abortable, handled, onAbort, pause } from './engine/abort.js'
export { withoutEnvelope } from './events/frame-format.js'
export { equalJson, JsonCopier } from './events/json.js'
export { checkInteger, MAX_DELAY_MS } from './limits.js'

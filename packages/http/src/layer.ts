// Internal: for the @journal packages that serve a journal in another protocol. Any release may change it.

export { journalHandler, type Protocol } from './server/journal-handler.js'
export { parseJson, readBody, readPrunedJson } from './server/json-body.js'
export { errorReporter } from './server/options.js'
export { type Exposures, expose, isServerFault, jsonResponse, PRIVATE_HEADERS, refusal } from './server/responses.js'
export { decodeId, encodeId } from './wire/paths.js'

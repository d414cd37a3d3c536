import { InvalidArgumentError, InvalidEventError, LimitExceededError } from '../errors.js'
import { DEFAULT_VERSION } from '../format/envelope.js'
import { encodeLine, type NewEvent } from '../format/frame.js'
import { type IdKeys, keysOfId } from '../format/tokens.js'
import type { ThreadKey } from '../store/session-store.js'
import type { AnyEvent, JsonObject } from '../values/event-types.js'
import { checkId } from '../values/ids.js'
import { cloneJson, isPlainObject, JsonCopier, MOST_TIMES_LIKELY, tooLarge } from '../values/json.js'
import { exceedsBytes, KIB, type Limits, MAX_METADATA_BYTES, utf8Length } from '../values/limits.js'
import { isDescriptorType, type Registry, Rejected, type Verdict } from './registry.js'

// A small event is not turned into JSON until its frame is made, which may be of columns. Its size is an estimate.
const MEASURED_FROM = 2048
// A publisher counts its events at their first size, and a buffer full of these stays within its bound.
const LONGEST_LENGTHENED = KIB

/** A checked, private copy of an event that is yet to be committed. */
export interface Proposal extends NewEvent {
  /** About how many characters it takes as JSON. */
  size: number
  readonly keys: IdKeys | undefined
  readonly versionGiven: boolean
  /** What it merges into the descriptor. */
  readonly metadata: JsonObject | undefined
  /** The registry that checked it, unless that would read it differently, by an upcast. */
  readonly readAsIsBy: Registry | undefined
}

/** Adds to a proposal's `text`, unless it might then break a limit or the application's schema. It is not checked again. */
export function lengthen(proposal: Proposal, text: string, { limits, registry }: Scope): boolean {
  const size = proposal.size + text.length
  const mostBytes = Math.min(limits.maxEventBytes, limits.maxAppendBytes)
  if (size > LONGEST_LENGTHENED || size * MOST_TIMES_LIKELY > mostBytes) return false
  if (proposal.json !== undefined || registry.overrides(proposal.payload.type)) return false
  proposal.payload.text += text
  proposal.size = size
  return true
}

export interface Scope {
  readonly key: Pick<ThreadKey, 'sessionId' | 'threadId'>
  readonly registry: Registry
  readonly limits: Limits
}

/** Checks and copies the events of one call, at once, so that later changes to them have no effect. */
export class Proposer {
  readonly #scope: Scope
  readonly #copier: JsonCopier
  readonly #trustIds: boolean
  #index = -1
  #ids: Set<string> | undefined
  #checks: Promise<InvalidEventError | undefined>[] = []
  #givenId: unknown
  #givenVersion: unknown

  constructor(scope: Scope, trustIds = false) {
    this.#trustIds = trustIds
    this.#scope = scope
    this.#copier = new JsonCopier({ maxBytes: scope.limits.maxEventBytes, maxDepth: scope.limits.maxDepth })
  }

  /** Takes the whole of an append. */
  proposeAll(events: readonly unknown[]): Proposal[] {
    const { maxAppendEvents, maxAppendBytes } = this.#scope.limits
    if (!Array.isArray(events)) throw new InvalidArgumentError('append takes an array of events, such as [event].')
    if (events.length > maxAppendEvents) {
      throw new LimitExceededError(`An append takes at most ${maxAppendEvents} events. Split it into several.`)
    }
    const proposals: Proposal[] = []
    let size = 0
    // Most appends are too small to need counting.
    let isCounting = false
    for (const event of events) {
      const proposal = this.propose(event)
      proposals.push(proposal)
      size += isCounting ? utf8Length(encodeLine(proposal)) : proposal.size
      if (!isCounting && size * MOST_TIMES_LIKELY > maxAppendBytes) {
        isCounting = true
        size = proposals.reduce((sum, each) => sum + utf8Length(encodeLine(each)), 0)
      }
      if (size > maxAppendBytes) throw tooLarge('The append', maxAppendBytes)
    }
    return proposals
  }

  propose(event: unknown, committedAt?: number): Proposal {
    const { registry, limits } = this.#scope
    this.#index++
    this.#givenId = this.#givenVersion = undefined
    const payload = this.#copier.copy(event, this.#path, this.#takeEnvelope) as AnyEvent
    if (typeof payload.type !== 'string' || payload.type === '') throw this.#invalid('.type', 'it must be a name.')
    const { likelyBytes } = this.#copier
    const isMeasured = likelyBytes >= MEASURED_FROM || likelyBytes * MOST_TIMES_LIKELY > limits.maxEventBytes
    const json = isMeasured ? JSON.stringify(payload) : undefined
    if (json && exceedsBytes(json, limits.maxEventBytes)) throw tooLarge(this.#path(), limits.maxEventBytes)
    const eventId = this.#givenId === undefined ? undefined : this.#checkEventId(this.#givenId)
    const currentVersion = registry.currentVersion(payload.type)
    const version = this.#givenVersion ?? currentVersion
    if (typeof version !== 'string' || version.length > 256 || this.#givenVersion === null) {
      throw this.#invalid('.version', 'it must be a short string. Put foreign records under a key of their own.')
    }
    const metadata = isDescriptorType(payload.type) ? this.#checkMetadata(payload.metadata) : undefined
    this.#applySchema(payload, version)
    return {
      payload,
      json,
      size: (json?.length ?? likelyBytes) + (eventId?.length ?? 0) + (version === DEFAULT_VERSION ? 0 : version.length),
      eventId,
      keys: eventId === undefined ? undefined : keysOfId(eventId),
      version,
      versionGiven: this.#givenVersion !== undefined,
      committedAt,
      metadata,
      readAsIsBy: version === currentVersion ? registry : undefined,
    }
  }

  /** If asynchronous schemas were started since the last call, resolves with the first one's refusal. */
  takeChecks(): Promise<InvalidEventError | undefined> | undefined {
    if (this.#checks.length === 0) return undefined
    return Promise.all(this.#checks.splice(0)).then((errors) => errors.find(Boolean))
  }

  readonly #path = () => `events[${this.#index}]`

  readonly #takeEnvelope = (field: string, value: unknown): boolean => {
    switch (field) {
      case 'eventId':
        this.#givenId = value
        return true
      case 'version':
        this.#givenVersion = value
        return true
      case 'sessionId':
      case 'threadId':
        if (value === this.#scope.key[field]) return true
        throw this.#invalid(`.${field}`, "it differs from the thread's. Remove it, or move it under a key of its own.")
      default:
        return field === 'threadGeneration' || field === 'threadSequenceNumber' || field === 'committedAt'
    }
  }

  #checkEventId(given: unknown): string {
    const eventId = checkId(given, 'eventId')
    if (this.#trustIds) return eventId
    this.#ids ??= new Set()
    const before = this.#ids.size
    if (this.#ids.add(eventId).size > before) return eventId
    throw this.#invalid('.eventId', 'an earlier event of this call has the same id. Give each its own.')
  }

  #checkMetadata(metadata: unknown): JsonObject | undefined {
    if (metadata === undefined) return undefined
    if (!isPlainObject(metadata)) throw this.#invalid('.metadata', 'it must be an object.')
    if (!exceedsBytes(JSON.stringify(metadata), MAX_METADATA_BYTES)) return metadata as JsonObject
    throw tooLarge(`${this.#path()}.metadata`, MAX_METADATA_BYTES)
  }

  #applySchema(payload: AnyEvent, version: string): void {
    const { registry } = this.#scope
    // A schema may change what it is given, and the payload is yet to be stored.
    const verdict = registry.check(registry.hasSchema(payload.type) ? cloneJson(payload) : payload, version)
    if (verdict === undefined) return
    const path = this.#path()
    const toError = (settled: Verdict) =>
      settled instanceof Rejected
        ? new InvalidEventError(path + settled.path, settled.problem, settled.options)
        : undefined
    if (verdict instanceof Promise) this.#checks.push(verdict.then(toError))
    else if (verdict instanceof Rejected) throw toError(verdict)
  }

  #invalid(field: string, problem: string): InvalidEventError {
    return new InvalidEventError(this.#path() + field, problem)
  }
}

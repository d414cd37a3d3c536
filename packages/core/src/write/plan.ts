import { assertSameGeneration } from '../access/cursor-check.js'
import type { Anchor, Lookup, Original } from '../access/lookup.js'
import { namingThread } from '../access/name-thread.js'
import { EventIdConflictError, ThreadAppendConflictError, ThreadCursorConflictError } from '../errors.js'
import type { Proposal } from '../events/proposal.js'
import { withoutEnvelope } from '../format/envelope.js'
import { decodeHeader, type Header, headOf, withMarks, withMetadata } from '../format/header.js'
import type { ThreadKey, ThreadState } from '../store/session-store.js'
import { cursorAfter } from '../values/cursor.js'
import type { Cursor, Marks } from '../values/event-types.js'
import { equalJson } from '../values/json.js'
import { fingerprintIn, type Origin } from '../values/pin.js'
import type { AppendCall, Chain } from './calls.js'
import { ALL_NEW, assertExpected, assertMarks, assertNotDeleted, withSeal } from './conditions.js'

/** What becomes of one call if the plan commits. */
export interface PlannedCall {
  readonly call: AppendCall
  readonly refusal: { error: unknown } | undefined
  /** Whether the call has a part in the write. */
  readonly writes: boolean
  /** The events that were there already, if any. */
  readonly duplicates: ReadonlyMap<Proposal, Original> | undefined
  /** How many events the plan has written up to and including this call. */
  readonly end: number
}

/** What a plan may take for granted. */
export interface Premises {
  readonly key: ThreadKey
  readonly thread: Origin
  readonly state: ThreadState
  /** Absent if the state is only remembered. */
  readonly lookup: Lookup | undefined
  /** Whether the write will be conditional on the head in any case. */
  readonly isPlaced: boolean
  /** The token of the journal's own commits that led straight to this state. */
  readonly streakToken: string | undefined
}

// All of a publisher's calls bring the same marks to the same header, which is then not parsed for every token.
const metBy = new WeakMap<Marks, Header | string>()

/** Judges a group of calls one after another against a known state. It changes nothing outside itself. */
export class Plan {
  readonly premises: Premises
  readonly time = Date.now()
  readonly planned: PlannedCall[] = []
  readonly written: Proposal[] = []
  /** True if the plan rests on something that the store would not check, so that it needs a lookup first. */
  needsLookup = false
  needsRevision = false
  needsSequence = false
  /** What a lookup has shown to be there, and the write's condition may not cover. */
  anchors: Anchor[] | undefined
  /** The header to write, if it changes. */
  changedHeader: Header | undefined
  #header: Header | undefined
  #chainMet: Chain | undefined
  #writtenById: Map<string, Original> | undefined
  #brokenChains: Map<Chain, { error: unknown }> | undefined

  constructor(calls: readonly AppendCall[], premises: Premises) {
    this.premises = premises
    for (const call of calls) if (!call.isSettled) this.planned.push(this.#judge(call, calls.length > 1))
  }

  #judge(call: AppendCall, hasNeighbours: boolean): PlannedCall {
    let refusal = call.chain && (call.chain.failure ?? this.#brokenChains?.get(call.chain))
    try {
      if (!refusal) return this.#admit(call, hasNeighbours)
    } catch (error) {
      refusal = { error: namingThread(error, this.premises.key) }
      if (error !== call.invalid) this.needsLookup = true
      if (call.chain) (this.#brokenChains ??= new Map()).set(call.chain, refusal)
    }
    return { call, refusal, writes: false, duplicates: undefined, end: this.written.length }
  }

  /** Throws the call's refusal, in which case the plan is unchanged. */
  #admit(call: AppendCall, hasNeighbours: boolean): PlannedCall {
    if (call.invalid) throw call.invalid
    const { written } = this
    const { state } = this.premises
    const { expected, requireMarks, setMarks, notDeletedSince, notReplacedSince } = call.options
    const since = notDeletedSince?.generation ?? call.chain?.generation
    if (!state.live || (since !== undefined && since !== state.generation)) {
      assertNotDeleted(this.#currentHeader(), since, state.generation)
    }
    if (notReplacedSince) assertSameGeneration(notReplacedSince, state)

    const duplicates = this.#findDuplicates(call)
    const added = duplicates ? call.proposals.filter((proposal) => !duplicates.has(proposal)) : call.proposals
    // A call whose events are all there is a retry: its conditions held, and its marks were set, the first time.
    const writes = duplicates ? added.length > 0 : added.length > 0 || setMarks !== undefined || call.edit !== undefined
    if (requireMarks && (writes || !duplicates)) this.#assertMarks(requireMarks)
    if (duplicates || !writes) this.needsLookup = true

    if (writes) {
      if (expected) this.#assertExpected(expected)
      if (notReplacedSince) this.#assertStillThere(notReplacedSince)
      if (call.chain) this.#assertUnbroken(call.chain)
      this.#changeHeader(call, added)
      this.needsSequence ||= expected !== undefined
      this.needsRevision ||= requireMarks !== undefined
      for (const proposal of added) {
        written.push(proposal)
        const position = proposal.keys?.position
        // No index holds such an id. If its position is still free, the write that generated it may yet land there.
        if (position !== undefined) this.needsLookup = true
        if (position !== undefined && position > state.sequence) this.needsSequence = true
        if (hasNeighbours && proposal.eventId !== undefined)
          (this.#writtenById ??= new Map()).set(proposal.eventId, proposal)
      }
    }
    return { call, refusal: undefined, writes, duplicates, end: written.length }
  }

  #assertMarks(required: Marks): void {
    const header = this.changedHeader ?? this.premises.state.header
    if (metBy.get(required) === header) return
    assertMarks(required, this.#currentHeader())
    metBy.set(required, header)
  }

  #assertUnbroken(chain: Chain): void {
    const { isPlaced, streakToken } = this.premises
    if (chain === this.#chainMet || (isPlaced && streakToken !== undefined && streakToken === chain.token)) return
    if (chain.last) this.#assertStillThere(cursorAfter(chain.last))
    this.#chainMet = chain
  }

  /** Refuses a write that follows on from an event which the store has lost. */
  #assertStillThere(cursor: Cursor): void {
    const { state, thread, lookup, isPlaced } = this.premises
    const fingerprint = fingerprintIn(cursor, thread)
    if (fingerprint === undefined || cursor.generation < state.generation) return
    const isHead = cursor.sequenceNumber === state.sequence && fingerprint === state.last?.fingerprint
    if (isHead && isPlaced) return void (this.needsSequence = true)
    this.needsLookup = true
    const anchor = { cursor, fingerprint }
    if (lookup?.hasLost(anchor)) throw new ThreadCursorConflictError(cursor, headOf(state))
    ;(this.anchors ??= []).push(anchor)
  }

  #assertExpected(expected: Cursor): void {
    const { state, thread, lookup } = this.premises
    assertExpected(expected, state, thread, this.written.length)
    const fingerprint = fingerprintIn(expected, thread)
    if (fingerprint === undefined || state.last?.fingerprint) return
    // The state does not say which event is at the head, so that is read.
    this.needsLookup = true
    if (lookup?.hasLost({ cursor: expected, fingerprint })) throw new ThreadAppendConflictError(expected, headOf(state))
  }

  #changeHeader({ edit, options: { setMarks } }: AppendCall, added: readonly Proposal[]): void {
    let header = edit?.(this.#currentHeader())
    if (setMarks) header = withMarks(header ?? this.#currentHeader(), setMarks)
    for (const { metadata } of added) if (metadata) header = withMetadata(header ?? this.#currentHeader(), metadata)
    if (!this.premises.state.live && !this.changedHeader)
      header = { ...(header ?? this.#currentHeader()), createdAt: this.time }
    if (!header) return
    this.#header = this.changedHeader = header
  }

  #findDuplicates({ proposals, options }: AppendCall): Map<Proposal, Original> | undefined {
    const { lookup } = this.premises
    if (!lookup && !this.#writtenById) return undefined
    let duplicates: Map<Proposal, Original> | undefined
    for (const proposal of proposals) {
      const { eventId, keys, payload, version, versionGiven } = proposal
      if (eventId === undefined) continue
      const original = this.#writtenById?.get(eventId) ?? (keys && lookup?.originalOf(eventId, keys))
      if (!original) continue
      const isSame =
        equalJson(payload, withoutEnvelope(original.payload)) && (!versionGiven || version === original.version)
      if (!isSame || options[ALL_NEW]) throw new EventIdConflictError(eventId)
      duplicates = (duplicates ?? new Map()).set(proposal, original)
    }
    return duplicates
  }

  #currentHeader(): Header {
    const { key, state } = this.premises
    return (this.#header ??= withSeal(decodeHeader(state), key, state))
  }
}

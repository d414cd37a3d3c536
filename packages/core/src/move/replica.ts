import { fingerprintOfEvent, readEvent } from '../access/read-after.js'
import { Deadline } from '../async/clock.js'
import type { ThreadContext } from '../engine/engine.js'
import { InvalidArgumentError } from '../errors.js'
import { type Proposal, Proposer } from '../events/proposal.js'
import {
  assertWritable,
  decodeHeader,
  encodeHeader,
  type Header,
  headerStartOf,
  headOf,
  newHeaderToken,
} from '../format/header.js'
import { headerOf, type Restorable } from '../listing/record.js'
import type { ThreadState } from '../store/session-store.js'
import { fullStateAfter } from '../store/thread-state.js'
import { SNAPSHOT_LABEL } from '../values/address.js'
import type { Committed } from '../values/event-types.js'
import { differ, fingerprintOf } from '../values/fingerprint.js'
import { deleteDerived } from '../write/delete.js'
import { deliver, outcomeOfHeaderWrite, yieldToRivals } from '../write/deliver.js'
import { currentLabels } from '../write/derived.js'
import { buildFramesAlone } from '../write/frame-builder.js'
import { PART_EVENTS, PART_SIZE, Stage } from '../write/stage.js'
import { swap } from '../write/swap.js'
import type { Original } from './original.js'
import { digestOf, withReceipt } from './receipt.js'

/** The original's events after a sequence number, up to its head, with ids that are known to differ. Called once. */
export type EventsAfter = (sequenceNumber: number) => AsyncIterable<Committed>

/** Fewer are left to the packer, which waits for more of them and so makes larger frames. */
const PACK_AT_ONCE = 64

export class Refused extends Error {
  readonly outcome: 'written' | 'rewound'

  constructor(outcome: Refused['outcome']) {
    super()
    this.outcome = outcome
  }
}

interface Progress {
  readonly signal: AbortSignal | undefined
  readonly progressed: () => void
}

/** The writes of a copy to one thread. Each is refused if anyone else has written since the state that it was given. */
export class Replica {
  readonly #context: ThreadContext
  readonly #original: Original
  readonly #eventsAfter: EventsAfter
  readonly #progress: Progress
  readonly #proposer: Proposer
  #state: ThreadState

  constructor(context: ThreadContext, state: ThreadState, original: Original, events: EventsAfter, progress: Progress) {
    this.#context = context
    this.#state = state
    this.#original = original
    this.#eventsAfter = events
    this.#progress = progress
    this.#proposer = new Proposer(context, true)
  }

  /** Starts the record's generation in one step. */
  async replace(record: Restorable): Promise<void> {
    const context = this.#context
    const { engine } = context
    const { signal } = this.#progress
    const { live, updatedAt, head } = record
    const { generation } = head
    let ended: string[] = []
    await Stage.during(engine.backend, context, generation, async (stage) => {
      await stage.fill(this.#eventsAfter(0), this.#proposer, this.#propose, {
        ...this.#progress,
        overdue: engine.overdue,
      })
      assertWhole(record, stage.length)
      this.#state = await swap(engine, context, { expected: headOf(this.#state), signal, stage }, async (state) => {
        const { derived = [], writes } = this.#untouched(state)
        await deleteDerived(engine, context, derived.filter(isSnapshot))
        const header = headerFor(record, currentLabels({ derived, deleted: record.deleted }))
        const kept = live ? currentLabels(header) : []
        ended = derived.filter((label) => !isSnapshot(label) && !kept.includes(label))
        const signed = live ? withReceipt(header, { generation, sequence: stage.length }, this.#original) : header
        return { generation, header: { ...signed, writes }, live, updatedAt }
      })
    })
    await deleteDerived(engine, context, ended)
    await this.#pack(1)
  }

  /** Adds the events that are missing, and sets the header. Resolves with whether anything changed. */
  async extend(record: Restorable): Promise<boolean> {
    const { signal, progressed } = this.#progress
    const before = this.#state
    // Its first write gives a thread its place among the newest.
    if (!before.live) await this.#append(record, [], record.createdAt ?? record.updatedAt)
    let anchor = before.sequence > 0
    let part: Proposal[] = []
    let size = 0
    for await (const event of this.#eventsAfter(Math.max(before.sequence - 1, 0))) {
      signal?.throwIfAborted()
      progressed()
      if (anchor) {
        if (differ(await this.#lastFingerprint(), fingerprintOf(event))) throw new Refused('rewound')
        anchor = false
        continue
      }
      const proposal = this.#propose(event)
      size += proposal.size
      if (part.push(proposal) < PART_EVENTS && size < PART_SIZE) continue
      await this.#append(record, part, record.updatedAt)
      part = []
      size = 0
    }
    assertWhole(record, this.#state.sequence + part.length)
    if (part.length > 0 || !this.#hasHeaderOf(record)) await this.#append(record, part, record.updatedAt)
    const hasChanged = this.#state !== before
    const added = this.#state.sequence - before.sequence
    if (added === 0 || added >= PACK_AT_ONCE) await this.#pack(PACK_AT_ONCE)
    return hasChanged
  }

  readonly #propose = (event: Committed) => this.#proposer.propose(event, event.committedAt)

  async #lastFingerprint(): Promise<number | undefined> {
    const { last, sequence } = this.#state
    const context = this.#context
    return last?.fingerprint || fingerprintOfEvent((await readEvent(context.engine.backend, context, sequence)).event)
  }

  #hasHeaderOf(record: Restorable): boolean {
    const state = this.#state
    const held = decodeHeader(state)
    const wanted = headerFor(record, [])
    const hasLabels = (wanted.derived ?? []).every((label) => held.derived?.includes(label))
    return hasLabels && state.updatedAt === record.updatedAt && digestOf(state, held) === digestOf(state, wanted)
  }

  async #append(record: Restorable, part: readonly Proposal[], time: number): Promise<void> {
    const context = this.#context
    const { engine, key } = context
    const { backend } = engine
    const deadline = Deadline.in(backend.timeoutMs)
    const head = async () => (await backend.head(context, [], { deadline })).state
    const { frames, last } = buildFramesAlone(part, time, this.#state.sequence)
    for (let round = 0, state = this.#state; ; round++, state = await head()) {
      assertWritable(state)
      const { generation, sequence, revision } = state
      const { derived = [], writes } = this.#untouched(state)
      const header = headerFor(record, derived, derived.filter(isSnapshot))
      const signed = withReceipt(header, { generation, sequence: sequence + part.length }, this.#original)
      const token = newHeaderToken()
      const condition = { generation, sequence, revision, headerStart: headerStartOf(state) }
      const request = { key, condition, frames, last, time, header: encodeHeader({ ...signed, writes }, token) }
      const wasWritten = await deliver(
        backend,
        deadline,
        async (timeoutMs) => typeof (await backend.store.append(request, timeoutMs)) === 'number' || undefined,
        async () => outcomeOfHeaderWrite(await head(), condition, token),
      )
      if (wasWritten) {
        this.#state = fullStateAfter(state, request)
        backend.recent.saw(context.name, this.#state)
        return engine.appended(context, { former: state, frames, state: this.#state })
      }
      await yieldToRivals(round, deadline)
    }
  }

  #untouched(state: ThreadState): Header {
    const header = decodeHeader(state)
    const known = this.#state
    if (state.live === known.live && digestOf(state, header) === digestOf(known, decodeHeader(known))) return header
    throw new Refused('written')
  }

  async #pack(fewest: number): Promise<void> {
    const { sequence, packed = 0 } = this.#state
    if (sequence - packed >= fewest) await this.#context.engine.packer.now(this.#context, this.#progress.signal)
  }
}

function isSnapshot(label: string): boolean {
  return SNAPSHOT_LABEL.test(label)
}

/** The record's header, which also names what the target has derived itself. The original's snapshots stay behind. */
function headerFor(record: Restorable, labels: readonly string[], snapshots: readonly string[] = []): Header {
  const header = headerOf(record)
  const named = [...(header.derived ?? []), ...labels].filter((label) => !isSnapshot(label))
  const derived = [...new Set([...named, ...snapshots])]
  return { ...header, derived: derived.length > 0 ? derived : undefined }
}

function assertWhole({ head }: Restorable, count: number): void {
  if (count === head.sequenceNumber) return
  throw new InvalidArgumentError(`The record has ${head.sequenceNumber} events, but ${count} were given.`)
}

import {
  type AnyEvent,
  type BaseEvent,
  type Committed,
  type Cursor,
  InvalidArgumentError,
  MarkConflictError,
  type Thread,
  ThreadAppendConflictError,
  ThreadDeletedError,
} from '@journal/core'
import { checkFunction, checkInteger, checkOptions, retrying } from '@journal/core/layer'
import { RunActiveError, RunEndedError } from '../errors.js'
import { type AnyThread, agentThread } from '../events/agent-events.js'
import { conversationAfter } from '../projection/conversation-after.js'
import { type ModelMessage, toModelMessages } from '../projection/model-context.js'
import { activeRun, type ClockOptions, fencedBy, NO_RUN } from '../runs/lease.js'
import type { Run } from '../runs/run.js'
import { leaseOf } from '../runs/start-run.js'
import { type Loaded, load, saveSnapshot } from '../snapshot/conversation-view.js'
import { copyEvents, eachOf, prepareCopy } from './copy.js'
import { type SelectionOptions, select } from './selection.js'
import { CHECKPOINT, survivorsOf } from './survivors.js'

interface CommonOptions extends ClockOptions {
  /** The active run, if this process is its producer. Without it, a hard compaction during a run fails with `RUN_ACTIVE`. */
  run?: Run<any> | undefined
  signal?: AbortSignal | undefined
}

export interface SummaryOptions<Event extends BaseEvent = AnyEvent> extends CommonOptions, SelectionOptions {
  /** `'soft'`, the default, appends a checkpoint. `'hard'` also removes what the checkpoint covers. */
  mode?: 'soft' | 'hard' | undefined
  /** Gets a valid model context that starts with any earlier summary. It is called once. */
  summarize: (messages: ModelMessage[], options: { signal: AbortSignal | undefined }) => string | Promise<string>
  /** A summary can repeat hidden text, so it goes under `serverOnly` unless this is true. */
  showSummary?: boolean | undefined
  /** Which of your own events, and of those with a turn's usage, from the compacted part a hard compaction keeps. Default: all. */
  keep?: ((event: Committed<Event>) => boolean) | undefined
}

export interface LosslessOptions extends CommonOptions {
  /** Packs the stored events and refreshes the snapshot. No event, cursor or projection changes. */
  mode: 'lossless'
}

export interface CompactResult {
  status: 'completed' | 'skipped'
  /** How many messages the summary covers. */
  compactedCount: number
  /** After a lossless compaction: false if the store cannot pack. */
  packed?: boolean
  cursor: Cursor
}

const REPLACE_ATTEMPTS = 20

/**
 * Shortens the model's context, the journal, or both. Nothing that is appended meanwhile is lost.
 *
 * A summary covers the old turns. These messages stay as they are:
 *
 * - System messages stay.
 * - The latest turns stay, as `keepTurns` or `throughMessageId` says. So does the prompt of a last turn that goes on
 *   beyond `throughMessageId`.
 * - Work under way stays. In the last turn or the active run, that is the first message which is still streaming or
 *   lacks a tool's result, and all after it.
 * - An older message stays while one of its calls has no result and is named by a request (`callId`), a sub-agent
 *   (`parentToolCallId`) or a background task (`sourceId`) that was not cancelled or terminated. So an approved call
 *   stays until it has its result.
 *
 * A long last turn, such as a coding agent's run, keeps only its prompt and its latest `keepToolCalls` calls.
 * `summarize` gets the prompt too. If the cut falls inside a message, the start of that message leaves the model's
 * context, and stays in the journal until a summary covers all of it.
 *
 * A summarised message that gets a late result returns to the context with it, unless a hard compaction has removed it.
 * Retracting a message voids a soft summary that covers it.
 *
 * A hard compaction keeps the header, the middleware state, open requests, tasks and sub-agents, the events that carry
 * a turn's `usage`, and your own event types. A chat's messages that stay keep their versions. What it keeps has the same
 * ids and times. The snapshot is removed, and made again from what is left.
 * @throws `RUN_ACTIVE` for a hard compaction during a run, unless its producer passes `run`. `RUN_ENDED` if that run is
 *   over.
 * @throws `APPEND_CONFLICT`, changing nothing, if other appends get in first 20 times in a row.
 * @throws `INVALID_ARGUMENT` if `throughMessageId` is not in the thread, or `summarize` gives no text.
 * @example
 * import { compact } from '@journal/agent'
 * await compact(thread, { keepTurns: 0, summarize: (messages) => `We exchanged ${messages.length} greetings.` })
 */
export async function compact<Event extends BaseEvent>(
  given: Thread<Event>,
  options: NoInfer<SummaryOptions<Event>> | LosslessOptions,
): Promise<CompactResult> {
  checkCompactOptions(options)
  const thread = agentThread(given)
  await options.run?.flush()
  if (options.mode === 'hard') await assertMayReplace(thread, options)
  const head = await thread.head()
  if (head.sequenceNumber === 0) return { status: 'skipped', compactedCount: 0, cursor: head }
  if (options.mode !== 'lossless') return summarise(thread, head, options)
  await saveSnapshot(thread)
  const { packed } = await thread.pack({ signal: options.signal })
  return { status: 'completed', compactedCount: 0, packed, cursor: head }
}

async function summarise(thread: AnyThread, head: Cursor, options: SummaryOptions<any>): Promise<CompactResult> {
  const { mode = 'soft', run, signal, clock = Date.now, keep = () => true } = options
  const compactionId = crypto.randomUUID()
  const progress = (status: string) => ({ type: 'COMPACTION', compactionId, status })
  const conditions = { notReplacedSince: head, requireMarks: run && fencedBy(leaseOf(run)), signal }
  const append = (...events: AnyEvent[]) => thread.append(events, conditions).catch((error) => explain(error, options))

  // The start marks what the summary can know: a message that changes after it stays in the context.
  const started = (await append(progress('started'))).cursor
  try {
    let loaded: Loaded = await load(thread, { through: started, signal })
    const { messages, starts, earlier, ...selected } = select(loaded.conversation, options)
    const source = toModelMessages(selected.source, earlier)
    if (selected.source.length === 0 || source.length === 0) {
      return { status: 'skipped', compactedCount: 0, cursor: (await append(progress('skipped'))).cursor }
    }
    const summary = await options.summarize(source, { signal })
    if (typeof summary !== 'string' || !/\S/.test(summary)) {
      throw new InvalidArgumentError('summarize must return the text of the summary. Nothing was compacted.')
    }
    const checkpoint = {
      type: CHECKPOINT,
      compactionId,
      mode,
      compactedMessageIds: messages.map(({ id }) => id),
      ...(starts.length > 0 && { compactedStarts: starts }),
      compactedCount: messages.length,
      supersedes: earlier.map((superseded) => superseded.compactionId),
      compactedAt: clock(),
      ...(options.showSummary ? { summary } : { serverOnly: { summary } }),
    }
    const done = { status: 'completed', compactedCount: messages.length } as const
    if (mode === 'soft') return { ...done, cursor: (await append(checkpoint, progress('completed'))).cursor }

    const cursor = await replace(thread, head, options, async () => {
      loaded = await load(thread, { from: loaded, signal })
      const compacted = conversationAfter(loaded.conversation, checkpoint as unknown as Committed)
      const survivors = survivorsOf(compacted, started.sequenceNumber, keep)
      const kept = copyEvents(thread, loaded.cursor, survivors.select)
      return {
        expected: loaded.cursor,
        events: eachOf<AnyEvent>([survivors.checkpoints], kept, survivors.removals, [[progress('completed')]]),
      }
    })
    prepareCopy(thread)
    return { ...done, cursor }
  } catch (error) {
    // The failure to report is the first one, and a deleted thread must stay deleted.
    if (!(error instanceof ThreadDeletedError))
      await thread.append([progress('failed')], { notDeletedSince: head }).catch(() => {})
    throw error
  }
}

/** Builds the replacement again, from the new head, each time that an append gets in first. */
async function replace(
  thread: AnyThread,
  head: Cursor,
  options: CommonOptions,
  build: () => Promise<{ expected: Cursor; events: AsyncIterable<AnyEvent> }>,
): Promise<Cursor> {
  const { run, signal } = options
  const requireMarks = run ? fencedBy(leaseOf(run)) : NO_RUN
  const attempt = async () => {
    const { expected, events } = await build()
    const replaced = thread.replace(events, { expected, requireMarks, notReplacedSince: head, keepTimes: true, signal })
    return (await replaced.catch((error) => explain(error, options))).cursor
  }
  const replace = () => retrying([ThreadAppendConflictError], attempt, REPLACE_ATTEMPTS)
  return run ? run.whileQuiet(replace) : replace()
}

async function assertMayReplace(thread: AnyThread, { run, clock }: CommonOptions): Promise<void> {
  const active = run ? undefined : await activeRun(thread, { clock })
  if (active) throw new RunActiveError(active.id)
}

function explain(error: unknown, { run }: CommonOptions): never {
  if (!(error instanceof MarkConflictError)) throw error
  throw run ? new RunEndedError(run.id, { cause: error }) : new RunActiveError((error.actual as { id: string }).id)
}

const COMMON = ['mode', 'run', 'signal', 'clock'] as const

function checkCompactOptions(options: SummaryOptions<any> | LosslessOptions): void {
  if (options?.mode === 'lossless') return void checkOptions(options, COMMON)
  checkOptions(options, [
    ...COMMON,
    'summarize',
    'showSummary',
    'keep',
    'keepTurns',
    'keepToolCalls',
    'throughMessageId',
  ])
  const { mode = 'soft', summarize, keepTurns = 0, keepToolCalls = 0 } = options ?? {}
  if (mode !== 'soft' && mode !== 'hard') throw new InvalidArgumentError("mode must be 'soft', 'hard' or 'lossless'.")
  checkFunction(summarize, 'summarize')
  checkInteger(keepTurns, 'keepTurns', 0)
  checkInteger(keepToolCalls, 'keepToolCalls', 0)
}

import {
  type AnyEvent,
  type BaseEvent,
  type Committed,
  CommitUnknownError,
  type Cursor,
  InvalidArgumentError,
  MarkConflictError,
  StoreUnavailableError,
  type Thread,
  ThreadCursorConflictError,
  ThreadDeletedError,
  ThreadJournalReplacedError,
} from '@journal/core'
import { pause } from '@journal/core/layer'
import { z } from 'zod'
import { ignoring } from '../errors.js'
import { callback, id, parse, positive } from '../input.js'
import { clock, HOUR_MS } from '../settings.js'
import { ConsumerLease, hasReached } from './consumer-lease.js'

const MAX_STANDBY_MS = 1000

/** `'rewound'` means that the store lost events that were handled, say to a restored backup. */
export type ResetReason = 'replaced' | 'deleted' | 'rewound'

export interface ConsumeOptions<Event extends BaseEvent = AnyEvent> {
  /** Each name has a cursor of its own, and one process at a time works under it. */
  name: string
  /** The cursor moves once it resolves. If it throws, `consume` rejects. `signal` aborts when it should stop. */
  handle: (events: Committed<Event>[], context: { signal: AbortSignal }) => unknown
  /** Called before the consumer starts again from the thread's first event. */
  onReset?: ((reason: ResetReason) => unknown) | undefined
  /** With `'caught-up'` it ends once what was there has been handled, here or by the lease's holder. By default it runs until stopped. */
  until?: 'caught-up' | undefined
  /** Stops it; `consume` then resolves. */
  signal?: AbortSignal | undefined
  /** Default 100, and at most 1,000. */
  batchSize?: number | undefined
  /** How long a dead process holds up the others. Default 30,000. */
  leaseMs?: number | undefined
  clock?: (() => number) | undefined
}

const consumeOptions = z.strictObject({
  // It is part of a derived thread's name, which is shorter than other ids.
  name: id.refine((name) => Buffer.byteLength(name) <= 128, 'Use at most 128 UTF-8 bytes'),
  handle: callback<ConsumeOptions<any>['handle']>(),
  onReset: callback<(reason: ResetReason) => unknown>().optional(),
  until: z.literal('caught-up').optional(),
  signal: z.instanceof(AbortSignal).default(() => new AbortController().signal),
  batchSize: positive.max(1000).default(100),
  leaseMs: positive.max(HOUR_MS).default(30_000),
  clock,
})

type Options = z.output<typeof consumeOptions>

/** Keeps what the application threw, which may be a journal's error too, from being taken for the consumer's own. */
class CallbackFailure extends Error {}

/** Hands any thread's events to `handle`, in order and at least once, from where this name last got to. */
export async function consume<Event extends BaseEvent>(
  thread: Thread<Event>,
  given: ConsumeOptions<Event>,
): Promise<void> {
  if (typeof thread?.derived !== 'function') throw new InvalidArgumentError('Pass consume a thread first.')
  const options = parse(consumeOptions, given, 'the options of consume')
  const { signal, leaseMs } = options
  let isResetOwed = false
  const goal = options.until && (await thread.head())
  while (!signal.aborted) {
    try {
      if (isResetOwed) await calling(() => options.onReset?.('deleted'), signal)
      isResetOwed = false
      if (await work(thread, options, goal)) return
    } catch (error) {
      if (error instanceof CallbackFailure) throw error.cause
      if (signal.aborted || (thread.closed.aborted && !options.until)) return
      isResetOwed = error instanceof ThreadDeletedError
      if (isResetOwed) continue
      if (!(error instanceof MarkConflictError) && (options.until || !isPassing(error))) throw error
    }
    await pause(Math.min(MAX_STANDBY_MS, leaseMs / 3), signal, thread.closed)
  }
}

function isPassing(error: unknown): boolean {
  return error instanceof CommitUnknownError || (error instanceof StoreUnavailableError && error.temporary)
}

async function calling(run: () => unknown, signal: AbortSignal): Promise<void> {
  try {
    await run()
  } catch (cause) {
    signal.throwIfAborted()
    throw new CallbackFailure('', { cause })
  }
}

/** Resolves with whether the consumer is finished. */
async function work(thread: Thread<any>, options: Options, goal: Cursor | undefined): Promise<boolean> {
  const name = `outbox.1.${options.name}`
  let record = await thread.derived(name)
  if (!record && options.until) return true
  if (!record) {
    // A thread that does not exist has nothing to keep a cursor with.
    const batches = thread.observe({ batchSize: 1, signal: options.signal })
    await batches.next().catch(ignoring(ThreadDeletedError, ThreadJournalReplacedError))
    await batches.return?.()
    record = await thread.derived(name)
  }
  if (!record) return false
  const lease = await ConsumerLease.take(record, options)
  if (!lease) return goal !== undefined && (await hasReached(record, goal))
  try {
    await follow(thread, lease, options)
    return true
  } finally {
    await lease.release()
  }
}

async function follow(thread: Thread<any>, lease: ConsumerLease, options: Options): Promise<void> {
  const signal = AbortSignal.any([options.signal, lease.lost, thread.closed])
  for (;;) {
    const { cursor: after, eventId: afterEventId } = lease.checkpoint ?? {}
    const range = { after, afterEventId, batchSize: options.batchSize, signal }
    try {
      for await (const { events, cursor } of options.until ? thread.read(range) : thread.observe(range)) {
        const { eventId } = events.at(-1)
        await calling(() => options.handle(events, { signal }), signal)
        await lease.advance({ cursor, eventId })
      }
      return
    } catch (error) {
      const isReplaced = error instanceof ThreadJournalReplacedError
      if (!isReplaced && !(error instanceof ThreadCursorConflictError)) throw error
      await calling(() => options.onReset?.(isReplaced ? 'replaced' : 'rewound'), signal)
      await lease.advance({ cursor: isReplaced ? error.cursor : { ...error.head, sequenceNumber: 0 } })
    }
  }
}

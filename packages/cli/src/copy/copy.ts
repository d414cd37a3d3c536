import { InvalidArgumentError, type Journal, type ThreadRecord } from '@journal/core'
import { checkOptions, type Move, Moves, originalIn, severalAtOnce } from '@journal/core/layer'
import type { ThreadKey } from '@journal/core/store'
import { hasEnded, isDamage, scanOf } from '../damage.js'
import { ATTEMPTS } from '../records.js'
import { copyRecord } from './copy-record.js'
import { type FollowOptions, follow, type Pass } from './follow.js'
import { Reading } from './reading.js'
import { type CopyResult, type Outcome, Tally } from './tally.js'

export interface CopyOptions extends FollowOptions {
  /** Only this namespace and those inside it. Several names are nested, outermost first. */
  namespace?: readonly string[] | undefined
  /** Only these sessions of that namespace. */
  sessions?: readonly string[] | undefined
  /** Brings back what the target has deleted, as a later generation. */
  revive?: boolean | undefined
  /** Also takes the source's replaces and deletes, which discard events in the target. Default: only when following. */
  mirror?: boolean | undefined
  /** Called often, with the totals so far. */
  onProgress?: ((totals: Readonly<CopyResult>) => void) | undefined
}

const OPTIONS = [
  'namespace',
  'sessions',
  'revive',
  'mirror',
  'onProgress',
  'followUntil',
  'onCaughtUp',
  'onRetry',
  'signal',
] as const

const MISSING: Outcome = { kind: 'rewound', message: 'an earlier copy brought it, and the source has no trace of it' }

/**
 * Brings the target up to the source, snapshots apart, and reads it back. It changes only what is unused or is as a
 * copy left it, so it can be run again after any failure. The target loses no event unless it is a mirror.
 * @example
 * import { copy } from '@journal/cli'
 * import { Journal, sqliteStore } from '@journal/sqlite'
 *
 * await using from = new Journal(sqliteStore('chat.db'))
 * await using to = new Journal(sqliteStore('backup.db'))
 * const { copied, problems } = await copy(from, to)
 */
export async function copy(from: Journal<any>, to: Journal<any>, options: CopyOptions = {}): Promise<CopyResult> {
  const { namespace = [], sessions, revive, onProgress, followUntil, signal } = checkOptions(options, OPTIONS)
  const isMirror = (options.mirror ?? followUntil !== undefined) === true
  if (sessions !== undefined && !Array.isArray(sessions)) {
    throw new InvalidArgumentError("sessions must be a list of ids, such as ['support'].")
  }
  if (followUntil !== undefined && !(followUntil instanceof AbortSignal)) {
    throw new InvalidArgumentError('followUntil must be an AbortSignal.')
  }
  const source = from.maintenance()
  // A namespace's view is refused here.
  const target = to.maintenance()
  const moves = new Moves(from, to, { namespace, sessions, signal })
  const tally = new Tally()
  const { totals } = tally
  const onEvents = (count: number) => {
    totals.events += count
    onProgress?.(totals)
  }

  /** Whether a later generation starts with all that the target has, as one that was revived from there does. */
  async function holdsAllOf(record: ThreadRecord, key: ThreadKey): Promise<boolean> {
    const held = await target.inspect(key)
    if (!held || !record.live || record.createdAt !== held.createdAt) return false
    const { sequenceNumber } = held.head
    if (sequenceNumber > record.head.sequenceNumber) return false
    const start = { ...record, head: { generation: record.head.generation, sequenceNumber } }
    const ours = new Reading((after) => scanOf(source, start, signal, after), 0)
    const theirs = new Reading((after) => scanOf(target, held, signal, after), 0)
    return (await ours.digest()) === (await theirs.digest())
  }

  async function outcomeOf({ key, isRepeat }: Move, attempt = 1): Promise<Outcome> {
    try {
      const original = await originalIn(from, key)
      if (!original) return MISSING
      // What this run has compared once is not read again.
      const start = isRepeat ? undefined : 0
      const reading = new Reading((after) => scanOf(source, original.record, signal, after), start, onEvents)
      const mayDiscard = (place: ThreadKey) => isMirror || holdsAllOf(original.record, place)
      return await copyRecord(to, original, reading, { revive: revive === true, mayDiscard, signal })
    } catch (error) {
      if (isDamage(error)) return { kind: 'damaged', message: error.message }
      if (attempt === ATTEMPTS || !hasEnded(error)) throw error
      return outcomeOf({ key, isRepeat }, attempt + 1)
    }
  }

  async function visit(move: Move): Promise<void> {
    signal?.throwIfAborted()
    const outcome = await outcomeOf(move)
    // A source of which the target had nothing is being merged into it, and the target's other threads are not its own.
    const isMerging = totals.copied > 0 && totals.updated + totals.unchanged === 0
    const isNoNews = move.isRepeat ? outcome === 'unchanged' : outcome === MISSING && isMerging
    tally.add(move.key, isNoNews ? undefined : outcome)
    onProgress?.(totals)
  }

  const pass: Pass = async (by) => {
    const result = { moved: 0, copyingMs: 0 }
    if (by === 'feed' && !moves.hasFeed) return result
    for await (const batch of moves.pass(by)) {
      const startedAt = performance.now()
      await severalAtOnce(batch, visit)
      result.moved += batch.length
      result.copyingMs += performance.now() - startedAt
    }
    return result
  }

  await (followUntil ? follow(pass, options) : pass('listing'))
  return totals
}

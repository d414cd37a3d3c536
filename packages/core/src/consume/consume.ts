import type { Journal } from '../api/journal.js'
import type { Thread } from '../api/thread.js'
import { InvalidArgumentError } from '../errors.js'
import type { EventOf, EventRegistry } from '../events/registry.js'
import type { BaseEvent } from '../values/event-types.js'
import { drive } from './drive.js'
import { JournalConsumer } from './journal-consumer.js'
import { type ConsumeJournalOptions, type ConsumeOptions, settingsOf } from './options.js'
import { ThreadConsumer } from './thread-consumer.js'

/**
 * Hands a thread's events to `handle`, in order and at least once, from where this name last got to. The cursor is kept
 * with the thread and deleted with it, so this consumer hears of a delete only while it runs.
 *
 * Without `until` it waits out errors that are `temporary`, with the warning `JOURNAL_CONSUMER_WAITING`.
 * @throws What `handle` throws. The batch then stays undelivered.
 * @throws `UNKNOWN_EVENT` or `CORRUPT_EVENT` at an event that cannot be read.
 * @example
 * await consume(thread, { name: 'webhooks', until: 'caught-up', handle: (events) => console.log(events) })
 */
export function consume<Event extends BaseEvent>(thread: Thread<Event>, options: ConsumeOptions<Event>): Promise<void>
/**
 * Does the same for every thread of a journal or namespace, inner namespaces included and derived threads left out.
 * Order holds within each thread, and it hears of every delete. Events of a type that the registry lacks, such as a
 * workflow's, come as they were stored.
 *
 * A thread that cannot be read holds up no other. It is named in the warning `JOURNAL_THREAD_UNREADABLE`, and is tried
 * again when it changes or the consumer restarts.
 *
 * On memory, SQLite, Postgres and Redis it asks five times a second which threads have moved, at a cost that does not
 * depend on the store's size. On other stores it lists the threads once a second, or less often if that would take over
 * a tenth of its time. It also lists them on its first run, and when the store cannot say what it has missed.
 *
 * It handles one batch at a time, and meanwhile reads the next few threads. So a thread's first batch may be up to a second
 * old when it is handed over. If the thread was deleted in that time, `onReset` follows in this run or the next.
 *
 * Its cursors are held in memory and saved in one hidden thread, four times a second while there is work, which is how
 * much a crash can repeat. They name each thread by a digest, so they keep no name of a user who was erased.
 * @throws What `handle` throws. The batch then stays undelivered.
 * @throws `UNKNOWN_EVENT` or `CORRUPT_EVENT` of an unreadable thread, with `until`, once the rest is handled.
 * @example
 * await consume(journal, {
 *   name: 'search',
 *   until: 'caught-up',
 *   handle: (events, { sessionId }) => console.log('index', sessionId, events),
 *   onReset: (reason, origin) => console.log('forget', origin?.sessionId ?? 'everything', reason),
 * })
 */
export function consume<Events extends EventRegistry>(
  journal: Journal<Events>,
  options: ConsumeJournalOptions<EventOf<Events>>,
): Promise<void>
export async function consume(
  source: Thread<any> | Journal<any>,
  options: ConsumeOptions<any> | ConsumeJournalOptions<any>,
): Promise<void> {
  const engine = source?.scope?.engine
  if (!engine) throw new InvalidArgumentError('Pass consume a thread or a journal first.')
  const settings = settingsOf(options, engine.warn)
  const consumer =
    'threadId' in source
      ? new ThreadConsumer(source, settings)
      : new JournalConsumer({ ...source.scope, registry: source.scope.registry.acceptingAny() }, settings)
  await drive(consumer, settings, engine.closed)
}

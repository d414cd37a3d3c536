import type { AnyEvent, Cursor, Journal, Thread } from '@journal/core'
import * as fc from 'fast-check'
import { at } from '../harness/samples.js'
import type { Answer, Conditions, ThreadModel } from './thread-model.js'

/** One call, ready to be printed, made on the model, and made for real. */
interface Call {
  readonly method: string
  readonly args: readonly unknown[]
  predict(): Answer
  make(thread: Thread, journal: Journal): Promise<Answer>
}

/** Cursors are drawn relative to the head, so a step keeps its meaning when shrinking drops earlier ones. */
export type Step = (model: ThreadModel) => Call

const record = <T>(fields: { [Key in keyof T]: fc.Arbitrary<T[Key]> }) => fc.record(fields, { noNullPrototype: true })
const sometimes = <T extends object>(fields: fc.Arbitrary<T>): fc.Arbitrary<Partial<T>> =>
  fc.oneof({ withCrossShrink: true }, { arbitrary: fc.constant({}), weight: 2 }, { arbitrary: fields, weight: 1 })

const event: fc.Arbitrary<AnyEvent> = fc.oneof(
  { withCrossShrink: true },
  record({ type: fc.constant('NOTE'), text: fc.string({ unit: 'binary', maxLength: 4 }) }),
  record({
    type: fc.constant('NOTE'),
    text: fc.constantFrom('x', 'x', 'x', '\0'),
    eventId: fc.constantFrom('a', 'A', 'a/b'),
  }),
  fc.constantFrom('x', '\ud800').map((text) => ({ type: 'THREAD_UPDATED', text, metadata: { title: text } })),
)

const events = (minLength: number) =>
  fc
    .uniqueArray(event, {
      minLength,
      maxLength: 4,
      comparator: (a, b) => a.eventId !== undefined && a.eventId === b.eventId,
    })
    .map((drawn) => drawn.map((one) => ({ ...one })))

const offset = fc.constantFrom<[number, number]>(
  [0, 0],
  [0, 0],
  [0, 0],
  [0, 0],
  [0, -1],
  [0, -3],
  [0, 1],
  [-1, 0],
  [1, 0],
)

function near({ generation, sequenceNumber }: Cursor, [generations, events]: [number, number]): Cursor {
  return at(Math.max(1, generation + generations), Math.max(0, sequenceNumber + events))
}

const run = record({ run: fc.constantFrom(1, 2) })
const marks = sometimes<Conditions>(fc.oneof(record({ setMarks: run }), record({ requireMarks: run })))

const append = fc.tuple(events(1), sometimes(record({ offset })), marks).map(
  ([given, { offset }, marks]): Step =>
    (model) => {
      const options = { ...marks, ...(offset && { expected: near(model.head, offset) }) }
      return {
        method: 'append',
        args: [given, options],
        predict: () => model.append(given, options),
        make: (thread) => thread.append(given, options).then(({ cursor, duplicates }) => ({ cursor, duplicates })),
      }
    },
)

const replace = fc.tuple(events(0), offset, marks).map(
  ([given, offset, marks]): Step =>
    (model) => {
      const options = { ...marks, expected: near(model.head, offset) }
      return {
        method: 'replace',
        args: [given, options],
        predict: () => model.replace(given, options),
        make: (thread) => thread.replace(given, options),
      }
    },
)

const remove = sometimes(record({ offset })).map(
  ({ offset }): Step =>
    (model) => {
      const options = offset ? { expected: near(model.head, offset) } : {}
      return {
        method: 'delete',
        args: [options],
        predict: () => model.delete(options),
        make: (thread) => thread.delete(options).then(() => ({})),
      }
    },
)

function readStep(offset?: [number, number], newest: { last?: number } = {}): Step {
  return (model) => {
    const options = { ...newest, ...(offset && { after: near(model.head, offset) }) }
    return {
      method: 'read',
      args: [options],
      predict: () => model.read(options),
      async make(thread) {
        const { events, cursor } = await thread.read(options).toArray()
        return { texts: events.map(({ text }) => text), cursor }
      },
    }
  }
}

const read = fc
  .tuple(fc.option(offset, { nil: undefined, freq: 2 }), sometimes(record({ last: fc.integer({ min: 1, max: 3 }) })))
  .map(([offset, newest]) => readStep(offset, newest))

const describe: Step = (model) => ({
  method: 'marksAndListing',
  args: [],
  predict: () => model.describe(),
  async make(thread, journal) {
    const listed = await journal.threads({ sessionId: thread.sessionId }).toArray()
    return { ...(await thread.marks()), listed: listed.map(({ metadata }) => metadata) }
  },
})

export const APPENDING_STEPS = fc.oneof(append, append, read)
export const ALL_STEPS = fc.oneof(append, append, append, read, replace, remove, fc.constant(describe))
/** They end every sequence, so that a wrong write shows even if no drawn step looks. */
export const LAST_STEPS = [readStep(), describe]

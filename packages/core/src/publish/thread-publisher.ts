import type { ThreadContext } from '../engine/engine.js'
import { headOf } from '../format/header.js'
import { enqueueAppend } from '../write/append.js'
import { copyWriteOptions, type WriteOptions } from '../write/conditions.js'
import { Publisher } from './publisher.js'

/** Conditions on every commit of a publisher. */
export type PublisherOptions = Pick<WriteOptions, 'requireMarks' | 'notDeletedSince'>

export function threadPublisher(context: ThreadContext, options?: PublisherOptions): Publisher {
  const conditions = copyWriteOptions(options, ['requireMarks', 'notDeletedSince'])
  const { engine } = context
  return new Publisher({
    send(event, own, chain, receiver) {
      const all = own ? { ...conditions, setMarks: copyWriteOptions(own, ['setMarks']).setMarks } : conditions
      return enqueueAppend(context, [event], all, receiver, { chain }).size
    },
    lengthenLast: (chain, text) => engine.queue(context).lengthenLast(chain, text, context),
    hurry: () => engine.queue(context).hurry(),
    head: async () => headOf((await engine.backend.head(context)).state, context),
    key: context.key,
    origin: context,
    warn: engine.warn,
    closed: engine.closed,
  })
}

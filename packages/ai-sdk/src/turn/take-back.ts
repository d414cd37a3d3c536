// A turn is stored before `answer` is called, so that no tool runs unrecorded and no two tabs call the model. If
// `answer` refuses it, one commit ends its run, retracts what it added and appends again what it changed.
import { finishWith } from '@journal/agent/layer'
import type { Thread } from '@journal/core'
import { REFUSED } from '../errors.js'
import { copiesOf } from '../versions.js'
import type { ChatTurn } from './begin.js'

/** Resolves with false, and changes nothing, if the run has ended already. */
export async function takeBack(thread: Thread<any>, { run, answerId, history, input }: ChatTurn): Promise<boolean> {
  const { messages, retracted } = history.conversation
  const before = history.cursor.sequenceNumber
  const messageIds = [...new Set<string>([...input.flatMap(({ messageId }) => messageId ?? []), answerId])]
  const touched = messageIds.flatMap((id) => messages.get(id) ?? [])
  const added = touched.filter(({ firstAt }) => firstAt > before)
  const former = [
    ...[...retracted.values()].flatMap(({ entry, at }) => (at > before ? entry : [])),
    ...touched.filter(({ firstAt }) => firstAt <= before),
  ]
  const events = [
    ...added.map(({ message }) => ({ type: 'MESSAGE_UPDATED', messageId: message.id, metadata: { uiRefused: true } })),
    // To name a message that is gone already would withdraw its versions.
    { type: 'MESSAGES_RETRACTED', messageIds: messageIds.filter((id) => id === answerId || messages.get(id)) },
    ...(await copiesOf(thread, history, former, before)),
  ]
  return finishWith(run, 'failed', { errorType: REFUSED, errorMessage: 'The message was refused.' }, events)
}

// To switch between the versions of a message, the chat retracts the current one with all after it, and appends again the
// events of the other and of all that was retracted with it.
import { agentEvents } from '@journal/agent'
import {
  type Conversation,
  canJoin,
  isTransient,
  NO_RESULT,
  type Stay,
  staysIn,
  versionsIn,
} from '@journal/agent/layer'
import { type AnyEvent, InvalidArgumentError, type Thread } from '@journal/core'
import { withoutEnvelope } from '@journal/core/layer'
import { Answer } from './codec/answer.js'
import { eventsOfChunk } from './codec/chunk-events.js'
import { ChatChangedError } from './errors.js'
import type { History } from './history.js'
import { retraction } from './turn/plan.js'
import { assertMayRetract } from './turn/seen.js'
import type { Versions } from './wire.js'

const JOINED_CHARACTERS = 4096

type Entry = Stay['entry']

/** For a stretch of a conversation. A copy's other versions may lie before it. */
export function mayHaveVersions({ messages, retracted, withdrawn }: Conversation): boolean {
  const hasRetraction = [...retracted.values(), ...withdrawn.values()].length > 0
  return hasRetraction || [...messages.values()].some(({ message }) => message.metadata?.uiVersion)
}

/** By the id of each message that has more than one. */
export function versionsOf({ conversation }: History): Record<string, Versions> {
  const several = [...versionsIn(staysIn(conversation))].filter(([, stays]) => stays.length > 1)
  return Object.fromEntries(
    several.map(([id, stays]) => [id, { index: stays.findIndex(({ at }) => at === Infinity), count: stays.length }]),
  )
}

export interface Switch {
  readonly messageId: string
  readonly index: number
  readonly lastMessageId: string
}

export async function switchEvents(thread: Thread<any>, history: History, request: Switch): Promise<AnyEvent[]> {
  const { conversation, shown } = history
  const all = staysIn(conversation)
  const stays = versionsIn(all).get(request.messageId)
  if (!stays) throw new ChatChangedError()
  assertMayRetract(shown, request.lastMessageId)
  const wanted = stays[request.index]
  if (!wanted) throw new InvalidArgumentError(`This message has ${stays.length} versions.`)
  if (wanted.at === Infinity) return []
  const branch = all.flatMap(({ entry, at, isWithdrawn }) =>
    at === wanted.at && entry.firstAt >= wanted.entry.firstAt && !isWithdrawn ? entry : [],
  )
  return [...retraction(history, request.messageId, 0), ...(await copiesOf(thread, history, branch, wanted.at))]
}

/** The events that make these messages again, as they were after the event `through`. */
export async function copiesOf(thread: Thread<any>, history: History, branch: Entry[], through: number) {
  const keys = new Map(staysIn(history.conversation).map(({ entry, key }) => [entry, key]))
  const start = branch.reduce((least, { firstAt }) => Math.min(least, firstAt - 1), through)
  const entries = new Map(branch.map((each) => [each.message.id, each]))
  const answers = new Map(branch.flatMap(({ message: { id }, trace }) => (trace ? [[id, new Answer(id)]] : [])))
  const callOwners = new Map<string, string>()
  const copies: AnyEvent[] = []
  let running: Answer | undefined
  const range = { after: { ...history.cursor, sequenceNumber: start }, through }
  for await (const { events } of thread.withEvents(agentEvents).read(range)) {
    for (const event of events) {
      // An answer that is itself a copy had no run, and must not get the end of a later one.
      if (event.type === 'THREAD_RUN_STARTED') running = undefined
      if (event.type === 'THREAD_RUN_COMPLETED') {
        if (running && event.outcome !== 'succeeded') copies.push(...endingEvents(running, event.outcome))
        running = undefined
      }
      const messageId = event.messageId ?? (event.type.startsWith('TOOL_') ? callOwners.get(event.callId) : undefined)
      const owner = entries.get(messageId)
      // An attachment stays where it is, and the mark of a retraction does not hold for the copy.
      if (!owner || event.threadSequenceNumber < owner.firstAt || event.uiFile || event.metadata?.uiKept) continue
      if (isTransient(event.uiChunk)) continue
      if (event.callId !== undefined) callOwners.set(event.callId, messageId)
      const copy = withoutEnvelope(event)
      answers.get(messageId)?.take(structuredClone(copy))
      if (event.uiChunk?.type === 'start') running = answers.get(messageId)
      if (event.threadSequenceNumber > owner.firstAt) pushJoined(copies, copy)
      else {
        const metadata = { uiVersion: keys.get(owner) }
        copies.push({ ...copy, createdAt: owner.message.createdAt }, { type: 'MESSAGE_UPDATED', messageId, metadata })
      }
    }
  }
  return copies
}

/** The copies go in one commit, and a long chat has more tokens than a commit may have events. */
function pushJoined(copies: AnyEvent[], copy: AnyEvent): void {
  const last = copies.at(-1)
  if (last && canJoin(last, copy) && last.text.length < JOINED_CHARACTERS) last.text += copy.text
  else copies.push(copy)
}

/** A run is not copied, so what its end did to its answer becomes events. */
function endingEvents(answer: Answer, outcome: Parameters<Answer['endRun']>[0]): AnyEvent[] {
  answer.seal()
  answer.endRun(outcome)
  const events = answer.seal().flatMap((chunk) => eventsOfChunk(answer.id, chunk))
  return [
    ...events.map((event) => (event.isError ? { ...event, serverOnly: { result: NO_RESULT } } : event)),
    { type: 'TEXT_MESSAGE_END', messageId: answer.id },
  ]
}

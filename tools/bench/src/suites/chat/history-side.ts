// The process that writes one long chat, and continues it.
import { setTimeout as sleep } from 'node:timers/promises'
import { loadMessages } from '@journal/ai-sdk'
import type { Journal } from '@journal/core'
import { openJournal } from '@journal/stores'
import { type Place, queryOnce } from '../../harness/backend.js'
import { answer, paced, type Variant } from './model.js'
import { repeaterOf } from './repeats.js'
import { journalRoute, type Route } from './routes.js'

const TOKENS = 300
const TURNS_A_STREAMED = 50
const PAUSE_MS = 120
// Autovacuum looks about once a minute, which is about three turns of a real chat.
const TURNS_A_VACUUM = 3

interface Config {
  name: string
  variant: Variant
  /** After so many, most turns repeat the events of earlier ones. */
  streamedTurns: number
  place: Place
  /** For the new chats that a send is compared with, whose bytes must not count. */
  spare: Place
}

async function withJournal<Result>(place: Place, work: (journal: Journal) => Promise<Result>): Promise<Result> {
  const journal = await openJournal(place)
  return work(journal).finally(() => journal.close())
}

export function open({ variant, streamedTurns, place, spare }: Config) {
  // The clock moves as if tokens took 10 to 30 ms, since the times are stored too. S3 would refuse such a clock.
  const realNow = Date.now
  let skewMs = -86_400_000
  if (place.kind !== 's3') Date.now = () => realNow() + skewMs
  const vacuum = async () => place.kind === 'postgres' && queryOnce(place.url, 'VACUUM')
  let sends = 0

  /** Each group of tokens waits for its reader to have the one before, and so is a commit of its own. */
  function turn(route: Route, chatId: string, together: number): Promise<void> {
    let [seen, wanted] = [0, 0]
    let wake = () => {}
    const pace = async (index: number) => {
      wanted = index
      if (index % together === 0 && seen < index) await new Promise<void>((resolve) => (wake = resolve))
      skewMs += 10 + Math.floor(Math.random() * 20)
    }
    return route(chatId, paced(answer(variant, TOKENS), pace), (count) => (seen = count) >= wanted && wake())
  }

  /** The answer is a whole one, so that the next send finds the chat as any turn leaves it. */
  async function firstTokenMs(route: Route, chatId: string): Promise<number> {
    let arrive: (at: number) => void
    const first = new Promise<number>((resolve) => (arrive = resolve))
    const reply = paced(answer('prose', TOKENS), (index) => (index === 1 ? first : undefined))
    const began = performance.now()
    await route(chatId, reply, (count) => count > 0 && arrive(performance.now()))
    await sleep(PAUSE_MS)
    return (await first) - began
  }

  return {
    /** Takes a chat from so many turns to so many, and gives its messages. */
    async grow(chatId: string, from: number, to: number) {
      const messages = await withJournal(place, async (journal) => {
        const route = journalRoute(journal)
        const thread = journal.thread({ sessionId: chatId, threadId: 'main' })
        let repeat: (() => Promise<unknown>) | undefined
        for (let index = from + 1; index <= to; index++) {
          // Each turn through the handler loads the whole chat, so writing a long one that way would take minutes.
          if (index > streamedTurns && (to - index) % TURNS_A_STREAMED !== 0) {
            await (repeat ??= await repeaterOf(thread))()
            continue
          }
          await turn(route, chatId, place.kind === 's3' ? 10 : 1)
          await sleep(PAUSE_MS)
          if (index > streamedTurns || index % TURNS_A_VACUUM === 0) await vacuum()
        }
        return loadMessages(thread)
      })
      if (messages.length !== 2 * (to + sends)) throw new Error(`${messages.length} messages after ${to} turns.`)
      await vacuum()
      return messages
    },

    /** Milliseconds to the first token, in the long chat and in a new one. Few, since each makes the chat longer. */
    send: (rounds: number) =>
      withJournal(place, (journal) =>
        withJournal(spare, async (other) => {
          const [route, spareRoute] = [journalRoute(journal), journalRoute(other)]
          const times: { long: number; fresh: number }[] = []
          for (; times.length <= rounds; sends++) {
            times.push({
              fresh: await firstTokenMs(spareRoute, crypto.randomUUID()),
              long: await firstTokenMs(route, 'chat'),
            })
          }
          // The first also connects.
          return times.slice(1)
        }),
      ),
  }
}

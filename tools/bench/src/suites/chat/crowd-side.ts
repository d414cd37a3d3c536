// The process that streams many answers at once, each at 50 tokens a second.
import { setTimeout as sleep } from 'node:timers/promises'
import { openJournal } from '@journal/stores'
import type { Place } from '../../harness/backend.js'
import { OURS } from '../../harness/cell.js'
import { answer, paced } from './model.js'
import { bareRoute, journalRoute, peerRoute, type Route } from './routes.js'

const TOKEN_MS = 20
// Chats start and end spread over the time of this many tokens, as no real crowd sends at one moment.
const RAMP_TOKENS = 50

export async function open({ name, place }: { name: string; place?: Place }) {
  let authorizeCalls = 0
  let route: Route = bareRoute
  if (name === OURS) route = journalRoute(await openJournal(place), () => authorizeCalls++)
  else if (place?.kind === 'file')
    route = await peerRoute((await import('../stores/rivals/durable-streams.js')).inProcess, place)
  else if (place) route = await peerRoute((await import('../stores/rivals/assistant-stream.js')).driver, place)

  return {
    /** Gives up once over 1% of all the tokens have been later than `limitMs`, as the rest cannot make up for that. */
    async stream(chats: number, tokens: number, limitMs = Infinity) {
      const answers = Array.from({ length: chats }, () => answer('prose', tokens))
      const delays: number[] = []
      let late = 0
      const isLost = () => late > (chats * tokens) / 100

      /** A delay runs from when the token was due, so a process that falls behind cannot hide it. */
      async function chat(chunks: (typeof answers)[number]): Promise<void> {
        await sleep(Math.random() * Math.min(tokens, RAMP_TOKENS) * TOKEN_MS)
        let began: number | undefined
        let seen = 0
        const dueAt = (index: number) => (began ??= performance.now()) + (index + 1) * TOKEN_MS
        const pace = (index: number) => {
          const leftMs = dueAt(index) - performance.now()
          return !isLost() && (leftMs <= 0 || new Promise((resolve) => setTimeout(resolve, leftMs)))
        }
        await route(crypto.randomUUID(), paced(chunks, pace), (count) => {
          for (; seen < count; seen++) if (delays[delays.push(performance.now() - dueAt(seen)) - 1]! > limitMs) late++
        })
        if (seen !== tokens && !isLost()) throw new Error(`${seen} of ${tokens} tokens arrived.`)
      }

      const before = process.cpuUsage()
      authorizeCalls = 0
      await Promise.all(answers.map(chat))
      // What an answer's end sets off, such as packing, is part of its cost, and must not run into the next turn.
      for (let busy = 1; busy > 0.1; ) {
        const idle = performance.eventLoopUtilization()
        await sleep(300)
        busy = performance.eventLoopUtilization(idle).utilization
      }
      const { user, system } = process.cpuUsage(before)
      const p99Ms = Float64Array.from(delays).sort()[Math.floor(delays.length * 0.99)]!
      return { isHeld: !isLost(), cpuUs: (user + system) / delays.length, authorizeCalls, p99Ms }
    },
  }
}

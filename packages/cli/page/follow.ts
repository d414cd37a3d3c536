import {
  CorruptEventError,
  createClient,
  ThreadCursorConflictError,
  ThreadDeletedError,
  ThreadJournalReplacedError,
} from '@journal/http/client'
import { NAMESPACE_HEADER, type ThreadName } from '../src/inspector/protocol.js'
import { count } from '../src/wording.js'
import { Replay } from './replay.js'

/** What a browser can hold and lay out. */
const MOST_EVENTS = 250_000

export type Status = 'loading' | 'live' | 'offline' | 'failed'

export interface Following {
  replay: Replay
  status: Status
  notice: string
}

/** Keeps a replay of the thread current, across replaces and deletes and past damage, until the signal aborts. */
export function follow(name: ThreadName, signal: AbortSignal, onChange: () => void): Following {
  const state: Following = { replay: new Replay({ generation: 1, sequenceNumber: 0 }), status: 'loading', notice: '' }
  const update = (changes: Partial<Following>) => {
    Object.assign(state, changes)
    onChange()
  }
  const client = createClient({
    url: new URL('api', location.href).href,
    headers: { [NAMESPACE_HEADER]: encodeURIComponent(JSON.stringify(name.namespaces)) },
    // The client reconnects in silence, so its requests are the only sign of a server that has gone.
    async fetch(url, init) {
      const response = await fetch(url, init).catch((error) => {
        if (!signal.aborted) update({ status: 'offline' })
        throw error
      })
      if (state.status === 'offline') update({ status: 'live' })
      return response
    },
  })

  async function followGeneration(notice: string): Promise<string> {
    const thread = client.thread(name)
    const { generation, sequenceNumber } = await thread.head()
    const skipped = Math.max(0, sequenceNumber - MOST_EVENTS)
    const replay = new Replay({ generation, sequenceNumber: skipped })
    const limit = skipped > 0 ? ` Only the newest ${count(MOST_EVENTS, 'event')} are shown.` : ''
    update({ replay, status: 'loading', notice: (notice + limit).trim() })
    const onCaughtUp = () => update({ status: 'live' })
    for (;;) {
      try {
        const after = { generation, sequenceNumber: replay.end }
        for await (const { events } of thread.observe({ after, signal, onCaughtUp })) {
          for (const event of events) replay.add(event)
          if (replay.events.length > 2 * MOST_EVENTS) return ''
          onChange()
        }
      } catch (error) {
        if (error instanceof ThreadDeletedError) return `Generation ${generation} of this thread was deleted.`
        if (error instanceof ThreadJournalReplacedError) return `Generation ${generation} of this thread was replaced.`
        if (error instanceof ThreadCursorConflictError) return 'The store has lost events that were shown here.'
        if (!(error instanceof CorruptEventError) || error.cursor.sequenceNumber !== replay.end + 1) throw error
        replay.skipDamaged()
        onChange()
      }
    }
  }

  async function followAll(): Promise<never> {
    for (let notice = ''; ; ) notice = await followGeneration(notice)
  }
  followAll().catch((error) => signal.aborted || update({ status: 'failed', notice: error.message }))
  return state
}

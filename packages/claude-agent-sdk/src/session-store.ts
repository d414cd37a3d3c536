import { randomUUID } from 'node:crypto'
import type { SessionKey, SessionStore, SessionStoreEntry } from '@anthropic-ai/claude-agent-sdk'
import { InvalidArgumentError, type Journal, type Thread } from '@journal/core'
import { claudeAgentEvents, eventsOf } from './events.js'

export type JournalSessionStore = Required<
  Pick<SessionStore, 'append' | 'load' | 'listSessions' | 'listSubkeys' | 'delete'>
>

const MAIN = 'main'
const SUB = 'main/'

/**
 * Gives the Claude Agent SDK's `SessionStore`. [The guide](../claude-agent-sdk.md) shows it with `query`.
 *
 * | Call | What it does |
 * | --- | --- |
 * | `append` | Commits a batch whole, in call order. An empty one creates nothing. |
 * | `load` | Gives the entries, or `null`. |
 * | `listSessions`, `listSubkeys` | They read no entries. `mtime` is the last write to the main transcript. |
 * | `delete` | Removes one subpath, or without one the session and all of its subpaths. |
 *
 * An entry that comes again with the same `uuid` and content is stored once. With other content it is stored too, and
 * the SDK reads the last copy. One with no `uuid`, such as a title, is stored again, unless the SDK is retrying a call
 * that failed.
 * @throws `LIMIT_EXCEEDED` from `append`, for an entry over 16 MiB or the journal's `limits.maxEventBytes`.
 * @throws `INVALID_ARGUMENT` from any call, for a project key or session id over 256 bytes, or a subpath over 251.
 * @example
 * import { journalSessionStore } from '@journal/claude-agent-sdk'
 * import { Journal, memoryStore } from '@journal/memory'
 *
 * const sessionStore = journalSessionStore(new Journal(memoryStore()))
 * await sessionStore.append({ projectKey: 'shop', sessionId: 's1' }, [{ type: 'user', uuid: 'u1' }])
 * console.log(await sessionStore.listSessions('shop'))
 */
export function journalSessionStore(journal: Journal<any>): JournalSessionStore {
  const projects = journal.namespace('claude-agent-sdk').withEvents(claudeAgentEvents)
  // The SDK retries with the same array, and a call that failed may have committed all the same.
  const failedCalls = new WeakMap<SessionStoreEntry[], string>()

  function threadOf({ projectKey, sessionId, subpath }: SessionKey): Thread {
    if (subpath === '') throw new InvalidArgumentError('subpath must not be empty. Omit it for the main transcript.')
    return projects.namespace(projectKey).thread({ sessionId, threadId: subpath === undefined ? MAIN : SUB + subpath })
  }

  return {
    async append(key, entries) {
      const callId = failedCalls.get(entries) ?? randomUUID()
      try {
        await threadOf(key).append(eventsOf(entries, callId))
        failedCalls.delete(entries)
      } catch (error) {
        failedCalls.set(entries, callId)
        throw error
      }
    },

    async load(key) {
      const entries: SessionStoreEntry[] = []
      for await (const { events } of threadOf(key).read()) {
        for (const event of events) {
          if (event.type === 'CLAUDE_ENTRY') entries.push(event.serverOnly.entry as SessionStoreEntry)
        }
      }
      return entries.length > 0 ? entries : null
    },

    async listSessions(projectKey) {
      const sessions = []
      for await (const { sessionId, threadId, updatedAt } of projects.namespace(projectKey).threads()) {
        if (threadId === MAIN) sessions.push({ sessionId, mtime: updatedAt })
      }
      return sessions
    },

    async listSubkeys({ projectKey, sessionId }) {
      const threads = await projects.namespace(projectKey).threads({ sessionId }).toArray()
      return threads
        .filter(({ threadId }) => threadId.startsWith(SUB))
        .map(({ threadId }) => threadId.slice(SUB.length))
    },

    async delete(key) {
      if (key.subpath !== undefined) return threadOf(key).delete()
      await projects.namespace(key.projectKey).session(key.sessionId).delete()
    },
  }
}

import { createStreamsHandler } from '@journal/durable-streams'
import { Journal, memoryStore } from '@journal/memory'
import { onTestFinished } from 'vitest'

export const JSON_TYPE = { 'content-type': 'application/json' }
export const offsetOf = (response) => response.headers.get('stream-next-offset')
export const producer = (id, epoch, seq) => ({ 'producer-id': id, 'producer-epoch': epoch, 'producer-seq': seq })

export function newJournal(store = memoryStore()) {
  const journal = new Journal(store)
  onTestFinished(() => journal.close())
  return journal
}

/** Calls a new handler with no network. A body of text is sent as plain text. */
export function callerOf(source = newJournal(), options = {}) {
  const handler = createStreamsHandler(source, { authorize: () => true, ...options })
  const call = (method) => (path, body?, headers?) =>
    handler(new Request(`http://localhost${path}`, { method, body, headers }))
  const get = (path, headers?) => call('GET')(path, undefined, headers)
  return {
    call,
    get,
    put: call('PUT'),
    post: call('POST'),
    head: call('HEAD'),
    remove: call('DELETE'),
    text: async (path) => (await get(path)).text(),
    fork: (path, of, headers?) => call('PUT')(path, undefined, { 'stream-forked-from': of, ...headers }),
  }
}

export async function statusesOf(...responses) {
  return (await Promise.all(responses)).map(({ status }) => status)
}

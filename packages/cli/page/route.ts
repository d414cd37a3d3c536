import type { ThreadName } from '../src/inspector/protocol.js'

export function hashOf({ namespaces, sessionId, threadId }: ThreadName): string {
  const pairs = [...namespaces.map((name) => ['namespace', name]), ['session', sessionId], ['thread', threadId]]
  return `#${new URLSearchParams(pairs)}`
}

export function routedThread(): ThreadName | undefined {
  const route = new URLSearchParams(location.hash.slice(1))
  const [sessionId, threadId] = [route.get('session'), route.get('thread')]
  return sessionId && threadId ? { namespaces: route.getAll('namespace'), sessionId, threadId } : undefined
}

export function sessionLabel({ namespaces, sessionId }: ThreadName): string {
  return [...namespaces, sessionId].join(' › ')
}

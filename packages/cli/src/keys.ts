import type { Journal } from '@journal/core'
import { DERIVED_SEPARATOR as DERIVED, NESTED_SEPARATOR as NESTED } from '@journal/core/layer'
import type { ThreadKey } from '@journal/core/store'

export function storedNamespace(names: readonly string[]): string {
  return names.join(NESTED)
}

/** Whether a stored namespace is `outer`, is nested in it, or holds threads derived from its own. */
export function isWithin(namespace: string, outer: string): boolean {
  return outer === '' || namespace === outer || [NESTED, DERIVED].some((mark) => namespace.startsWith(outer + mark))
}

export function isDerived({ namespace }: ThreadKey): boolean {
  return namespace.includes(DERIVED)
}

export function keyOf({ namespace, sessionId, threadId }: ThreadKey): ThreadKey {
  return { namespace, sessionId, threadId }
}

/** For a derived thread, the namespace of the thread that it comes from. */
export function sourceNamespace(namespace: string): string {
  return namespace.split(DERIVED)[0]!
}

export function namesOf(namespace: string): string[] {
  const own = sourceNamespace(namespace)
  return own === '' ? [] : own.split(NESTED)
}

export function viewOf(journal: Journal, names: readonly string[]): Journal {
  return names.reduce((outer, name) => outer.namespace(name), journal)
}

/** For people: `[tenant] support/main`. */
export function keyLabel({ namespace, sessionId, threadId }: ThreadKey): string {
  const outer = namesOf(namespace).join(' > ')
  const derived = namespace.split(DERIVED).slice(1)
  return [
    ...(outer === '' ? [] : [`[${outer}]`]),
    threadId === '' ? `${sessionId} (session metadata)` : `${sessionId}/${threadId}`,
    ...derived.map((label) => `(derived ${label})`),
  ].join(' ')
}

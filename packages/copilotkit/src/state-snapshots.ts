import { type BaseEvent, EventType } from '@ag-ui/client'

interface Operation {
  op: 'add' | 'remove' | 'replace'
  path: string
  value?: unknown
}

/**
 * A snapshot without its raw event, and as a delta on `former` if that is shorter. It cannot just be left out, since
 * CopilotKit's client keeps the state that each run ended with.
 */
export function shorterState(former: BaseEvent | undefined, { rawEvent: _rawEvent, ...event }: BaseEvent): BaseEvent {
  const { snapshot, ...rest } = event
  // For a run that ends with an empty state, the client keeps what it noted at the snapshot.
  if (former?.type !== EventType.STATE_SNAPSHOT || Object.keys(snapshot ?? {}).length === 0) return event
  const delta: Operation[] = []
  addChanges(delta, '', former.snapshot, snapshot)
  const shorter = { ...rest, type: EventType.STATE_DELTA, delta }
  return JSON.stringify(shorter).length < JSON.stringify(event).length ? shorter : event
}

function addChanges(delta: Operation[], path: string, former: any, value: any): void {
  if (former === value) return
  if (!isPatchable(former, value)) return void delta.push({ op: 'replace', path, value })
  const pathTo = (key: string) => `${path}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`
  // From the end, since a removal shifts the rest of an array.
  for (const key of Object.keys(former).reverse()) {
    if (!Object.hasOwn(value, key)) delta.push({ op: 'remove', path: pathTo(key) })
  }
  for (const key of Object.keys(value)) {
    if (!Object.hasOwn(former, key)) delta.push({ op: 'add', path: pathTo(key), value: value[key] })
    else if (former[key] !== value[key]) addChanges(delta, pathTo(key), former[key], value[key])
  }
}

/** A patch cannot reorder keys, and a client refuses a path that might lead to a prototype. */
function isPatchable(former: unknown, value: unknown): boolean {
  if (!former || !value || typeof former !== 'object' || typeof value !== 'object') return false
  if (Array.isArray(former) || Array.isArray(value)) return Array.isArray(former) && Array.isArray(value)
  if (['__proto__', 'prototype'].some((key) => Object.hasOwn(former, key) || Object.hasOwn(value, key))) return false
  const keys = Object.keys(value)
  return Object.keys(former)
    .filter((key) => Object.hasOwn(value, key))
    .every((key, index) => key === keys[index])
}

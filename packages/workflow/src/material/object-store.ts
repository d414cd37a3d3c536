import { InvalidArgumentError } from '@journal/core'
import { withTimeout } from '@journal/core/layer'
import { silent } from '../deadline.js'

/** Holds material's bytes. Keys are made by the workflow, and a key always stands for the same bytes. */
export interface ObjectStore {
  /** Atomic, and durable once it resolves. It may come again for the same key. */
  put(key: string, bytes: Uint8Array): Promise<void>
  /** Resolves with `undefined` if there is no such object. */
  get(key: string): Promise<Uint8Array | undefined>
  /** Succeeds if there is no such object. */
  delete(key: string): Promise<void>
}

export function checkKey(key: string): string {
  if (/^[0-9a-f]{32}-\d+$/.test(key)) return key
  throw new InvalidArgumentError('An object store takes only the keys that a workflow makes. Use putMaterial.')
}

export function withDeadline(objects: ObjectStore, timeoutMs: number): ObjectStore {
  const late = silent('The object store')
  return {
    put: (key, bytes) => withTimeout(timeoutMs, objects.put(key, bytes), late),
    get: (key) => withTimeout(timeoutMs, objects.get(key), late),
    delete: (key) => withTimeout(timeoutMs, objects.delete(key), late),
  }
}

/**
 * Keeps material for as long as the process lives.
 * @example
 * const objects = memoryObjects()
 */
export function memoryObjects(): ObjectStore {
  const objects = new Map<string, Uint8Array>()
  return {
    put: async (key, bytes) => void objects.set(checkKey(key), new Uint8Array(bytes)),
    get: async (key) => objects.get(checkKey(key))?.slice(),
    delete: async (key) => void objects.delete(checkKey(key)),
  }
}
